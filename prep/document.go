package prep

import (
	"context"
	"fmt"
	"image"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

const maxSide = 262144

// document is an opened file.
type opened struct {
	preparer  *Preparer
	format    string
	file      *document.Document
	maxPixels int64
}

// page is one picture of a document, known to be within the limits.
type page struct {
	*document.Page
	preparer *Preparer
	facts    Source
}

func (p *Preparer) open(ctx context.Context, data []byte, options Options) (*opened, error) {
	f, err := identify(data)
	if err != nil {
		return nil, err
	}
	d := &opened{preparer: p, format: f.name, maxPixels: options.MaxPixels}
	if d.file, err = f.open(d, ctx, data); err != nil {
		return nil, classify(f.name, err)
	}
	return d, nil
}

// page returns the page with this number, counted from 1.
func (d *opened) page(ctx context.Context, number int) (*page, error) {
	source, err := d.file.Page(ctx, number-1)
	if err == nil {
		err = d.checkLimits(source)
	}
	if err != nil {
		return nil, classify(d.format, err)
	}
	facts := Source{Format: d.format, Size: source.Orientation.Size(source.Size), Page: number, Pages: d.file.Pages, Animated: d.file.Animated, Vector: source.Vector}
	return &page{Page: source, preparer: d.preparer, facts: facts}, nil
}

func (d *opened) checkLimits(s *document.Page) error {
	tooLarge := func(limit string, args ...any) error {
		detail := fmt.Sprintf("it is %dx%d, and ", s.Size.X, s.Size.Y) + fmt.Sprintf(limit, args...)
		return &Error{Fault: TooLarge, Format: d.format, Detail: detail}
	}
	switch {
	case s.Size.X < 1 || s.Size.Y < 1:
		return fmt.Errorf("its size is %dx%d", s.Size.X, s.Size.Y)
	case s.Vector: // only what is wanted gets drawn
	case max(s.Size.X, s.Size.Y) > maxSide:
		return tooLarge("a side may have at most %d pixels", maxSide)
	case raster.Bytes(s.Size, 1) > d.maxPixels:
		return tooLarge("the limit is %d pixels (--max-pixels)", d.maxPixels)
	case s.Memory > raster.MaxMemory:
		return tooLarge("decoding this kind of file would take %d MiB where the limit is %d", (s.Memory-1)>>20+1, raster.MaxMemory>>20)
	}
	return nil
}

func (p *page) bounds() image.Rectangle { return image.Rectangle{Max: p.facts.Size} }

func (p *Preparer) firstPage(ctx context.Context, data []byte, options Options) (*page, error) {
	doc, err := p.open(ctx, data, options)
	if err != nil {
		return nil, err
	}
	return doc.page(ctx, 1)
}

// A drawing is enlarged, so that its small print can be read.
const vectorScale, leastVectorSide = 3, 1024

// fitted is the size at which the whole page is shown.
func (p *page) fitted(budget Budget) image.Point { return p.sizeFor(p.facts.Size, budget) }

// sizeFor is the size at which a part of the page is shown.
func (p *page) sizeFor(size image.Point, budget Budget) image.Point {
	if p.Vector {
		size = scaled(size, max(vectorScale, leastVectorSide/float64(max(size.X, size.Y))))
	}
	return budget.fit(size)
}
