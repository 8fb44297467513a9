package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"viewimage/env/fault"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/worker"
)

const (
	// maxDocuments is enough for a comparison.
	maxDocuments = 2

	// PDFium holds every stream that it has read until the document is closed, and its Go binding holds every handle.
	// So a document is opened afresh after this much use, which keeps memory flat over any number of pages.
	maxBytesHeld = 32 << 20
	maxRequests  = 100

	// maxFileSize is what the 32-bit offsets of WebAssembly can reach.
	maxFileSize = math.MaxUint32
)

// kept is the state of a worker.
var kept = &openDocuments{}

// openDocuments are the PDFs that a worker keeps between requests.
type openDocuments struct {
	instances pdfium.Pool
	recent    []*openDocument // the one that was used last comes last
}

// openDocument has an instance of the library to itself, so that one file cannot spoil the next.
type openDocument struct {
	key      string
	password string // it serves no request that has another
	library  pdfium.Pdfium
	handle   references.FPDF_DOCUMENT
	address  uint32 // of the same, for [exports]
	file     *blockReader
	exports  *exports
	loaded   *page               // may be nil
	glyphs   []glyph             // one buffer for all pages
	misdrawn map[namedGlyph]bool // those that have been judged

	readToOpen int64 // these bytes were only parsed, and are not held
	requests   int
}

func (o *openDocuments) keys() (keys []string) {
	for _, d := range o.recent {
		keys = append(keys, d.key)
	}
	return keys
}

// answer keeps the document only if all went well. PDFium draws on after a read has failed, and would remember the gap.
func (o *openDocuments) answer(q request, parent *worker.Parent) (response, error) {
	d, err := o.take(q, parent)
	if err != nil {
		return response{}, err
	}
	r, err := d.answer(q, parent)
	err = cmp.Or(d.file.err, explain(d.exports.err, badStructure), err)
	d.requests++
	if err != nil || d.requests >= maxRequests || d.file.served-d.readToOpen > maxBytesHeld {
		d.close()
	} else {
		o.recent = append(o.recent, d)
	}
	return r, err
}

// take removes the request's document from those that are kept, or else opens it.
func (o *openDocuments) take(q request, parent *worker.Parent) (*openDocument, error) {
	for i, d := range o.recent {
		if d.key == q.Key && d.file.size == q.FileSize && d.password == q.Password {
			o.recent = slices.Delete(o.recent, i, i+1)
			return d, nil
		}
	}
	if q.FileSize > maxFileSize {
		return nil, fault.Unsupported.Errorf("a PDF of 4 GiB or more")
	}
	if len(o.recent) == maxDocuments {
		o.recent[0].close()
		o.recent = slices.Delete(o.recent, 0, 1)
	}
	library, err := o.instances.GetInstanceWithContext(context.Background())
	if err != nil {
		cause := fmt.Sprintf("The PDF library could not start (%v). Free some memory, and try again.", err)
		return nil, fault.Machine.Errorf("%s", cause)
	}
	d := &openDocument{key: q.Key, library: library, file: &blockReader{size: q.FileSize, fetch: parent.Fetch}}
	d.exports, d.password, d.misdrawn = newExports(library), q.Password, map[namedGlyph]bool{}
	if err := d.open(); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// open also tries without the password, which may be meant for another file of the same call.
func (d *openDocument) open() error {
	for _, password := range slices.Compact([]string{d.password, ""}) {
		opened, err := d.library.OpenDocument(&requests.OpenDocument{
			FileReader: io.NewSectionReader(d.file, 0, d.file.size), FileReaderSize: d.file.size, Password: &password,
		})
		if err == nil {
			d.handle, d.readToOpen = opened.Document, d.file.served
			d.address = d.exports.address("documentRefs", d.handle)
		}
		if !errors.Is(err, pdferrors.ErrPassword) {
			return explain(err, badStructure)
		}
	}
	if d.password == "" {
		return fault.Locked.Errorf("it needs a password")
	}
	return fault.Locked.Errorf("the password is wrong")
}

func (d *openDocument) close() {
	_ = d.library.Close() // the instance is discarded even if it has trapped
}

func (d *openDocument) answer(q request, parent *worker.Parent) (response, error) {
	switch {
	case q.Measure != nil:
		p, err := d.loadPage(q.Measure.Page)
		if err != nil {
			return response{}, explain(err, "a page cannot be read")
		}
		return response{Size: p.size}, nil
	case q.Draw != nil:
		r, err := d.draw(*q.Draw, parent)
		return r, explain(err, "a page cannot be drawn")
	case q.Text != nil:
		texts, err := d.texts(*q.Text)
		return response{Texts: texts}, explain(err, "a page's text cannot be read")
	case q.Outline:
		outline, err := d.outline()
		return response{Outline: outline}, explain(err, "its outline cannot be read")
	}
	count, err := d.library.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.handle})
	if err != nil {
		return response{}, explain(err, badStructure)
	}
	hasFiles := int32(d.exports.call("FPDFDoc_GetAttachmentCount", d.address)) > 0
	return response{Pages: count.PageCount, Caveats: caveat.If(hasFiles, caveat.EmbeddedUnread)}, nil
}

const badStructure = "its structure cannot be read"

// explain replaces an error of the library's, whose words may be a stack trace. It passes nil through. Only the
// library's own verdicts blame the file.
func explain(err error, damage string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, pdferrors.ErrSecurity):
		return fault.Unsupported.Errorf("its kind of encryption")
	case errors.Is(err, pdferrors.ErrFormat), errors.Is(err, pdferrors.ErrFile), errors.Is(err, pdferrors.ErrPage):
		return fault.Damaged.Errorf("%s", damage)
	}
	return fault.Crashed.Errorf("the PDF library stopped on it")
}
