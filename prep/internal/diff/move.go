package diff

import (
	"image"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// movedWithin reports whether a box holds one thing that was displaced on a plain background. Then the box after is
// the box before, rolled round: the background that the thing covers on one side comes out on the other.
func (c *comparison) movedWithin(pair align.Pair, after image.Rectangle) (_ Change, ok bool) {
	after = after.Inset(-c.drift()).Intersect(pair.After)
	before := after.Sub(distance(pair))
	const largest = 1024 // the search is quadratic, and what is larger shows in the layout
	size := after.Size()
	if max(size.X, size.Y) > largest {
		return Change{}, false
	}
	columnsBefore, rowsBefore := profiles(c.before, before)
	columnsAfter, rowsAfter := profiles(c.after, after)
	roll := image.Pt(bestRoll(columnsBefore, columnsAfter), bestRoll(rowsBefore, rowsAfter))
	if roll == (image.Point{}) {
		return Change{}, false
	}
	var thing align.Pair
	most := 0
	for _, by := range []image.Point{roll, {roll.X - size.X, roll.Y}, {roll.X, roll.Y - size.Y}, roll.Sub(size)} {
		to := after.Intersect(after.Add(by))
		if to.Empty() || c.noise != nil && min(to.Dx(), to.Dy()) <= maxShift { // too thin to tell from noise
			continue
		}
		part := align.Pair{Before: to.Sub(by).Sub(after.Min).Add(before.Min), After: to}
		if !c.same(part) {
			return Change{}, false
		}
		if detail := area(content(c.after, to.Inset(1), c.plainStep())); detail > most {
			thing, most = part, detail
		}
	}
	return Change{Kind: Moved, Before: thing.Before, After: thing.After}, most > 0
}

// profiles sums the samples of each column and of each row of a box.
func profiles(p raster.Plane, box image.Rectangle) (columns, rows []int) {
	columns, rows = make([]int, box.Dx()), make([]int, box.Dy())
	for y := range rows {
		row := span(p, box.Min.X, box.Max.X, box.Min.Y+y)
		for x := range columns {
			for _, v := range row[x*p.Channels:][:p.Channels] {
				columns[x] += int(v)
				rows[y] += int(v)
			}
		}
	}
	return columns, rows
}

// bestRoll is how far to roll one profile round so that it is most like the other.
func bestRoll(before, after []int) (best int) {
	twice := append(after, after...)
	least := -1
	for roll := range before {
		sum := 0
		for i, v := range before {
			sum += (v - twice[i+roll]) * (v - twice[i+roll])
		}
		if least < 0 || sum < least {
			best, least = roll, sum
		}
	}
	return best
}

// asMove reports whether two boxes hold the same thing, and where it lies in each.
func (c *comparison) asMove(before, after image.Rectangle) (_ Change, ok bool) {
	from, to := content(c.before, before, c.plainStep()), content(c.after, after, c.plainStep())
	slack := 0
	if c.noise != nil {
		slack = 2 // ringing and antialiasing blur where a thing ends
	}
	growth := to.Size().Sub(from.Size())
	if from.Empty() || to.Empty() || max(growth.X, -growth.X, growth.Y, -growth.Y) > 2*slack {
		return Change{}, false
	}
	for _, by := range shiftsUpTo(slack) {
		if !by.whole() {
			continue
		}
		nudge := image.Pt(int(by.x), int(by.y))
		source := image.Rectangle{Min: from.Min, Max: from.Min.Add(to.Size())}.Add(nudge)
		if source.In(bounds(c.before)) && c.same(align.Pair{Before: source, After: to}) {
			return Change{Kind: Moved, Before: source, After: to}, true
		}
	}
	return Change{}, false
}

// same reports whether nothing but noise differs within a pair.
func (c *comparison) same(pair align.Pair) bool {
	if c.noise == nil {
		return c.smoothedAnew(pair, pair.After)
	}
	return len(c.beyondNoise(pair, pair.After).changed) == 0
}
