package render

import (
	"context"
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// turns are imaging's functions for each orientation. Its angles run anticlockwise.
var turns = map[raster.Orientation]func(image.Image) *image.NRGBA{
	2: imaging.FlipH,
	3: imaging.Rotate180,
	4: imaging.FlipV,
	5: imaging.Transpose,
	6: imaging.Rotate270,
	7: imaging.Transverse,
	8: imaging.Rotate90,
}

// orient turns the scaled picture upright, and then as the view asks.
func orient(_ context.Context, page *document.Page, view View, p *Picture) error {
	turn := page.Orientation.Then(view.Turn)
	p.Changes.Turned = page.Orientation.Turns()
	if !turn.Turns() {
		return nil
	}
	if p.Pixels.Model.Channels() > 1 {
		p.Pixels = raster.FromNRGBA(turns[turn](p.Pixels.NRGBA()))
		return nil
	}
	// Photos stay planar, which spares two conversions.
	planes := p.Pixels.Planes
	raster.Bands(len(planes), 1, func(i, _ int) { planes[i] = turnPlane(planes[i], turn) })
	return nil
}

func turnPlane(p raster.Plane, turn raster.Orientation) raster.Plane {
	flipX, flipY, transpose := turn.Moves()
	if flipY {
		flipRows(p)
	}
	if transpose {
		turned := raster.NewPlane(image.Pt(p.Height, p.Width), 1)
		kernel.Transpose(turned.Pix, turned.Width, p.Pix, p.Width, p.Width, p.Height)
		if flipX {
			flipRows(turned)
		}
		return turned
	}
	for y := 0; flipX && y < p.Height; y++ {
		slices.Reverse(p.Row(y))
	}
	return p
}

func flipRows(p raster.Plane) {
	spare := make([]byte, p.Stride())
	for y := range p.Height / 2 {
		upper, lower := p.Row(y), p.Row(p.Height-1-y)
		copy(spare, upper)
		copy(upper, lower)
		copy(lower, spare)
	}
}
