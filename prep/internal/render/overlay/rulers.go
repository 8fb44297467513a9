package overlay

import (
	"image"
	"image/color"
	"strconv"

	"viewimage/prep/internal/raster"
)

const leastSpacing = 90 // pixels between lines, so that labels do not meet

var (
	lineColour = color.NRGBA{255, 0, 128, 110}
	tagColour  = color.NRGBA{0, 0, 0, 190}
)

// axis is one of the source's, as it runs along a side of the picture.
type axis struct {
	name         string // before each number, if the side is not the axis's own
	from, length int
	reversed     bool
}

// Rulers draws labelled lines over m, which shows region after a turn. Margins would have moved every coordinate.
func Rulers(m *image.NRGBA, region image.Rectangle, turn raster.Orientation) {
	size := m.Rect.Size()
	step := roundStep(leastSpacing * max(region.Dx(), region.Dy()) / max(size.X, size.Y))
	flipX, flipY, transpose := turn.Moves()
	across, down := axis{"", region.Min.X, region.Dx(), flipX}, axis{"", region.Min.Y, region.Dy(), flipY}
	if transpose {
		across.name, down.name = "x ", "y "
		across, down = down, across
	}
	across.eachMark(step, size.X, func(x int, text string) {
		blend(m, image.Rect(x, 0, x+1, size.Y), lineColour)
		Label(m, image.Pt(x+1, 0), text, tagColour)
	})
	down.eachMark(step, size.Y, func(y int, text string) {
		blend(m, image.Rect(0, y, size.X, y+1), lineColour)
		if y >= LabelHeight { // the corner is taken
			Label(m, image.Pt(0, y+1), text, tagColour)
		}
	})
}

func (a axis) eachMark(step, pixels int, mark func(at int, text string)) {
	for v := (a.from + step - 1) / step * step; v < a.from+a.length; v += step {
		at := (v - a.from) * pixels / a.length
		if a.reversed {
			at = pixels - 1 - at
		}
		mark(at, a.name+strconv.Itoa(v))
	}
}

// roundStep is the first of 1, 2, 5, 10, 20 and so on that is at least least.
func roundStep(least int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			if digit*power >= least {
				return digit * power
			}
		}
	}
}
