package render

import (
	"context"

	"github.com/disintegration/imaging"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
	"viewimage/prep/internal/render/levels"
	"viewimage/prep/internal/render/overlay"
	"viewimage/prep/internal/render/resample"
)

// decode reads the region's rows, applies the levels and scales them as they come. The result is not yet upright.
func decode(ctx context.Context, page *document.Page, view View, p *Picture) (err error) {
	if page, p.Levels, err = levels.Apply(ctx, page, view.Levels); err != nil {
		return err
	}
	p.Caveats, p.colour = page.Caveats, page.Colour
	p.Photo = view.Photo && view.Levels.Mode != levels.Labels // JPEG would shift the legend's colours
	turn := page.Orientation
	region := turn.Stored(view.Region, page.Size)
	want := raster.Want{Region: region, Size: turn.Size(view.Size), FullChroma: !view.Photo}
	pixels, found, err := resample.Decode(ctx, page, want, turn.Then(view.Turn))
	p.Pixels, p.Caveats = pixels, p.Caveats.With(found...)
	return err
}

// toSRGB converts the colours. Like a viewer, it shows a picture whose profile is of no use as it is.
func toSRGB(_ context.Context, _ *document.Page, _ View, p *Picture) error {
	transform, err := colour.For(p.colour)
	if transform != nil {
		p.Pixels, p.Changes.Converted = transform.Apply(p.Pixels)
		p.Caveats.AddIf(transform.HDR, caveat.HDR)
	}
	if err != nil || transform != nil && !p.Changes.Converted {
		p.Caveats.Add(caveat.ProfileIgnored)
	}
	if p.Pixels.Model == raster.CMYK {
		p.Pixels, p.Changes.Converted = raster.FromNRGBA(p.Pixels.NRGBA()), true
	}
	return nil
}

// magnify repeats pixels, so that each stays crisp.
func magnify(_ context.Context, _ *document.Page, view View, p *Picture) error {
	p.Pixels = repeatPixels(p.Pixels, view.Zoom)
	return nil
}

func repeatPixels(m *raster.Image, times int) *raster.Image {
	if times < 2 {
		return m
	}
	size := m.Size().Mul(times)
	return raster.FromNRGBA(imaging.Resize(m.NRGBA(), size.X, size.Y, imaging.NearestNeighbor))
}

func addRulers(_ context.Context, _ *document.Page, view View, p *Picture) error {
	if view.Rulers {
		m := p.Pixels.NRGBA()
		overlay.Rulers(m, view.Region, view.Turn)
		p.Pixels = raster.FromNRGBA(m)
	}
	return nil
}
