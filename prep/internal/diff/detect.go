package diff

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// detect is the third stage. For each pair of the layout, it gives small boxes in the picture after that hold all which
// neither the noise nor the layout's moves account for. With no marks and no moves, the pictures are equivalent.
func (c *comparison) detect(ctx context.Context) (marks [][]image.Rectangle) {
	for _, pair := range c.layout.Pairs {
		marks = append(marks, inBands(ctx, pair.After, c.detector(pair).marks))
	}
	if c.noise.kind() == align.Compressed && c.nothingMoved() {
		if changed, ok := c.beyondRounding(ctx); ok {
			marks[0], c.onlyRounded = heldToRounding(marks[0], changed), true
		}
	}
	return marks
}

func (c *comparison) nothingMoved() bool {
	return len(c.layout.Pairs) == 1 && c.layout.Pairs[0].Before == c.layout.Pairs[0].After &&
		bounds(c.before) == bounds(c.after)
}

func inBands(
	ctx context.Context, part image.Rectangle, marks func(image.Rectangle) []image.Rectangle,
) []image.Rectangle {
	const height = 2 * blockSide
	bands := make([][]image.Rectangle, (part.Dy()+height-1)/height)
	raster.Bands(part.Dy(), height, func(top, bottom int) {
		if ctx.Err() == nil {
			bands[top/height] = marks(image.Rect(part.Min.X, part.Min.Y+top, part.Max.X, part.Min.Y+bottom))
		}
	})
	return slices.Concat(bands...)
}

// same reports whether a box of the picture after shows what it came from, maybe on another part of a gradient.
func (c *comparison) same(box image.Rectangle, by image.Point) bool {
	d := detector{comparison: c, noise: c.noise, by: by, moved: true, seen: box}
	d.threshold = int(c.rules.Threshold)
	if c.noise.kind() == align.Exact {
		d.threshold += gradientStep
	}
	if d.noise.reach > 1 {
		d.noise.shifts = shiftsUpTo(1)
	}
	return !box.Empty() && box.In(bounds(c.after)) && box.Sub(by).In(bounds(c.before)) && len(d.marks(box)) == 0
}

// A detector looks at one pair.
type detector struct {
	*comparison
	noise     noise
	threshold int
	by        image.Point // how far the pair went
	moved     bool

	seen  image.Rectangle // windows see no further, since what lies beyond does not correspond
	seams image.Rectangle // if anything moved, the pair's outline; else all that is seen

	// detours are the distances that a part of the pair may have gone, if anything in the layout moved.
	detours []image.Point
}

func (c *comparison) detector(pair align.Pair) detector {
	d := detector{
		comparison: c, noise: c.noise, threshold: int(c.rules.Threshold), by: distance(pair), moved: pair.Moved,
		seen: pair.After, seams: pair.After, detours: c.detours(pair),
	}
	if c.noise.kind() != align.Exact {
		// Ripples come from beyond the pair too, and a line that is gone may lie just between two that drift.
		d.seen = bounds(c.after).Intersect(bounds(c.before).Add(d.by))
	}
	if inner := d.seen.Inset(1); c.noise.offset && !inner.Empty() {
		d.seen = inner // an offset brings in what lies beyond the picture
	}
	apart := func(other align.Pair) bool { return longerAxis(distance(other).Sub(d.by)) > maxShift }
	if d.detours == nil && !slices.ContainsFunc(c.layout.Pairs, apart) {
		d.seams = d.seen
	}
	if isRounded(pair) && c.noise.reach == 0 {
		d.noise.shifts = []shift{{0, 1}, {0, -1}}
	}
	return d
}

func (d detector) marks(part image.Rectangle) (marks []image.Rectangle) {
	var p patches
	exact, threshold := d.noise.kind() == align.Exact, d.threshold
	for block := range squares(part, blockSide) {
		if d.alike(block, d.by, threshold+int(d.noise.floor())) {
			continue
		}
		if !exact || d.moved || d.detours != nil {
			p.load(d.comparison, d.seen, d.by, block.Min)
		}
		var fine []image.Rectangle // changes that fill too little of a window
		if !exact && !d.moved {
			fine = d.changedLines(&p)
		}
		if d.scaled && !d.moved {
			fine = append(fine, d.changedStrokes(&p)...)
		}
		for cell := range squares(block, cellSide) {
			window := windowAt(cell.Min.Sub(block.Min))
			isFine := slices.ContainsFunc(fine, cell.Sub(block.Min).Overlaps)
			if exact {
				cell = d.unequalPart(cell, d.by, threshold)
			} else if !isFine && d.isNoise(&p, window) || d.isCutOff(&p, cell, window) {
				continue
			}
			if !cell.Empty() && !d.followsFromMove(&p, cell, window) {
				marks = append(marks, cell)
			}
		}
	}
	return marks
}

// isCutOff reports whether too much of a window's partner is missing to judge it: at the seam of a move, or where the
// edge of the picture cuts through something that may have shifted.
func (d detector) isCutOff(p *patches, cell image.Rectangle, window int) bool {
	around := cell.Inset(-2 - d.noise.reach) // the window, its blur and its shift
	if d.seams.Empty() || around.In(d.seams) && around.In(d.seen) {
		return false
	}
	if !around.Intersect(d.seen).In(d.seams) || d.noise.reach > 0 && p.bothHaveEdge(window) {
		return true
	}
	// The tips of letters may show in one picture, and lie just below the other.
	above := cell.Inset(-1).Intersect(d.seen)
	above.Max.Y = d.seen.Max.Y - 2*maxShift
	return d.scaled && around.Max.Y > d.seen.Max.Y && d.seen.Dy() > blockSide && d.blank(above, d.by, rippleStep)
}

// unequalPart is the box around the pixels of a part that differ from those that they came from, and are not ignored.
func (c *comparison) unequalPart(part image.Rectangle, by image.Point, tolerance int) (box image.Rectangle) {
	if c.alike(part, by, tolerance) {
		return box
	}
	for dot := range squares(part, 1) {
		if !dot.In(box) && !c.alike(dot, by, tolerance) && !slices.ContainsFunc(c.rules.Ignore, dot.In) {
			box = box.Union(dot)
		}
	}
	return box
}
