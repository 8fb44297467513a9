package prep

import (
	"context"
	"errors"
	"image"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
)

// checkedAgainst refuses a page or a time that doc lacks, and drops a time of 0 that says nothing.
func (in Inspection) checkedAgainst(doc *document.Document) (Inspection, error) {
	if in.Time != nil && *in.Time == 0 && (in.Page != nil || doc.Timeline == nil) {
		in.Time = nil
	}
	switch {
	case in.Page != nil && (*in.Page < 1 || *in.Page > doc.Pages):
		return in, noSuchPage(*in.Page, doc.Pages)
	case in.Time == nil && in.Until == nil:
	case doc.Timeline == nil:
		return in, fault.OutOfRange.Errorf(
			"this file has no time: only a video or an animation does; give `page` instead",
		)
	case in.Page != nil:
		return in, fault.OutOfRange.Errorf("give a page or a time, and not both")
	case in.from() < 0 || in.from() > doc.Timeline.Duration:
		return in, fault.OutOfRange.Errorf("time %g does not exist: the valid range is 0 to %g seconds",
			in.from().Seconds(), doc.Timeline.Duration.Seconds())
	case in.Until != nil && *in.Until <= in.from():
		return in, fault.OutOfRange.Errorf("the span must end after it starts")
	}
	return in, nil
}

func (in Inspection) from() time.Duration {
	if in.Time == nil {
		return 0
	}
	return *in.Time
}

func (in Inspection) wantsSheet(doc *document.Document) bool {
	picksPart := in.Page != nil || in.Time != nil || in.Region != nil || in.Tile != nil || in.Grid || len(in.Points) > 0
	return in.Sheet || in.Until != nil || doc.Collection && doc.Pages > 1 && !picksPart
}

// pageIndex is that of the one page to show, or of the first on a sheet.
func (in Inspection) pageIndex(ctx context.Context, doc *document.Document) (int, error) {
	switch {
	case in.Time != nil:
		return doc.Timeline.At(ctx, *in.Time)
	case in.Page != nil:
		return *in.Page - 1, nil
	}
	return 0, nil
}

func openPage(ctx context.Context, doc *document.Document, index int) (*document.Page, Source, error) {
	if doc.Animated && index > 0 { // the frames before it may have to be decoded
		if err := admit.Costly(ctx); err != nil {
			return nil, Source{}, err
		}
	}
	page, err := doc.Page(ctx, index)
	if err != nil {
		return nil, Source{}, err
	}
	return page, newSource(doc, page, index+1), nil
}

// describePage gives a page's number, and its label and time where it has them.
func describePage(ctx context.Context, doc *document.Document, index int) (Page, error) {
	p := Page{Number: index + 1}
	if doc.Label != nil {
		p.Label = doc.Label(index)
	}
	if doc.Timeline != nil {
		start, err := doc.Timeline.Start(ctx, index)
		if err != nil {
			return p, err
		}
		// Rounded up, the time still names this frame and not the one before.
		p.Time = new((start + time.Millisecond - 1).Truncate(time.Millisecond))
	}
	return p, nil
}

// sheet shows the pages from the chosen one on, or else the moments of a span of time.
func (in Inspection) sheet(ctx context.Context, doc *document.Document, options Options) (*Image, error) {
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	indices, span, caveats, err := in.sheetPages(ctx, doc)
	if err != nil {
		return nil, err
	}
	pages, cells := make([]Page, len(indices)), make([]compose.Cell, len(indices))
	for i, index := range indices {
		if pages[i], err = describePage(ctx, doc, index); err != nil {
			return nil, err
		}
		cells[i] = compose.Cell{Index: index, Label: pages[i].Label, Time: pages[i].Time}
	}
	look, err := in.look(options)
	if err != nil {
		return nil, err
	}
	if in.Region != nil {
		look.Region = *in.Region
	}
	sheet, err := compose.NewSheet(ctx, doc, cells, look, in.narrowed(options).Budget)
	if err != nil {
		return nil, err
	}
	sheet.Caveats.Add(caveats...)
	encoded, err := render.Encode(ctx, sheet.Picture, in.narrowed(options).Limits)
	if err != nil {
		return nil, err
	}
	source := newSource(doc, &sheet.First, indices[0]+1)
	m := newImage(encoded, source, image.Rectangle{Max: source.Size})
	if in.Region != nil {
		m.Region = *in.Region
	}
	m.SheetPages, m.Span = len(indices), span
	for i, page := range pages {
		if failure := sheet.Failures[i]; !errors.Is(failure, fault.Withheld) {
			page.Failure = failure
			m.Pages = append(m.Pages, page)
		}
	}
	return m, nil
}

// sheetPages also returns the span, if the pages are moments that were picked from one.
func (in Inspection) sheetPages(
	ctx context.Context, doc *document.Document,
) (indices []int, span *Span, caveats caveat.Set, err error) {
	first, err := in.pageIndex(ctx, doc)
	if err != nil {
		return nil, nil, caveats, err
	}
	last := doc.Pages - 1
	if timeline := doc.Timeline; timeline != nil && in.Page == nil {
		span = &Span{in.from(), timeline.Duration}
		if in.Until != nil {
			span.Until = min(*in.Until, span.Until)
		}
		if timeline.Moments != nil {
			indices, caveats, err = timeline.Moments(ctx, span.From, span.Until, compose.MaxCells)
			if len(indices) == 0 {
				indices = []int{first}
			}
			return indices, span, caveats, err
		}
		if last, err = timeline.At(ctx, span.Until); err != nil {
			return nil, nil, caveats, err
		}
		if last-first >= compose.MaxCells {
			indices, err = compose.Moments(ctx, doc, first, last)
			return indices, span, caveats, err
		}
	}
	for index := first; index <= last && len(indices) < compose.MaxCells; index++ {
		indices = append(indices, index)
	}
	return indices, nil, caveats, nil
}

func noSuchPage(page, pages int) error {
	return fault.OutOfRange.Errorf("page %d does not exist: the valid range is 1 to %d", page, pages)
}
