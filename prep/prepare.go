package prep

import (
	"context"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
)

// Prepare shows the whole of the first page. Its error is an *Error, or that of ctx.
func (p *Preparer) Prepare(ctx context.Context, data []byte, options Options) (*Image, error) {
	return p.PrepareBlob(ctx, document.InMemory(data), options)
}

// PrepareBlob is Prepare for a file that need not be in memory.
func (p *Preparer) PrepareBlob(ctx context.Context, blob Blob, options Options) (*Image, error) {
	return p.cached(ctx, blob, options, "", func(_ Blob, doc *document.Document) (*Image, error) {
		return overview(ctx, doc, options)
	})
}

func overview(ctx context.Context, doc *document.Document, options Options) (*Image, error) {
	page, err := doc.Page(ctx, 0)
	if err != nil {
		return nil, err
	}
	view := render.Fitted(page, page.Bounds(), options.budget())
	view.Background = render.Background(options.Background)
	encoded, err := render.EncodeOrPass(ctx, page, view, options.limits())
	if err != nil {
		return nil, err
	}
	m := newImage(encoded, newSource(doc, page, 1), view.Region)
	m.Tiles = render.Tiles(page, view.Region, options.budget()).Count()
	return m, nil
}
