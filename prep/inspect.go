package prep

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"time"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// Inspection says what to show of a file. All of it is optional.
type Inspection struct {
	Page   *int // from 1; the first of a Sheet
	Region *image.Rectangle
	Tile   *int // from 1, of the region or the page
	Points []image.Point
	Sheet  bool
	Grid   bool

	Time, Until *time.Duration // the frame on screen at Time; with Until, a sheet of that span
	MaxSide     int            // above 0, it narrows the budget
	Rotate      int            // degrees clockwise: 0, 90, 180 or 270
	Levels      string         // "auto", "labels", "none" or "MIN..MAX"; with "", only data that needs it is stretched

	// InViewOf puts Region and Points in the pixels of what Prepare makes under these options, instead of upright
	// source pixels.
	InViewOf *Options
}

// Inspect shows a part of a file. Its error is an *Error, or that of ctx.
func (p *Preparer) Inspect(ctx context.Context, data []byte, options Options, in Inspection) (*Image, error) {
	return p.InspectBlob(ctx, document.InMemory(data), options, in)
}

// InspectBlob is Inspect for a file that need not be in memory.
func (p *Preparer) InspectBlob(ctx context.Context, blob Blob, options Options, in Inspection) (*Image, error) {
	request, _ := json.Marshal(in) // it has only numbers and strings
	return p.cached(ctx, blob, options, string(request), func(loaded Blob, doc *document.Document) (*Image, error) {
		page, source, err := in.choosePage(ctx, doc)
		if err != nil {
			return nil, err
		}
		if in.Sheet {
			return sheet(ctx, doc, source, options)
		}
		viewSize, err := p.viewSize(ctx, loaded, source, in)
		if err != nil {
			return nil, err
		}
		inSource, err := in.inSourcePixels(viewSize, source.Size)
		if err != nil {
			return nil, err
		}
		return inSource.show(ctx, page, source, options)
	})
}

func (in Inspection) choosePage(ctx context.Context, doc *document.Document) (*document.Page, Source, error) {
	number := 1
	if in.Page != nil {
		number = *in.Page
	}
	if number < 1 || number > doc.Pages {
		return nil, Source{}, outOfRange("page %d does not exist: the valid range is 1 to %d", number, doc.Pages)
	}
	if in.Sheet || doc.Animated && number > 1 { // many pages are decoded
		if err := admit.Costly(ctx); err != nil {
			return nil, Source{}, err
		}
	}
	page, err := doc.Page(ctx, number-1)
	if err != nil {
		return nil, Source{}, err
	}
	return page, newSource(doc, page, number), nil
}

func sheet(ctx context.Context, doc *document.Document, first Source, options Options) (*Image, error) {
	count := min(doc.Pages-first.Page+1, compose.MaxCells)
	picture, err := compose.Sheet(ctx, doc, first.Page-1, count, options.style())
	if err != nil {
		return nil, err
	}
	encoded, err := render.Encode(ctx, picture, options.limits())
	if err != nil {
		return nil, err
	}
	m := newImage(encoded, first, image.Rectangle{Max: first.Size})
	m.SheetPages = count
	return m, nil
}

// viewSize is that of the picture which the caller's coordinates are in.
func (p *Preparer) viewSize(ctx context.Context, blob Blob, source Source, in Inspection) (image.Point, error) {
	if in.InViewOf == nil {
		return source.Size, nil
	}
	// Only making that picture tells whether the byte cap cost it pixels. Most often it is in the cache.
	var m *Image
	var err error
	if source.Page == 1 {
		m, err = p.PrepareBlob(ctx, blob, *in.InViewOf)
	} else {
		m, err = p.InspectBlob(ctx, blob, *in.InViewOf, Inspection{Page: in.Page})
	}
	if err != nil {
		return image.Point{}, err
	}
	return m.Shown, nil
}

// inSourcePixels checks the coordinates, clamps the region, and scales both from the view to the source.
func (in Inspection) inSourcePixels(view, source image.Point) (Inspection, error) {
	bounds := image.Rectangle{Max: view}
	outside := fmt.Sprintf("is outside the image, which is %dx%d: x runs from 0 to %d and y from 0 to %d",
		view.X, view.Y, view.X-1, view.Y-1)
	if asked := in.Region; asked != nil {
		if !asked.Overlaps(bounds) {
			return in, outOfRange("the region at (%d, %d) %s", asked.Min.X, asked.Min.Y, outside)
		}
		in.Region = new(render.Rescale(asked.Intersect(bounds), view, source))
	}
	points := make([]image.Point, len(in.Points))
	for i, p := range in.Points {
		if !p.In(bounds) {
			return in, outOfRange("the point (%d, %d) %s", p.X, p.Y, outside)
		}
		points[i] = image.Pt((2*p.X+1)*source.X/(2*view.X), (2*p.Y+1)*source.Y/(2*view.Y)) // by the pixel's centre
	}
	in.Points = points
	return in, nil
}

// show makes the picture of an inspection that is in source pixels.
func (in Inspection) show(ctx context.Context, page *document.Page, source Source, options Options) (*Image, error) {
	view, tiles, err := in.view(page, options)
	if err != nil {
		return nil, err
	}
	samples, err := sample(ctx, page, in.Points)
	if err != nil {
		return nil, err
	}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	encoded, err := render.Encode(ctx, picture, options.limits())
	if err != nil {
		return nil, err
	}
	m := newImage(encoded, source, view.Region)
	m.Tiles, m.Samples = tiles, samples
	return m, nil
}

// view also returns the number of tiles that the region has.
func (in Inspection) view(page *document.Page, options Options) (view render.View, tiles int, err error) {
	region, budget := page.Bounds(), options.budget()
	if in.Region != nil {
		region = *in.Region
	}
	tiling := render.Tiles(page, region, budget)
	tiles = tiling.Count()
	switch {
	case in.Tile != nil && (*in.Tile < 1 || *in.Tile > tiles):
		return view, 0, outOfRange("tile %d does not exist: the valid range is 1 to %d", *in.Tile, tiles)
	case in.Tile != nil:
		view = render.Fitted(page, tiling.At(*in.Tile-1), budget)
	case in.Region != nil || in.Grid:
		view = render.CloseUp(page, region, budget)
	default:
		view = render.Fitted(page, region, budget)
	}
	view.Background, view.Rulers = render.Background(options.Background), in.Grid
	return view, tiles, nil
}

// maxDrawn bounds the pixels of a drawing that are made to read a few of them.
const maxDrawn = 1 << 24

func sample(ctx context.Context, page *document.Page, points []image.Point) (samples []Sample, err error) {
	var around image.Rectangle
	for _, p := range points {
		around = around.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	if page.Vector && raster.Bytes(around.Size(), 1) > maxDrawn {
		return nil, outOfRange(
			"the points are too far apart for one call on a drawing: the box around them may have %d pixels", maxDrawn)
	}
	colours, err := render.Colours(ctx, page, points)
	for i, colour := range colours {
		samples = append(samples, Sample{points[i], colour})
	}
	return samples, err
}
