package diff

import (
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// A thing that slides over a photo, a gradient or its neighbour leaves another background than it covers. Only its ink
// goes along, so that is followed pixel by pixel.

// withSlides tells as a move each change, and each two in a line, in which some ink slid. Where letters are drawn anew,
// that would let one digit pass for another.
func (c *comparison) withSlides(changes []Change) []Change {
	for i := 0; i < len(changes) && len(changes) <= fewChanges && c.noise.reach == 0; i++ {
		for j := i; j < len(changes) && changes[i].Kind != Moved; j++ {
			one, other := changes[i].Before.Union(changes[i].After), changes[j].Before.Union(changes[j].After)
			box := one.Union(other).Intersect(bounds(c.before)).Intersect(bounds(c.after))
			if changes[j].Kind == Moved || box.Dy() >= one.Dy()+other.Dy() || box.Dy() > 3*blockSide {
				continue
			}
			move, ok := c.slid(box)
			if ok && !c.isAligned(move) && c.differsOnlyIn(box, move.Before.Union(move.After), image.Point{}) {
				if changes[i] = move; j > i {
					changes = slices.Delete(changes, j, j+1)
				}
			}
		}
	}
	return changes
}

// isAligned reports whether a move is part of one in the layout. What was marked there has changed as well.
func (c *comparison) isAligned(move Change) bool {
	return slices.ContainsFunc(c.moves(), func(pair align.Pair) bool {
		return distance(pair) == distanceOf(move) && move.After.In(pair.After)
	})
}

// differsOnlyIn reports whether a box is unchanged round a part of it. A faint edge, as of a button that grew, leaves
// no trace.
func (c *comparison) differsOnlyIn(box, part image.Rectangle, by image.Point) bool {
	outside := func(mark image.Rectangle) bool { return !mark.Overlaps(part.Inset(-maxShift)) }
	d := detector{comparison: c, noise: c.noise, threshold: int(c.rules.Threshold), by: by, seen: box}
	return !slices.ContainsFunc(d.marks(box), outside)
}

// A trace is a pixel that ink left, or came to.
type trace struct {
	at     image.Point
	ink    rgb
	came   bool
	change float32
}

// slid reports whether all the ink that left some pixels of a box came to others, straight across or down.
func (c *comparison) slid(box image.Rectangle) (move Change, ok bool) {
	const furthest = 2 * blockSide
	traces, came := c.traces(box), 0
	box = image.Rectangle{}
	for _, t := range traces {
		if box = box.Union(image.Rectangle{Min: t.at, Max: t.at.Add(image.Pt(1, 1))}); t.came {
			came++
		}
	}
	if left := len(traces) - came; min(came, left) < max(cellSide, len(traces)/4) {
		return Change{}, false // the thing came, went, grew or shrank
	}
	least := float32(math.MaxFloat32)
	for length := 1; length <= furthest; length++ {
		for _, by := range []image.Point{{length, 0}, {-length, 0}, {0, length}, {0, -length}} {
			to := box.Intersect(box.Add(by))
			if to.Empty() {
				continue
			}
			if misfit, fits := c.follow(traces, box, by); fits && misfit < least {
				move, least, ok = Change{Kind: Moved, Before: to.Sub(by), After: to}, misfit, true
			}
		}
	}
	return move, ok
}

// traces are the pixels of a box that changed clearly. The ink is the colour that is further from the box's corners.
func (c *comparison) traces(box image.Rectangle) (traces []trace) {
	var ground rgb
	for _, at := range cornersAround(c.after, box) {
		ground = ground.plus(c.colourAt(c.after, at), 0.25)
	}
	for dot := range squares(box, 1) {
		was, is := c.colourAt(c.before, dot.Min), c.colourAt(c.after, dot.Min)
		t := trace{at: dot.Min, ink: was, came: is.distance(ground) > was.distance(ground), change: was.distance(is)}
		if t.came {
			t.ink = is
		}
		if t.change > 2.5*faint {
			traces = append(traces, t)
		}
	}
	return traces
}

// follow reports whether the ink of each trace is found at a distance, and whether that accounts for the ink around it.
// An edge blends with the background, but solid ink must keep its colour.
func (c *comparison) follow(traces []trace, box image.Rectangle, by image.Point) (misfit float32, fits bool) {
	strays, solid, ripple := min(len(traces)/16, cellSide), 0, 2*c.noise.ripple
	for _, t := range traces {
		own, other, step := c.before, c.after, by
		if t.came {
			own, other, step = c.after, c.before, by.Mul(-1)
		}
		ahead, behind, next := t.at.Add(step), t.at.Sub(step), t.at.Add(step.Div(longerAxis(step)))
		if !ahead.In(bounds(other)) {
			return 0, false
		}
		inked := func(p raster.Plane, at image.Point) bool { return t.ink.distance(c.colourAt(p, at)) < t.change/4 }
		isOwed := behind.In(box) && inked(own, behind) // that should have taken its place
		isTorn := !next.Sub(step).In(box) && inked(own, next) && inked(other, next)
		off := t.ink.distance(c.colourAt(other, ahead))
		if misfit += off; off > t.change/2+ripple || isOwed || isTorn {
			if strays--; strays < 0 {
				return 0, false
			}
		} else if off <= gradientStep+ripple {
			solid++
		}
	}
	return misfit, 4*solid >= len(traces)
}

// colourAt is the colour of a pixel. Compression smears hue, so that then counts for less.
func (c *comparison) colourAt(p raster.Plane, at image.Point) rgb {
	pixel := span(p, at.X, at.X+1, at.Y)
	colour := rgb{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])}
	if c.noise.ripple == 0 {
		return colour
	}
	luma, _, _ := lumaAndChroma(pixel)
	return colour.plus(rgb{luma, luma, luma}.plus(colour, -1), 0.75)
}
