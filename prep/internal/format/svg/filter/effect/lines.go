package effect

import (
	"context"
	"image"
)

// sample is a premultiplied pixel from 0 to 255, with room for sums and fractions.
type sample struct{ r, g, b, a float32 }

func (s sample) plus(t sample) sample   { return sample{s.r + t.r, s.g + t.g, s.b + t.b, s.a + t.a} }
func (s sample) minus(t sample) sample  { return sample{s.r - t.r, s.g - t.g, s.b - t.b, s.a - t.a} }
func (s sample) times(k float32) sample { return sample{s.r * k, s.g * k, s.b * k, s.a * k} }

// lineFilter works on one row or column. The zero value changes nothing.
type lineFilter struct {
	margin int // how many transparent samples it needs at each end

	// run may overwrite line. Its result starts with the first sample after the margin.
	run func(line []sample) []sample
}

// separably filters the rows of a layer, and then its columns.
func separably(ctx context.Context, layer *image.RGBA, across, down lineFilter) error {
	pix, size := layer.Pix, layer.Rect.Size()
	if err := across.each(ctx, pix, size.Y, layer.Stride, size.X, 4); err != nil {
		return err
	}
	return down.each(ctx, pix, size.X, 4, size.Y, layer.Stride)
}

// each filters count lines, which start lineStep bytes apart and have length pixels that are pixelStep bytes apart.
func (f lineFilter) each(ctx context.Context, pix []uint8, count, lineStep, length, pixelStep int) error {
	if f.run == nil {
		return nil
	}
	line := make([]sample, length+2*f.margin)
	for i := range count {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(line[:f.margin])
		clear(line[f.margin+length:])
		if start := pix[i*lineStep:]; loadLine(line[f.margin:][:length], start, pixelStep) {
			storeLine(start, pixelStep, f.run(line)[:length])
		}
	}
	return nil
}

func loadLine(line []sample, pix []uint8, step int) (inked bool) {
	var alphas uint8
	for i := range line {
		p := (*[4]uint8)(pix[i*step:])
		line[i] = sample{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
		alphas |= p[3]
	}
	return alphas != 0
}

func storeLine(pix []uint8, step int, line []sample) {
	for i, s := range line {
		// The errors of running sums must not leave a colour above its alpha.
		p, alpha := (*[4]uint8)(pix[i*step:]), min(int32(s.a+0.5), 255)
		p[0] = uint8(min(int32(s.r+0.5), alpha))
		p[1] = uint8(min(int32(s.g+0.5), alpha))
		p[2] = uint8(min(int32(s.b+0.5), alpha))
		p[3] = uint8(alpha)
	}
}
