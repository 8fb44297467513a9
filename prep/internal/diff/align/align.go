// Package align finds which parts of two pictures correspond.
//
// Rows are aligned as lines of text are (path.go), by the edges that they hold (profile.go). Where some columns
// would rather follow another path, they are cut off and aligned alone (strips.go). What still fits badly is
// aligned sideways in the same way, and so on in turns (search.go). Lines without a partner are blocks that were
// added or removed (blocks.go), unless one block is both.
// Cards that flowed through a grid are taken out beforehand, and matched in reading order (flow.go).
package align

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// Pair is two rectangles of one size that show the same thing, changed or not.
type Pair struct {
	Before, After image.Rectangle
	Moved         bool
}

// Layout is how two pictures correspond. What it leaves out is mere background, or was moved past the far edge.
type Layout struct {
	Pairs          []Pair
	Removed, Added []image.Rectangle
}

// Noise is what may make equal content differ.
type Noise int

// The kinds of noise.
const (
	Exact      Noise = iota
	Compressed       // any pixel may differ a little, but no edge has moved
	Redrawn          // by scaling or an offset, so that each edge may also lie a pixel off
)

// slack is by how many lines noise may move an edge.
func (n Noise) slack() int {
	if n == Redrawn {
		return 1
	}
	return 0
}

// Find aligns two opaque planes of the same scale and number of channels, 3 or 4. If the context ends, it leaves the
// rest paired as it lies.
func Find(ctx context.Context, before, after raster.Plane, noise Noise) Layout {
	if (region{before: bounds(before), after: bounds(after)}).narrow() {
		return byCorner(bounds(before), bounds(after))
	}
	differs := differingRows(before, after)
	// The search breaks ties in favour of one side. A fixed order makes the answer symmetric all the same.
	if inOrder(before, after, differs) {
		return findWithCards(ctx, before, after, differs, noise)
	}
	return findWithCards(ctx, after, before, differs, noise).reversed()
}

// differingRows returns nil unless the pictures have one size.
func differingRows(before, after raster.Plane) []bool {
	if bounds(before) != bounds(after) {
		return nil
	}
	differs := make([]bool, before.Height)
	raster.Bands(len(differs), linesPerJob, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			differs[y] = !bytes.Equal(before.Row(y), after.Row(y))
		}
	})
	return differs
}

func inOrder(a, b raster.Plane, differs []bool) bool {
	if y := slices.Index(differs, true); y >= 0 {
		return bytes.Compare(a.Row(y), b.Row(y)) < 0
	}
	return cmp.Or(a.Height-b.Height, a.Width-b.Width) <= 0
}

func find(ctx context.Context, before, after raster.Plane, differs []bool, noise Noise) Layout {
	whole := region{before: bounds(before), after: bounds(after)}
	s := &search{ctx: ctx, before: before, after: after, noise: noise, budget: passes * whole.pixels()}

	// Usually few rows differ, and the others then need no second look.
	changed, rows := stretches(differs, surroundings), 0
	for _, c := range changed {
		rows += c.length()
	}
	if differs != nil && rows <= len(differs)/4 {
		s.solveOnly(whole, down, changed, s.solveDiffering)
	} else {
		s.solve(whole, down, 0)
	}
	s.collectBlocks()

	layout := s.layout
	layout.Pairs = joinPairs(layout.Pairs)
	if !layout.displaced() && !layout.drifts() {
		return byCorner(whole.before, whole.after)
	}
	layout.tellGrowth(whole.before, whole.after)
	return layout
}

// byCorner lays one rectangle on the other. Both start at the origin.
func byCorner(before, after image.Rectangle) Layout {
	both := before.Intersect(after)
	layout := Layout{Removed: beyond(before, both), Added: beyond(after, both)}
	if !both.Empty() {
		layout.Pairs = []Pair{{Before: both, After: both}}
	}
	return layout
}

// beyond returns the parts of r to the right of its corner and below it.
func beyond(r, corner image.Rectangle) (parts []image.Rectangle) {
	right := image.Rect(corner.Max.X, r.Min.Y, r.Max.X, corner.Max.Y)
	below := image.Rect(r.Min.X, corner.Max.Y, r.Max.X, r.Max.Y)
	for _, part := range []image.Rectangle{right, below} {
		if !part.Empty() {
			parts = append(parts, part)
		}
	}
	return parts
}

// tellGrowth reports what sticks out when nothing else accounts for a change of size.
func (l *Layout) tellGrowth(before, after image.Rectangle) {
	if !l.displaced() {
		corner := byCorner(before, after)
		l.Removed, l.Added = corner.Removed, corner.Added
	}
}

func (l Layout) displaced() bool {
	for _, p := range l.Pairs {
		if p.Moved {
			return true
		}
	}
	return len(l.Added)+len(l.Removed) > 0
}

func (l Layout) drifts() bool {
	for _, p := range l.Pairs {
		if p.Before != p.After {
			return true
		}
	}
	return false
}

func (l Layout) reversed() Layout {
	for i, p := range l.Pairs {
		l.Pairs[i] = Pair{Before: p.After, After: p.Before, Moved: p.Moved}
	}
	return Layout{Pairs: l.Pairs, Removed: l.Added, Added: l.Removed}
}

// joinPairs makes one of any two pairs that go the same way and together form a rectangle.
func joinPairs(pairs []Pair) []Pair {
	return joinAll(pairs, func(p, q Pair) (Pair, bool) {
		both := Pair{Before: p.Before.Union(q.Before), After: p.After.Union(q.After), Moved: p.Moved}
		sameWay := p.Moved == q.Moved && p.After.Min.Sub(p.Before.Min) == q.After.Min.Sub(q.Before.Min)
		return both, sameWay && area(both.Before) == area(p.Before)+area(q.Before)
	})
}
