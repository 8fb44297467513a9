package align

import (
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// A gap is lines of one picture that have no partner.
type gap struct {
	image.Rectangle
	axis axis
}

// collectBlocks turns the gaps into the blocks that they hold.
func (s *search) collectBlocks() {
	s.layout.Removed = blocksIn(s.before, s.removed, s.noisy)
	s.layout.Added = blocksIn(s.after, s.added, s.noisy)
	s.removed, s.added = nil, nil
}

func blocksIn(p raster.Plane, gaps []gap, noisy bool) (blocks []image.Rectangle) {
	for _, g := range gaps {
		if block := blockIn(p, g, noisy); !block.Empty() {
			blocks = append(blocks, block)
		}
	}
	// Strips may have cut a block into pieces.
	return joinAll(blocks, func(a, b image.Rectangle) (image.Rectangle, bool) {
		return a.Union(b), a.Inset(-1).Overlaps(b)
	})
}

// blockIn returns the box around all in a gap that does not continue the line before it or the one after.
func blockIn(p raster.Plane, g gap, noisy bool) image.Rectangle {
	if noisy {
		const ripple = 6 // levels that compression leaves in the mean of a bin
		block, _ := standsOut(p, g, binWidth, ripple)
		return block
	}
	// On a flat ground the faintest pixel counts. A gradient has faint steps all over, and is ground too.
	const gradientStep = 2
	block, faint := standsOut(p, g, 1, gradientStep)
	if faint > 0 && faint < g.axis.other().length(g.Rectangle) {
		block, _ = standsOut(p, g, 1, 0)
	}
	return block
}

// standsOut walks through a gap, grain positions at a time, and returns the box around all that lies between two
// steps of more than tolerance. One step alone is where two grounds meet. It also counts the smaller steps.
func standsOut(p raster.Plane, g gap, grain, tolerance int) (block image.Rectangle, faint int) {
	ax, lines := g.axis, g.axis.length(g.Rectangle)
	wider := ax.slice(g.Rectangle, span{-1, lines + 1}).Intersect(bounds(p))
	lead := ax.length(image.Rectangle{Min: wider.Min, Max: g.Min})
	v := newView(p, wider, ax)

	// A step's number is that of the gap's line that follows it. The picture's edge counts as one.
	steps := slices.Repeat([]span{{from: lines, to: 0}}, (v.positions+grain-1)/grain)
	for line := 0; line <= lines; line++ {
		atEdge := line+lead == 0 || line+lead == v.lines
		for i := range steps {
			size := 0
			if !atEdge {
				size = v.step(line+lead, span{i * grain, min((i+1)*grain, v.positions)})
			}
			if atEdge || size > tolerance*grain {
				steps[i] = span{min(steps[i].from, line), line}
			} else if size > 0 {
				faint++
			}
		}
	}
	for i, between := range steps {
		if between.length() > 0 {
			positions := span{i * grain, min((i+1)*grain, v.positions)}
			block = block.Union(ax.other().slice(ax.slice(g.Rectangle, between), positions))
		}
	}
	return block, faint
}

// step is the greatest difference in any channel between the sums of some positions in a line and the one before.
func (v view) step(line int, positions span) int {
	var red, green, blue int
	for position := positions.from; position < positions.to; position++ {
		a, b := v.at(line-1, position), v.at(line, position)
		red += int(b[0]) - int(a[0])
		green += int(b[1]) - int(a[1])
		blue += int(b[2]) - int(a[2])
	}
	return max(abs(red), abs(green), abs(blue))
}

// pairSwappedBlocks pairs each removed block with an added one that looks the same. A path keeps the order of
// the lines, so it sees a block that overtook others as gone from one place and new in another.
func (s *search) pairSwappedBlocks() {
	s.layout.Removed = slices.DeleteFunc(s.layout.Removed, func(removed image.Rectangle) bool {
		for i, added := range s.layout.Added {
			if pair, ok := s.sameBlock(removed, added); ok {
				s.layout.Pairs = append(s.layout.Pairs, pair)
				s.layout.Added = slices.Delete(s.layout.Added, i, i+1)
				return true
			}
		}
		return false
	})
}

// sameBlock returns a pair that covers both blocks, if one is the other in a new place.
func (s *search) sameBlock(removed, added image.Rectangle) (Pair, bool) {
	for _, ax := range []axis{down, sideways} {
		across := ax.other()
		if abs(across.length(removed)-across.length(added)) > 2*binWidth*s.slack() || s.exhausted() {
			continue
		}
		r := region{
			before: ax.slice(removed, span{-2, ax.length(removed) + 2}).Intersect(bounds(s.before)),
			after:  ax.slice(added, span{-2, ax.length(added) + 2}).Intersect(bounds(s.after)),
		}
		p := s.profiles(r, ax)
		best, most := run{}, 0
		for _, offset := range p.offsets() {
			this := run{span{max(-offset, 0), min(p.before.lines(), p.after.lines()-offset)}, offset}
			if agreed, _ := p.fit(this); agreed > most {
				best, most = this, agreed
			}
		}
		// Two rows of one table are alike too, so all must agree but a tenth, or a quarter under noise.
		ink := sum(p.before.ink) + sum(p.after.ink)
		if most == 0 || ink-most > ink/10 && (!s.noisy || ink-most > ink/4) {
			continue
		}
		distance := ax.slice(r.after, best.after()).Min.Sub(ax.slice(r.before, best.span).Min)
		before := removed.Union(added.Sub(distance))
		if before.In(bounds(s.before)) && before.Add(distance).In(bounds(s.after)) {
			return Pair{Before: before, After: before.Add(distance), Moved: distance != image.Point{}}, true
		}
	}
	return Pair{}, false
}
