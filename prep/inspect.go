package prep

import (
	"context"
	"encoding/json"
	"fmt"
	"image"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/overlay"
)

// Inspection says what to show of a file. All of it is optional.
type Inspection struct {
	Page   *int // from 1; the first of a Sheet
	Region *image.Rectangle
	Tile   *int // from 1, of the region or the page
	Points []image.Point
	Sheet  bool
	Grid   bool

	// InViewOf puts Region and Points in the pixels of what Prepare makes under
	// these options, instead of upright source pixels.
	InViewOf *Options
}

// Inspect shows a part of a file. Its error is an *Error, or that of ctx.
func (p *Preparer) Inspect(ctx context.Context, data []byte, options Options, in Inspection) (*Image, error) {
	asked, _ := json.Marshal(in) // only numbers and strings
	return p.cache.get(data, options, string(asked), func() (*Image, error) {
		return guarded(ctx, func() (*Image, error) { return p.inspect(ctx, data, options, in) })
	})
}

func outOfRange(format string, args ...any) error {
	return &Error{Fault: OutOfRange, Detail: fmt.Sprintf(format, args...)}
}

func (p *Preparer) inspect(ctx context.Context, data []byte, options Options, in Inspection) (*Image, error) {
	doc, err := p.open(ctx, data, options)
	if err != nil {
		return nil, err
	}
	number := 1
	if in.Page != nil {
		if number = *in.Page; number < 1 || number > doc.file.Pages {
			return nil, outOfRange("page %d does not exist: the valid range is 1 to %d", number, doc.file.Pages)
		}
	}
	chosen, err := doc.page(ctx, number)
	if err != nil {
		return nil, err
	}
	if in.Sheet {
		return doc.sheet(ctx, chosen, options)
	}
	view, err := p.viewSize(ctx, data, chosen, in.InViewOf)
	if err != nil {
		return nil, err
	}
	region, points, err := in.inSource(view, chosen.facts.Size)
	if err != nil {
		return nil, err
	}
	j, err := planInspection(chosen, options, region, in)
	if err != nil {
		return nil, err
	}
	steps := []step{sample(points), decode, noteBlankness, toSRGB, orient, flatten, magnify}
	if in.Grid {
		steps = append(steps, addRulers)
	}
	return j.result(ctx, append(steps, meetMinimum, encode)...)
}

// viewSize is that of the picture which the caller's coordinates are in.
func (p *Preparer) viewSize(ctx context.Context, data []byte, chosen *page, view *Options) (image.Point, error) {
	switch {
	case view == nil:
		return chosen.facts.Size, nil
	case chosen.facts.Page > 1:
		return chosen.fitted(view.Budget), nil
	}
	m, err := p.Prepare(ctx, data, *view) // only this tells if the byte cap cost it pixels
	if err != nil {
		return image.Point{}, err
	}
	return m.Shown, nil
}

// inSource checks the coordinates, clamps the region, and scales both to the source.
func (in Inspection) inSource(view, source image.Point) (region image.Rectangle, points []image.Point, err error) {
	bounds := image.Rectangle{Max: view}
	valid := fmt.Sprintf("is outside the image, which is %dx%d: x runs from 0 to %d and y from 0 to %d", view.X, view.Y, view.X-1, view.Y-1)
	if region = bounds; in.Region != nil {
		if region = in.Region.Intersect(bounds); region.Empty() {
			return region, nil, outOfRange("the region at (%d, %d) %s", in.Region.Min.X, in.Region.Min.Y, valid)
		}
	}
	for _, p := range in.Points {
		if !p.In(bounds) {
			return region, nil, outOfRange("the point (%d, %d) %s", p.X, p.Y, valid)
		}
		points = append(points, image.Pt((2*p.X+1)*source.X/(2*view.X), (2*p.Y+1)*source.Y/(2*view.Y)))
	}
	return rescale(region, view, source), points, nil
}

// rescale rounds outward.
func rescale(r image.Rectangle, from, to image.Point) image.Rectangle {
	return image.Rect(r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y, ceilDiv(r.Max.X*to.X, from.X), ceilDiv(r.Max.Y*to.Y, from.Y))
}

const (
	comfortableSide = 1000 // that a small region is magnified to
	maxZoom         = 32
	crispZoom       = 4 // from here on, even a photo's pixels are shown as squares
)

func planInspection(p *page, options Options, region image.Rectangle, in Inspection) (*job, error) {
	budget := options.Budget
	tiles := p.tiles(region, budget)
	if in.Tile != nil {
		if *in.Tile < 1 || *in.Tile > tiles.count() {
			return nil, outOfRange("tile %d does not exist: the valid range is 1 to %d", *in.Tile, tiles.count())
		}
		region = tiles.at(*in.Tile - 1)
	}
	j := newJob(p, options, region, p.sizeFor(region.Size(), budget))
	if j.out.Tiles = tiles.count(); p.Vector || in.Tile != nil || in.Region == nil && !in.Grid {
		return j, nil
	}
	zoom := min(ceilDiv(comfortableSide, max(j.size.X, j.size.Y)), maxZoom)
	for zoom > 1 && !budget.holds(j.size.Mul(zoom)) {
		zoom--
	}
	if j.photo && zoom < crispZoom {
		j.size = j.size.Mul(zoom)
	} else if zoom > 1 {
		j.zoom, j.photo = zoom, false
	}
	return j, nil
}

// magnify repeats pixels, so that each stays crisp.
func magnify(_ context.Context, j *job) error {
	if j.zoom > 1 {
		size := j.pixels.Size().Mul(j.zoom)
		j.pixels = raster.FromNRGBA(imaging.Resize(j.pixels.NRGBA(), size.X, size.Y, imaging.NearestNeighbor))
	}
	return nil
}

func addRulers(_ context.Context, j *job) error {
	m := j.pixels.NRGBA()
	overlay.Rulers(m, j.region)
	j.pixels = raster.FromNRGBA(m)
	return nil
}
