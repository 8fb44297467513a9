package diff

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"viewimage/prep/internal/raster"
)

// withColours names both colours where most of a changed box went from one to another.
func withColours(changes []Change, before, after Picture) []Change {
	tolerance := 0
	if before.Lossy || after.Lossy {
		tolerance = 3
	}
	for i, change := range changes {
		if change.Kind != Changed || change.Before.Empty() || change.After.Empty() {
			continue
		}
		was, flatBefore := mainColour(before.Pixels, change.Before, tolerance)
		is, flatAfter := mainColour(after.Pixels, change.After, tolerance)
		if flatBefore && flatAfter && !within(was[:], is[:], tolerance) {
			changes[i].Colours = &[2]color.NRGBA{nrgba(was), nrgba(is)}
		}
	}
	return changes
}

// mainColour is the median colour of a grid of points in a box. It is flat if most of the points have it.
func mainColour(m *raster.Image, box image.Rectangle, tolerance int) (median [4]byte, flat bool) {
	const grid = 16
	var points [][4]byte
	row := rowBuffer(m, 0)
	for y := box.Min.Y; y < box.Max.Y; y += box.Dy()/grid + 1 {
		m.RGBARow(row, y)
		for x := box.Min.X; x < box.Max.X; x += box.Dx()/grid + 1 {
			points = append(points, [4]byte(row[4*x:]))
		}
	}
	for channel := range median {
		slices.SortFunc(points, func(a, b [4]byte) int { return cmp.Compare(a[channel], b[channel]) })
		median[channel] = points[len(points)/2][channel]
	}
	all := len(points)
	others := slices.DeleteFunc(points, func(point [4]byte) bool { return within(point[:], median[:], tolerance) })
	return median, 2*len(others) < all
}

func nrgba(c [4]byte) color.NRGBA { return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]} }
