package diff

import (
	"image"
	"math"
)

// A word or a button that grows pushes the rest of its line aside. Where they stand close, they are marked as one.

// withPushedEnds splits the ends that only moved sideways off each change of a line.
func (c *comparison) withPushedEnds(changes []Change) (all []Change) {
	if len(changes) > fewChanges {
		return changes
	}
	for _, change := range changes {
		all = append(all, c.withoutEnds(change)...)
	}
	return all
}

// withoutEnds gives what is left of a change, and then the moves of its ends.
func (c *comparison) withoutEnds(change Change) []Change {
	line := change.Before.Union(change.After).Intersect(bounds(c.before)).Intersect(bounds(c.after))
	isLine := line.Dy() > thin && line.Dy() <= 2*blockSide && line.Dx() >= 3*blockSide
	if change.Kind != Changed || distanceOf(change).Y != 0 || !isLine {
		return []Change{change}
	}
	var moves []Change
	rest := Change{Kind: Changed, Before: line, After: line}
	// The thing that grew is more than the strip that is new, so it keeps a little of each end.
	if end, ok := c.pushedEnd(lineEnd{line, true}); ok {
		rest.Before.Min.X, rest.After.Min.X = end.Before.Max.X-wordGap, end.After.Max.X-wordGap
		moves = append(moves, end)
	}
	if end, ok := c.pushedEnd(lineEnd{line, false}); ok {
		rest.Before.Max.X, rest.After.Max.X = end.Before.Min.X+wordGap, end.After.Min.X+wordGap
		moves = append(moves, end)
	}
	if len(moves) == 0 || rest.Before.Empty() || rest.After.Empty() {
		return []Change{change}
	}
	return append([]Change{rest}, moves...)
}

type lineEnd struct {
	line   image.Rectangle
	isLeft bool
}

// after is where so much of the end lies once it has moved. It touches the side of the line in one of the pictures.
func (e lineEnd) after(length int, by image.Point) image.Rectangle {
	left := e.line.Max.X - length + min(by.X, 0)
	if e.isLeft {
		left = e.line.Min.X + max(by.X, 0)
	}
	return image.Rect(left, e.line.Min.Y, left+length, e.line.Max.Y)
}

// cut is the innermost column of that part, with the ground above and below it.
func (e lineEnd) cut(part image.Rectangle) image.Rectangle {
	x := part.Min.X
	if e.isLeft {
		x = part.Max.X - 1
	}
	return image.Rect(x, part.Min.Y-1, x+1, part.Max.Y+1)
}

// pushedEnd is as much of a line as moved with one of its ends.
func (c *comparison) pushedEnd(end lineEnd) (move Change, ok bool) {
	var by image.Point
	// A plain line fits as well at any distance.
	least := difference(c.before, c.after, end.after(blockSide, by), by, math.MaxInt) / 2
	for step := image.Pt(-2*blockSide, 0); step.X <= 2*blockSide; step.X++ {
		sum := difference(c.before, c.after, end.after(blockSide, step).Sub(step), step, least)
		if sum < least && abs(step.X) > maxShift {
			by, least = step, sum
		}
	}
	if by.X == 0 {
		return Change{}, false
	}
	length := blockSide - cellSide
	for length+cellSide+abs(by.X) <= end.line.Dx() && c.same(end.after(length+cellSide, by), by) {
		length += cellSide
	}
	// The far side of a button that grew is no neighbour, so the end must stop in a gap.
	for length >= blockSide && !plain(c.after, end.cut(end.after(length, by)), c.plainStep()) {
		length--
	}
	to := end.after(length, by)
	return Change{Kind: Moved, Before: to.Sub(by), After: to}, length >= blockSide && !plain(c.after, to, faint)
}
