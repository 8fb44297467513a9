package overlay

import (
	"image"
	"image/color"
	"strconv"
)

const leastSpacing = 90 // pixels between lines, so that labels do not meet

var (
	lineColour = color.NRGBA{255, 0, 128, 110}
	tagColour  = color.NRGBA{0, 0, 0, 190}
)

// Rulers draws labelled lines over m, which shows region. Margins would have
// moved every coordinate.
func Rulers(m *image.NRGBA, region image.Rectangle) {
	size := m.Rect.Size()
	step := roundStep(leastSpacing * max(region.Dx(), region.Dy()) / max(size.X, size.Y))
	each := func(from, length, pixels int, mark func(at int, text string)) {
		for v := (from + step - 1) / step * step; v < from+length; v += step {
			mark((v-from)*pixels/length, strconv.Itoa(v))
		}
	}
	each(region.Min.X, region.Dx(), size.X, func(x int, text string) {
		blend(m, image.Rect(x, 0, x+1, size.Y), lineColour)
		Label(m, image.Pt(x+1, 0), text, tagColour)
	})
	each(region.Min.Y, region.Dy(), size.Y, func(y int, text string) {
		blend(m, image.Rect(0, y, size.X, y+1), lineColour)
		if y >= LabelHeight { // the corner is taken
			Label(m, image.Pt(0, y+1), text, tagColour)
		}
	})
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
