package prep

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/levels"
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

	// InViewOf puts Region and Points in the pixels of the overview under these options, instead of upright
	// source pixels.
	InViewOf *Options
}

// Inspect shows a part of a file. With the zero [Inspection], that is the whole of the first page, or the sheet of a
// video or a container.
func (p *Preparer) Inspect(ctx context.Context, file File, options Options, in Inspection) (*Image, error) {
	return guarded(ctx, func() (*Image, error) {
		l, err := p.locate(ctx, file)
		if err != nil {
			return nil, err
		}
		return p.inspect(ctx, l, options, in)
	})
}

func (p *Preparer) inspect(ctx context.Context, l located, options Options, in Inspection) (*Image, error) {
	request, _ := json.Marshal(in) // it has only numbers and strings
	return p.cached(ctx, l, options, string(request), func(doc *document.Document) (*Image, error) {
		in, err := in.checkedAgainst(doc)
		if err != nil {
			return nil, err
		}
		if in.wantsSheet(doc) {
			return in.sheet(ctx, doc, options)
		}
		return p.onePage(ctx, l, doc, options, in)
	})
}

func (p *Preparer) onePage(
	ctx context.Context, l located, doc *document.Document, options Options, in Inspection,
) (*Image, error) {
	index, err := in.pageIndex(ctx, doc)
	if err != nil {
		return nil, err
	}
	page, source, err := openPage(ctx, doc, index)
	if err != nil {
		return nil, err
	}
	viewSize := source.Size
	if in.InViewOf != nil {
		// Only making that picture tells whether the byte cap cost it pixels. Most often it is in the cache.
		var whole Inspection
		if index > 0 || doc.Collection {
			whole.Page = &source.Page
		}
		viewed, err := p.inspect(ctx, l, *in.InViewOf, whole)
		if err != nil {
			return nil, err
		}
		viewSize = viewed.Shown
	}
	if in, err = in.inSourcePixels(viewSize, source.Size); err != nil {
		return nil, err
	}
	described, err := describePage(ctx, doc, index)
	if err != nil {
		return nil, err
	}
	m, err := in.show(ctx, page, source, options)
	if err != nil {
		return nil, err
	}
	m.Pages = []Page{described}
	return m, nil
}

// inSourcePixels checks the coordinates, clamps the region, and scales both from the view to the source.
func (in Inspection) inSourcePixels(view, source image.Point) (Inspection, error) {
	bounds := image.Rectangle{Max: view}
	outside := fmt.Sprintf("is outside the image, which is %dx%d: x runs from 0 to %d and y from 0 to %d",
		view.X, view.Y, view.X-1, view.Y-1)
	if asked := in.Region; asked != nil {
		if !asked.Overlaps(bounds) {
			return in, fault.OutOfRange.Errorf("the region at (%d, %d) %s", asked.Min.X, asked.Min.Y, outside)
		}
		in.Region = new(render.Rescale(asked.Intersect(bounds), view, source))
	}
	points := make([]image.Point, len(in.Points))
	for i, p := range in.Points {
		if !p.In(bounds) {
			return in, fault.OutOfRange.Errorf("the point (%d, %d) %s", p.X, p.Y, outside)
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
	samples, err := sample(ctx, page, view.Levels, in.Points)
	if err != nil {
		return nil, err
	}
	encoded, err := render.EncodeOrPass(ctx, page, view, in.narrowed(options).Limits)
	if err != nil {
		return nil, err
	}
	m := newImage(encoded, source, view.Region)
	m.Tiles, m.Samples, m.Rotated = tiles, samples, in.Rotate
	if page.Samples != nil && !page.Samples.Float && slices.ContainsFunc(samples, Sample.mayBeRounded) {
		m.Caveats = m.Caveats.With(caveat.IntegersRounded)
	}
	return m, nil
}

// view also returns the number of tiles that the region has.
func (in Inspection) view(page *document.Page, options Options) (view render.View, tiles int, err error) {
	region, budget := page.Bounds(), in.narrowed(options).Budget
	if in.Region != nil {
		region = *in.Region
	}
	tiling := render.Tiles(page, region, options.Budget)
	tiles = tiling.Count()
	switch {
	case in.Tile != nil && (*in.Tile < 1 || *in.Tile > tiles):
		return view, 0, fault.OutOfRange.Errorf("tile %d does not exist: the valid range is 1 to %d", *in.Tile, tiles)
	case in.Tile != nil && (in.Region == nil || tiles > 1): // beside a small region, the one tile is only a filler
		view = render.Fitted(page, tiling.At(*in.Tile-1), budget)
	case in.Region != nil || in.Grid:
		view = render.CloseUp(page, region, budget)
	default:
		view = render.Fitted(page, region, budget)
	}
	look, err := in.look(options)
	look.Region, look.Size, look.Zoom, look.Photo = view.Region, view.Size, view.Zoom, view.Photo
	return look, tiles, err
}

// rotations are the orientations that turn a picture clockwise by so many degrees.
var rotations = map[int]raster.Orientation{0: 0, 90: 6, 180: 3, 270: 8}

// look is the part of a view that does not depend on the page.
func (in Inspection) look(options Options) (render.View, error) {
	turn, ok := rotations[in.Rotate]
	if !ok {
		return render.View{}, fault.OutOfRange.Errorf(
			"a picture can be rotated by 90, 180 or 270 degrees, and not by %d",
			in.Rotate,
		)
	}
	request, err := levels.Parse(in.Levels)
	if err != nil {
		return render.View{}, fault.OutOfRange.Errorf("%v", err)
	}
	return render.View{Background: options.Background, Turn: turn, Levels: request, Rulers: in.Grid}, nil
}

// narrowed are the options with MaxSide in their budget.
func (in Inspection) narrowed(options Options) Options {
	if in.MaxSide > 0 {
		options.Budget.Side = min(options.Budget.Side, in.MaxSide)
	}
	return options
}

// mayBeRounded reports whether a value is past the integers that a float64 holds exactly.
func (s Sample) mayBeRounded() bool {
	return slices.ContainsFunc(s.Values, func(v float64) bool { return math.Abs(v) >= document.ExactIntegers })
}

// maxDrawn bounds the pixels of a drawing that are made to read a few of them.
const maxDrawn = 1 << 24

func sample(
	ctx context.Context, page *document.Page, request levels.Request, points []image.Point,
) (samples []Sample, err error) {
	if len(points) == 0 {
		return nil, nil
	}
	var around image.Rectangle
	for _, p := range points {
		around = around.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	if page.Vector && raster.Bytes(around.Size(), 1) > maxDrawn {
		return nil, fault.OutOfRange.Errorf(
			"the points are too far apart for one call on a drawing: the box around them may have %d pixels", maxDrawn)
	}
	colours, err := render.Colours(ctx, page, request, points)
	if err != nil {
		return nil, err
	}
	values, err := render.Values(ctx, page, points)
	if err != nil {
		return nil, err
	}
	for i, colour := range colours {
		samples = append(samples, Sample{points[i], colour, values[i]})
	}
	return samples, nil
}
