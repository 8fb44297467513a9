// Package format knows a blob by its bytes, and opens it as a document. table.go lists the formats. Each has an opener
// in a package below this one, or beside its codec.
package format

import (
	"cmp"
	"context"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/web"
	"viewimage/prep/internal/memo"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Opener holds what formats need besides their bytes.
type Opener struct {
	Workers    *worker.Pool
	Converters *convert.Runner
	Browsers   *browser.Pool
	Pages      *web.Loads
	Memory     *admit.Memory
	Kept       *memo.Cache
	Access
	Policy archive.Policy // of the file, if it is a zip
	Place  document.Place // of the file, if it has one
	Glob   string         // that chose its members, if any did
	depth  int            // of the zips that hold the file
}

// Access is how a call opens its file. A document serves only calls whose access is equal.
type Access struct {
	MaxPixels     int64
	Password      string
	Purpose       Purpose
	ViewportWidth int // of a web page; 0 is the usual one
}

func (f format) failure(err error) error { return fault.Subject{Format: f.name}.Wrap(err) }

const headBytes = 64 << 10

// Load reads a blob into memory, unless it is large and its format can read it in parts.
func Load(blob document.Blob, place document.Place) (document.Blob, error) {
	if blob.Size() > document.SmallFile {
		f, err := identify(blob, place)
		if err != nil || f.inParts {
			return blob, err
		}
	}
	data, err := blob.Bytes()
	return document.Loaded(blob, data), err
}

func identify(blob document.Blob, place document.Place) (format, error) {
	head, err := readHead(blob)
	if err != nil {
		return format{}, err
	}
	if f, ok := webFormat(place, head); ok {
		return f, nil
	}
	return bySignature(head)
}

func bySignature(head []byte) (format, error) {
	for _, f := range table() {
		if f.sniff(head) {
			return f, nil
		}
	}
	return format{}, unknown(head)
}

func readHead(blob document.Blob) ([]byte, error) {
	if blob.Size() <= document.SmallFile {
		return blob.Bytes()
	}
	head := make([]byte, headBytes)
	_, err := io.ReadFull(io.NewSectionReader(blob, 0, headBytes), head)
	return head, err
}

// Open reads the structure of a blob from Load. The pages that the document gives are within the limits, and decoding
// one waits until there is memory for it.
func (o Opener) Open(ctx context.Context, blob document.Blob) (*document.Document, error) {
	f, err := identify(blob, o.Place)
	if err != nil {
		return nil, err
	}
	return o.openAs(ctx, f, blob)
}

func (o Opener) openAs(ctx context.Context, f format, blob document.Blob) (*document.Document, error) {
	opened, err := f.open(ctx, o, blob)
	if err != nil {
		return nil, f.failure(err)
	}
	checked := *opened
	checked.Format, checked.Bytes = cmp.Or(opened.Format, f.name), blob.Size()
	if !f.usesProject {
		checked.Version = blob.Version
	}
	checked.Page = func(ctx context.Context, index int) (*document.Page, error) {
		page, err := opened.Page(ctx, index)
		if err == nil {
			err = page.CheckLimits(o.MaxPixels)
		}
		if err != nil {
			return nil, f.failure(err)
		}
		admitted := o.admitted(f, page)
		admitted.Caveats = page.Caveats.With(opened.Caveats...)
		return admitted, nil
	}
	return &checked, nil
}

// cheapPixels is the most that decode in a moment: a phone's photo, or a 5K screenshot.
const cheapPixels = 16 << 20

// admitted is page, with each way to its pixels behind admission.
func (o Opener) admitted(f format, page *document.Page) *document.Page {
	run := func(ctx context.Context, work func(context.Context) error) error {
		if raster.Bytes(page.Size, 1) > cheapPixels {
			if err := admit.Costly(ctx); err != nil {
				return err
			}
		}
		return f.failure(o.Memory.Reserve(ctx, page.Memory, work))
	}
	admitted := *page
	admitted.Format = cmp.Or(page.Format, f.name)
	admitted.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		return run(ctx, func(ctx context.Context) error { return page.Decode(ctx, want, sink) })
	}
	if page.InViewport != nil {
		admitted.InViewport = func(ctx context.Context, viewport document.Viewport) (*document.Page, error) {
			other, err := page.InViewport(ctx, viewport)
			if err != nil {
				return nil, f.failure(err)
			}
			return o.admitted(f, other), nil
		}
	}
	if page.Verify != nil {
		admitted.Verify = func(ctx context.Context) error { return run(ctx, page.Verify) }
	}
	if page.Samples != nil {
		admitted.Samples = new(*page.Samples)
		admitted.Samples.Rows = func(ctx context.Context, top, bottom int, row func(int, []float64)) error {
			return run(ctx, func(ctx context.Context) error { return page.Samples.Rows(ctx, top, bottom, row) })
		}
	}
	return &admitted
}
