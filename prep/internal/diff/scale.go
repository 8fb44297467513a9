package diff

import (
	"image"
	"math"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// usualScale is the whole or usual factor between two widths, or 1. Heights say nothing, since a block may be added.
func usualScale(before, after int) float64 {
	const largest = 8 // beyond this, too little of the larger picture is left to compare
	small, large := float64(min(before, after)), float64(max(before, after))
	for _, factor := range []float64{1, math.Round(large / small), 1.25, 1.5} {
		if math.Abs(small*factor-large) >= factor || factor > largest {
			continue
		}
		if after < before {
			return 1 / factor
		}
		return factor
	}
	return 1
}

// atSmallerScale shrinks the larger picture, since enlarging the other could not make up its detail.
func (c *comparison) atSmallerScale(scale float64) *comparison {
	scaled := *c
	scaled.scaled = true
	if scale < 1 {
		scaled.before = shrunk(c.before, c.after.Width, scale)
	} else {
		scaled.after = shrunk(c.after, c.before.Width, 1/scale)
	}
	exact := math.Abs(float64(c.before.Height)*scale-float64(c.after.Height)) < 0.1
	if !exact && min(scaled.before.Height, scaled.after.Height) > 1 { // a page may end within its last row
		scaled.before = rows(scaled.before, 0, scaled.before.Height-1)
		scaled.after = rows(scaled.after, 0, scaled.after.Height-1)
	}
	if scale < 1 {
		return &scaled
	}
	scaled.rules.Ignore = nil
	for _, r := range c.rules.Ignore {
		scaled.rules.Ignore = append(scaled.rules.Ignore, times(r.Intersect(bounds(c.after)), 1/scale))
	}
	return &scaled
}

func shrunk(p raster.Plane, width int, factor float64) raster.Plane {
	m := &raster.Image{Model: raster.RGB, Planes: []raster.Plane{p}}
	if p.Channels == 4 {
		m.Model = raster.CMYK // four channels, none of which weighs the others as alpha would
	}
	height := max(int(math.Round(float64(p.Height)*factor)), 1)
	return resample.Scale(m, raster.Want{Region: bounds(p), Size: image.Pt(width, height), FullChroma: true}).Planes[0]
}

// inOwnPixels takes changes from the smaller scale back to that of each file.
func inOwnPixels(changes []Change, scale float64, before, after image.Rectangle) []Change {
	for i := range changes {
		changes[i].Before = times(changes[i].Before, max(1/scale, 1)).Intersect(before)
		changes[i].After = times(changes[i].After, max(scale, 1)).Intersect(after)
	}
	return changes
}

// times scales a rectangle, rounding outwards.
func times(r image.Rectangle, factor float64) image.Rectangle {
	down := func(v int) int { return int(math.Floor(float64(v) * factor)) }
	up := func(v int) int { return int(math.Ceil(float64(v) * factor)) }
	return image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
}
