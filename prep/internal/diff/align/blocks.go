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

// gaps are those of both pictures.
type gaps struct{ before, after []gap }

func (g *gaps) note(r region, ax axis) {
	if !r.before.Empty() {
		g.before = append(g.before, gap{r.before, ax})
	}
	if !r.after.Empty() {
		g.after = append(g.after, gap{r.after, ax})
	}
}

// collectBlocks turns the gaps into the blocks that they hold. What seemed to pass the far edge is not reported,
// but may turn out to have wrapped round, as the last card of a row does.
func (s *search) collectBlocks() {
	removed := blocksIn(s.before, s.unpaired.before, s.noise)
	added := blocksIn(s.after, s.unpaired.after, s.noise)
	removed, added = s.pairAlike(removed, added)
	if len(added) > 0 {
		_, added = s.pairAlike(blocksIn(s.before, s.pushedOff.before, s.noise), added)
	}
	if len(removed) > 0 {
		removed, _ = s.pairAlike(removed, blocksIn(s.after, s.pushedOff.after, s.noise))
	}
	s.layout.Removed, s.layout.Added = joinAll(removed, stacked), joinAll(added, stacked)
}

// stacked joins two boxes that are no more than a line of text apart, one above the other.
func stacked(a, b image.Rectangle) (image.Rectangle, bool) {
	reach := image.Pt(0, 3*binWidth)
	return a.Union(b), image.Rectangle{Min: a.Min.Sub(reach), Max: a.Max.Add(reach)}.Overlaps(b)
}

func blocksIn(p raster.Plane, gaps []gap, noise Noise) (blocks []image.Rectangle) {
	for _, g := range gaps {
		blocks = append(blocks, blocksInGap(p, g, noise)...)
	}
	// Strips may have cut a block into pieces.
	return joinAll(blocks, func(a, b image.Rectangle) (image.Rectangle, bool) {
		return a.Union(b), a.Inset(-1).Overlaps(b)
	})
}

// blocksInGap returns the boxes around all in a gap that does not continue the line before it or the one after.
func blocksInGap(p raster.Plane, g gap, noise Noise) []image.Rectangle {
	if noise != Exact {
		const ripple = 6 // levels that compression leaves in the mean of a bin
		blocks, _ := standsOut(p, g, binWidth, ripple)
		return blocks
	}
	// On a flat background the faintest pixel counts. A gradient has faint steps all over, and is background too.
	const gradientStep = 2
	blocks, faint := standsOut(p, g, 1, gradientStep)
	if faint > 0 && faint < g.axis.other().length(g.Rectangle) {
		blocks, _ = standsOut(p, g, 1, 0)
	}
	return blocks
}

// standsOut walks through a gap, grain positions at a time, and returns the box around all that lies between two
// steps of more than tolerance. One step alone is where two backgrounds meet. In a gap of columns, each thing in a
// stack gets its own box, since it may have gone its own way. It also counts the smaller steps.
func standsOut(p raster.Plane, g gap, grain, tolerance int) (blocks []image.Rectangle, faint int) {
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
			part := ax.other().slice(ax.slice(g.Rectangle, between), positions)
			if last := len(blocks) - 1; last >= 0 && (ax == down || part.Min.Y-blocks[last].Max.Y < binWidth) {
				blocks[last] = blocks[last].Union(part)
			} else {
				blocks = append(blocks, part)
			}
		}
	}
	return blocks, faint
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
