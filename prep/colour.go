package prep

import (
	"context"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
)

// toSRGB converts the scaled picture. Like a viewer, it shows one whose profile
// is of no use as it is.
func toSRGB(_ context.Context, j *job) error {
	transform, err := colour.For(j.page.Colour)
	if transform != nil {
		j.pixels, j.out.Changes.Converted = transform.Apply(j.pixels)
		j.out.Caveats.HDR = transform.HDR
	}
	j.out.Caveats.ProfileIgnored = j.page.Caveats.ProfileIgnored || err != nil || transform != nil && !j.out.Changes.Converted
	if j.pixels.Model == raster.CMYK {
		j.pixels = raster.FromNRGBA(j.pixels.NRGBA())
	}
	return nil
}

func (p *page) isSRGB() bool {
	transform, err := colour.For(p.Colour)
	return transform == nil && err == nil
}
