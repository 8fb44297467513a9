package effect

import (
	"context"

	"viewimage/prep/internal/format/svg/geom"
)

// Morphology gives each channel the least value within a rectangle around its pixel, or the greatest.
type Morphology struct {
	Radius geom.Point // neither is negative
	Dilate bool
}

func (m Morphology) reach() geom.Point { return m.Radius }
func (Morphology) floods() bool        { return false }

func (m Morphology) apply(ctx context.Context, j job) error {
	size := j.layer.Rect.Size()
	return separably(ctx, j.layer,
		m.along(wholePixels(m.Radius.X*j.scale.X, size.X)), m.along(wholePixels(m.Radius.Y*j.scale.Y, size.Y)))
}

// along doubles the window that each sample stands for, so the cost grows with the logarithm of the radius.
func (m Morphology) along(radius int) lineFilter {
	if radius == 0 {
		return lineFilter{}
	}
	return lineFilter{radius, func(line []sample) []sample {
		for covered, window := 1, 2*radius+1; covered < window; covered *= 2 {
			for i, t := range line[min(covered, window-covered):] {
				if s := line[i]; s != t {
					line[i] = m.extreme(s, t)
				}
			}
		}
		return line
	}}
}

func (m Morphology) extreme(s, t sample) sample {
	if m.Dilate {
		return sample{max(s.r, t.r), max(s.g, t.g), max(s.b, t.b), max(s.a, t.a)}
	}
	return sample{min(s.r, t.r), min(s.g, t.g), min(s.b, t.b), min(s.a, t.a)}
}
