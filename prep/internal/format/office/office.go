// Package office opens Word, PowerPoint, Excel and OpenDocument files.
//
// Their text comes from the readers below this package, once LibreOffice has converted any other kind to OOXML. For
// their pages, LibreOffice prints a copy that has no links to other files as a PDF. Failing that, the pages are the
// pictures in the file.
package office

import (
	"archive/zip"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/unlink"
	"viewimage/prep/internal/memo"
	"viewimage/prep/internal/worker"
)

// Opener holds what an Office file needs besides its bytes.
type Opener struct {
	Converters *convert.Runner
	Workers    *worker.Pool
	Kept       *memo.Cache
	Pictures   func(context.Context, *archive.Archive) (*document.Document, error) // opens a plain zip
	ForText    bool
}

// File is an Office file that is not, or no longer, encrypted.
type File struct {
	Kind   Kind
	Blob   document.Blob
	Zipped *archive.Archive // nil for RTF and the formats of Office 97
}

// file is a [File] that one call has open. What is slow to make of it is kept under its version.
type file struct {
	Opener
	File
	version string
}

// key names something that is made of a file.
type key struct {
	version, what string
	page          int
}

func (f *file) key(what string) key { return key{version: f.version, what: what} }

// Open gives a file's printed pages, or else its pictures with a caveat. For its text, it prints nothing.
func (o Opener) Open(ctx context.Context, source File) (*document.Document, error) {
	f := &file{o, source, cmp.Or(source.Blob.Version(), rand.Text())}
	canPrint := convert.Installed(convert.Office)
	switch {
	case !canPrint && (f.Zipped == nil || o.ForText && !f.Kind.isOpenXML()):
		return nil, convert.Missing(convert.Office)
	case o.ForText && f.Kind.family != drawings:
		return f.openText(ctx, canPrint)
	case !canPrint:
		return f.openPictures(ctx, convert.Missing(convert.Office), caveat.OfficeMissing)
	}
	doc, err := f.openPrinted(ctx)
	if errors.Is(err, unlink.ErrUnsure) && f.Zipped != nil && !o.ForText {
		return f.openPictures(ctx, err, caveat.OfficeUnchecked)
	}
	return doc, err
}

// openText reads a file, and leaves it to the caller to have it printed.
func (f *file) openText(ctx context.Context, canPrint bool) (*document.Document, error) {
	text, err := f.read(ctx)
	if err != nil {
		return nil, err
	}
	if !canPrint {
		return f.undrawn(f.guessed(text), convert.Missing(convert.Office)), nil
	}
	if f.Kind.family == texts || f.Kind.family == decks && isWorthPrinting(ctx, text) {
		text = f.guessed(text)
	}
	printed := once(func(ctx context.Context) (*document.Document, error) {
		doc, err := f.openPrinted(ctx)
		if err == nil && f.Kind.family == texts {
			_, err = doc.Text.Pages(ctx, 0, 1) // so that a failure shows while the parts can still be read instead
		}
		if err != nil && ctx.Err() == nil {
			unprinted := *text
			unprinted.Guessed = true
			return f.undrawn(&unprinted, err), nil
		}
		return doc, err
	})
	page := func(ctx context.Context, index int) (*document.Page, error) {
		doc, err := printed(ctx)
		if err != nil {
			return nil, err
		}
		return doc.Page(ctx, min(index, doc.Pages-1)) // a text may have more parts than pages
	}
	return &document.Document{Format: f.Kind.Name, Pages: text.Count, Page: page, Text: text, Printed: printed}, nil
}

// undrawn is a document that has only its text, and says why when a page is asked for.
func (f *file) undrawn(text *document.Text, why error) *document.Document {
	page := func(context.Context, int) (*document.Page, error) { return nil, why }
	return &document.Document{Format: f.Kind.Name, Pages: text.Count, Page: page, Text: text}
}

// openPictures is the document of the embedded pictures. why is the reason that there are no printed pages.
func (f *file) openPictures(ctx context.Context, why error, note caveat.Caveat) (*document.Document, error) {
	pictures := *f.Zipped
	pictures.Files = slices.DeleteFunc(slices.Clone(pictures.Files), isThumbnail)
	doc, err := f.Pictures(ctx, &pictures)
	switch {
	case errors.Is(err, container.ErrNoPicture) && f.Kind.isOpenXML():
		return f.undrawn(f.unreadText(ctx), why), nil
	case errors.Is(err, container.ErrNoPicture):
		return nil, why
	case err != nil:
		return nil, err
	}
	doc.Format, doc.Caveats = f.Kind.Name, caveat.Set{note}
	doc.WorthKeeping = 0 // LibreOffice may be installed before the next call
	if f.Kind.isOpenXML() {
		doc.Text = f.unreadText(ctx)
	}
	return doc, nil
}

// isThumbnail holds for a file's preview, which is often that of the template that it was made from.
func isThumbnail(file *zip.File) bool {
	return strings.HasPrefix(file.Name, "docProps/") || strings.HasPrefix(file.Name, "Thumbnails/")
}

// once keeps the first result of some work, unless its context had ended.
func once[T any](work func(context.Context) (T, error)) func(context.Context) (T, error) {
	var value T
	var err error
	done, turn := false, make(chan struct{}, 1)
	return func(ctx context.Context) (none T, _ error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			return none, ctx.Err()
		}
		if !done {
			value, err = work(ctx)
			done = ctx.Err() == nil
		}
		return value, err
	}
}
