package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

func distanceOf(move Change) image.Point { return move.After.Min.Sub(move.Before.Min) }

// movedWithin reports whether a box holds one thing that was displaced on a plain background.
func (c *comparison) movedWithin(pair align.Pair, box image.Rectangle) (_ Change, ok bool) {
	// An edge is judged well only with some background beyond it, which a crowded thing does not have.
	for _, margin := range []int{c.noise.reach, c.noise.reach + letterGap, cmp.Or(-c.noise.reach, 1)} {
		if margin < 0 && c.strict { // a second look is for the edge too
			break
		}
		if move, ok := c.rolled(pair, box.Inset(-margin).Intersect(pair.After)); ok {
			return move, true
		}
	}
	return Change{}, false
}

// rolled reports whether the box after is the box before, rolled round: the background that a thing covers on one
// side comes out on the other.
func (c *comparison) rolled(pair align.Pair, after image.Rectangle) (_ Change, ok bool) {
	before := after.Sub(distance(pair))
	size := after.Size()
	if after.Empty() || area(after) > longestRoll*longestRoll { // what is larger shows in the layout
		return Change{}, false
	}
	columnsBefore, rowsBefore := profiles(c.before, before)
	columnsAfter, rowsAfter := profiles(c.after, after)
	roll := image.Pt(bestRoll(columnsBefore, columnsAfter), bestRoll(rowsBefore, rowsAfter))
	// Across scales each window may lie a pixel off, so such a move explains no mark.
	slight := func(roll, length int) bool { return roll == 0 || c.scaled && min(roll, length-roll) == 1 }
	if slight(roll.X, size.X) && slight(roll.Y, size.Y) {
		return Change{}, false
	}
	var thing align.Pair
	most := 0
	for _, by := range []image.Point{roll, {roll.X - size.X, roll.Y}, {roll.X, roll.Y - size.Y}, roll.Sub(size)} {
		to := after.Intersect(after.Add(by))
		if to.Empty() ||
			c.noise.kind() != align.Exact && min(to.Dx(), to.Dy()) <= maxShift { // too thin to tell from noise
			continue
		}
		part := align.Pair{Before: to.Sub(by).Sub(after.Min).Add(before.Min), After: to}
		if !c.same(to, distance(part)) {
			return Change{}, false
		}
		detail, _ := ink(c.after, to.Inset(1), c.noise)
		if detail += area(content(c.after, to.Inset(1), c.plainStep())); detail > most {
			thing, most = part, detail
		}
	}
	// Under noise, a piece of any letter passes for one of another.
	telling := c.noise.kind() == align.Exact || area(thing.After) > windowSide*windowSide
	return Change{Kind: Moved, Before: thing.Before, After: thing.After}, most > 0 && telling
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

const longestRoll = 1024 // the search is quadratic

// bestRoll is how far to roll one profile round so that it is most like the other. A long rule can move only across.
func bestRoll(before, after []int) (best int) {
	if len(before) > longestRoll {
		return 0
	}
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

// matchRemovedWithAdded finds the things that left one place and came to another.
func (c *comparison) matchRemovedWithAdded(changes []Change) []Change {
	for i := range changes {
		for j := 0; j < len(changes) && changes[i].Kind == Removed; j++ {
			if changes[j].Kind != Added {
				continue
			}
			if move, ok := c.asMove(changes[i].Before, changes[j].After); ok {
				changes[i], changes[j] = move, Change{}
			}
		}
	}
	return slices.DeleteFunc(changes, func(change Change) bool { return change.Kind == "" })
}

// asMove reports whether two boxes hold the same thing, and where it lies in each.
func (c *comparison) asMove(before, after image.Rectangle) (_ Change, ok bool) {
	from, to := content(c.before, before, c.plainStep()), content(c.after, after, c.plainStep())
	slack := 0
	if c.noise.kind() != align.Exact {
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
		source := image.Rectangle{Min: from.Min, Max: from.Min.Add(to.Size())}.Add(image.Pt(int(by.x), int(by.y)))
		if c.same(to, to.Min.Sub(source.Min)) {
			return Change{Kind: Moved, Before: source, After: to}, true
		}
	}
	return Change{}, false
}
