package diff

import (
	"bytes"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// faint is the most that drawing a thing in another place does to any window of it, in an otherwise exact pair.
func faint(shifts []shift) *noise {
	return &noise{
		floor:  0.5,
		rates:  [4]residue{{0.06, 0.02}, {0.06, 0.02}, {0.06, 0.02}, {0.06, 0.02}},
		shifts: shifts,
	}
}

// alike reports whether each sample in a part of the picture after is close to the one that it came from.
func (c *comparison) alike(part image.Rectangle, moved image.Point, tolerance int) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		before := span(c.before, part.Min.X-moved.X, part.Max.X-moved.X, y-moved.Y)
		after := span(c.after, part.Min.X, part.Max.X, y)
		if !bytes.Equal(before, after) && !within(before, after, tolerance) {
			return false
		}
	}
	return true
}

// unequalWindows calls visit for the windows of a box that are not equal bit for bit, until it returns false.
func (c *comparison) unequalWindows(pair align.Pair, box image.Rectangle, visit func(*patches, int) bool) bool {
	var p patches
	for block := range squares(box, blockSide) {
		if c.alike(block, distance(pair), 0) {
			continue
		}
		p.load(c, pair, block.Min)
		for cell := range squares(block, windowStep) {
			if c.alike(cell, distance(pair), 0) {
				continue
			}
			if c.differsOnPlain(pair, cell) || !visit(&p, windowAround(cell, block)) {
				return false
			}
		}
	}
	return true
}

// differsOnPlain reports whether a pixel of a cell changed where one picture has no edge to blame it on.
func (c *comparison) differsOnPlain(pair align.Pair, cell image.Rectangle) bool {
	for dot := range squares(cell, 1) {
		if c.alike(dot, distance(pair), int(c.rules.Threshold)) || slices.ContainsFunc(c.rules.Ignore, dot.In) {
			continue
		}
		around := dot.Inset(-maxShift)
		if plain(c.after, around, 0) || plain(c.before, around.Sub(distance(pair)), 0) {
			return true
		}
	}
	return false
}

// holdsSpeck reports whether a small spot changed on a plain area. A long faint line does not count, since a shift
// opens such a seam between two boxes of one colour.
func (c *comparison) holdsSpeck(pair align.Pair, cell image.Rectangle) bool {
	if c.alike(cell, distance(pair), int(c.rules.Threshold)) || !c.differsOnPlain(pair, cell) {
		return false
	}
	around := cell.Inset(-windowStep)
	if !plain(c.after, around, 0) && !plain(c.before, around.Sub(distance(pair)), 0) {
		return false // the fringe of a shadow, say
	}
	for dot := range squares(around.Intersect(pair.After), 1) {
		if !dot.In(around.Inset(1)) && !c.alike(dot, distance(pair), 0) {
			return false
		}
	}
	return true
}

// smoothedAnew reports whether only the antialiasing in a box differs, as that of a curve does after a move.
func (c *comparison) smoothedAnew(pair align.Pair, box image.Rectangle) bool {
	still := faint(shiftsUpTo(0))
	return c.unequalWindows(pair, box, func(p *patches, window int) bool {
		explained, _ := still.explains(p, window, c.rules.Threshold)
		return explained
	})
}

// shiftedSlightly reports whether one shift of less than a pixel accounts for most of the difference in a box.
func (c *comparison) shiftedSlightly(pair align.Pair, box image.Rectangle) bool {
	slight := faint(shiftsUpTo(1))
	left := make([]float32, len(slight.shifts))
	explained := c.unequalWindows(pair, box, func(p *patches, window int) bool {
		for i, by := range slight.shifts {
			shape := p.residue(0, window, by).shape
			left[i] += shape * shape
		}
		explained, _ := slight.explains(p, window, 0)
		return explained
	})
	least := slices.Min(left)
	best := slight.shifts[slices.Index(left, least)]
	return explained && least < left[0]/4 && max(abs(best.x), abs(best.y)) < 1
}
