package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// movedWithin reports whether a box holds one thing that was displaced on a plain background.
func (c *comparison) movedWithin(pair align.Pair, box image.Rectangle) (_ Change, ok bool) {
	box = box.Inset(-c.drift())
	move, ok := c.rolled(pair, box.Intersect(pair.After))
	if ok || c.noise == nil {
		return move, ok
	}
	// A blurred edge is judged well only with some background beyond it, which a crowded thing does not have.
	return c.rolled(pair, box.Inset(-letterGap).Intersect(pair.After))
}

// rolled reports whether the box after is the box before, rolled round: the background that a thing covers on one
// side comes out on the other.
func (c *comparison) rolled(pair align.Pair, after image.Rectangle) (_ Change, ok bool) {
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
	twice := slices.Concat(after, after)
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
		slack = maxShift // ringing and antialiasing blur where a thing ends
	}
	growth := to.Size().Sub(from.Size())
	if from.Empty() || to.Empty() || longerAxis(growth) > 2*slack {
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

// stayed reports whether both pictures show the same in a box, as they do at a fixed button over a scrolled page.
func (c *comparison) stayed(box image.Rectangle) bool {
	inBoth := box.In(bounds(c.before)) && box.In(bounds(c.after))
	return inBoth && c.same(align.Pair{Before: box, After: box})
}

// movedPart is what is seen to move in a pair. A small pair may hold lines that look the same wherever they lie.
func (c *comparison) movedPart(pair align.Pair) image.Rectangle {
	all := cmp.Or(content(c.after, pair.After, c.plainStep()), pair.After)
	// Only once the edge of a side bar is left out do the empty rows beside it show as plain.
	all = cmp.Or(content(c.after, all, c.plainStep()), all)
	swept := pair.Before.Union(pair.After)
	both := bounds(c.before).Intersect(bounds(c.after))
	if c.noise == nil || !swept.In(both) || !c.small(area(swept)) {
		return all
	}
	inPlace := align.Pair{Before: both, After: both}
	var differs image.Rectangle
	for _, mark := range c.beyondNoise(inPlace, swept).changed {
		differs = differs.Union(mark)
	}
	if differs.Empty() {
		return all
	}
	differs = c.outline(inPlace, differs)
	return cmp.Or(all.Intersect(differs).Intersect(differs.Add(distance(pair))), all)
}

// mistaken reports whether a pair joins two distant blocks of which most differs, such as two rows of a table.
func (c *comparison) mistaken(pair align.Pair, changes []Change) bool {
	if len(changes) == 0 || !pair.Moved || pair.Before.Overlaps(pair.After) {
		return false
	}
	detail, changed := 0, 0
	for cell := range squares(pair.After, windowSide) {
		if content(c.after, cell, c.plainStep()).Empty() {
			continue
		}
		detail++
		if slices.ContainsFunc(changes, func(change Change) bool { return change.After.Overlaps(cell) }) {
			changed++
		}
	}
	return 2*changed > detail
}

// same reports whether nothing but noise differs within a pair.
func (c *comparison) same(pair align.Pair) bool {
	if c.noise == nil {
		return c.smoothedAnew(pair, pair.After)
	}
	return len(c.beyondNoise(pair, pair.After).changed) == 0
}
