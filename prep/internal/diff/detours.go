package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// Not all in a pair goes its way. When content moves, a fixed button and the stripes of a table stay, a gradient
// stretches, and each line is rounded to whole pixels on its own. Such a detour is a part of the move, which is told.

// isRounded reports whether a pair moved so far up or down that a row more or less is only rounding.
func isRounded(pair align.Pair) bool { return pair.Moved && abs(distance(pair).Y) > maxShift }

// detours lists the distances that a part of a pair may have gone: its own, none, and those of the largest moves. It
// gives nil unless something moved.
func (c *comparison) detours(pair align.Pair) []image.Point {
	const mostMoves = 3 // bounds the work for each mark
	moves := c.moves()
	if len(moves) == 0 {
		return nil
	}
	slices.SortStableFunc(moves, func(a, b align.Pair) int { return cmp.Compare(area(b.After), area(a.After)) })
	by := distance(pair)
	detours := []image.Point{by, {}}
	if isRounded(pair) {
		detours = append(detours, by.Add(image.Pt(0, 1)), by.Sub(image.Pt(0, 1)))
	}
	for _, move := range moves[:min(len(moves), mostMoves)] {
		detours = append(detours, distance(move))
	}
	return detours
}

// tookDetour reports whether each row of a cell is in both pictures, at one of the distances. It looks both ways, or a
// line that is gone would pass for the blank row beside it.
func (d detector) tookDetour(cell image.Rectangle, tolerance int) bool {
	matches := func(row image.Rectangle, by image.Point) bool {
		return row.In(bounds(d.after)) && row.Sub(by).In(bounds(d.before)) && d.alike(row, by, tolerance)
	}
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		row := image.Rect(cell.Min.X, y, cell.Max.X, y+1)
		came := func(by image.Point) bool { return matches(row, by) }
		went := func(by image.Point) bool { return matches(row.Sub(d.by).Add(by), by) }
		if !slices.ContainsFunc(d.detours, came) || !slices.ContainsFunc(d.detours, went) {
			return false
		}
	}
	return true
}

// followsFromMove reports whether a move accounts for what differs in a cell. An edge that moved is smoothed anew, and
// a gradient or a stripe may have another shade where it came to lie. On a flat colour the faintest difference counts.
func (d detector) followsFromMove(p *patches, cell image.Rectangle, window int) bool {
	if !d.moved && d.detours == nil {
		return false
	}
	around, tolerance, shade := cell.Inset(-maxShift), min(int(d.noise.ripple), 2*gradientStep), 0
	switch {
	case d.detours != nil && (sloped(d.after, cell.Min, image.Pt(0, 1)) || sloped(d.after, cell.Min, image.Pt(1, 0)) ||
		d.onOtherStripe(cell)):
		tolerance, shade = faint, faint
	case plain(d.after, around, d.noise.flatStep()) || plain(d.before, around.Sub(d.by), d.noise.flatStep()):
		return d.tookDetour(cell, tolerance)
	default:
		tolerance = faint
	}
	smoothing := d.noise
	if d.noise.kind() == align.Exact {
		// The tail of a comma is as little of a window as smoothing is, but it is dark.
		if !d.alike(cell, d.by, 3*faint) && (d.detours == nil || !d.tookDetour(cell, 3*faint)) {
			return false
		}
		smoothing.share = leastShare
	}
	return smoothing.explains(p, window, float32(d.threshold), float32(shade)) || d.tookDetour(cell, tolerance)
}

// onOtherStripe reports whether a cell moved up or down onto a wide band of a slightly other shade, as rows do in a
// striped table.
func (d detector) onOtherStripe(cell image.Rectangle) bool {
	inBand := func(aside int) bool {
		rows := 0
		for y := cell.Min.Y - cellSide; y < cell.Max.Y+cellSide; y++ {
			dot := image.Rect(0, 0, 1, 1).Add(image.Pt(cell.Min.X+aside*blockSide, y))
			if dot.In(d.seen) && !d.alike(dot, d.by, gradientStep) && d.alike(dot, d.by, rippleStep) {
				rows++
			}
		}
		return rows >= cellSide
	}
	return d.moved && d.by.Y != 0 && slices.ContainsFunc([]int{-4, 4, -5, 5}, inBand)
}

// sloped reports whether the background keeps getting lighter, or darker, along a line through a point.
func sloped(p raster.Plane, at, along image.Point) bool {
	const stretches, length = 3, 32 // to each side
	trend, last := 0, -1
	for i := -stretches; i <= stretches; i++ {
		var lights []int
		for step := i*length - length/2; step < i*length+length/2; step += 2 {
			if dot := at.Add(along.Mul(step)); dot.In(bounds(p)) {
				rgb := span(p, dot.X, dot.X+1, dot.Y)
				lights = append(lights, int(rgb[0])+int(rgb[1])+int(rgb[2]))
			}
		}
		if len(lights) == 0 {
			continue
		}
		slices.Sort(lights)
		median := lights[len(lights)/2] // which text does not change
		if last >= 0 && abs(median-last) <= 3*faint {
			trend += cmp.Compare(median, last)
		}
		last = median
	}
	return abs(trend) >= stretches
}
