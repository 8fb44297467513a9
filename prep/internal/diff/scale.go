package diff

import (
	"image"
	"math"

	"viewimage/prep/internal/raster"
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
	scaled.scaled, scaled.unshrunk = true, [2]raster.Plane{c.before, c.after}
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

// shrunk gives each pixel the mean of what it covers, as a browser does with the shapes that it draws. A sharper filter
// would ring, and so make colours that the page does not have.
func shrunk(p raster.Plane, width int, factor float64) raster.Plane {
	out := raster.NewPlane(image.Pt(width, max(int(math.Round(float64(p.Height)*factor)), 1)), p.Channels)
	columns, lines := coverage(p.Width, out.Width), coverage(p.Height, out.Height)
	raster.Bands(out.Height, bandHeight, func(top, bottom int) {
		means := make([]float32, p.Stride())
		for y := top; y < bottom; y++ {
			clear(means)
			for _, line := range lines[y] {
				for i, v := range p.Row(line.index) {
					means[i] += line.weight * float32(v)
				}
			}
			row := out.Row(y)
			for x, covered := range columns {
				for channel := range p.Channels {
					mean := float32(0.5) // which rounds it
					for _, column := range covered {
						mean += column.weight * means[column.index*p.Channels+channel]
					}
					row[x*p.Channels+channel] = byte(mean)
				}
			}
		}
	})
	return out
}

// A portion is how much of a smaller picture's pixel one of the larger fills.
type portion struct {
	index  int
	weight float32
}

// coverage lists the portions of each pixel of a line that is shrunk from one length to another.
func coverage(from, to int) [][]portion {
	pixels := make([][]portion, to)
	for i := range pixels {
		for index := i * from / to; index*to < (i+1)*from; index++ {
			overlap := min((index+1)*to, (i+1)*from) - max(index*to, i*from)
			pixels[i] = append(pixels[i], portion{index, float32(overlap) / float32(from)})
		}
	}
	return pixels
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
