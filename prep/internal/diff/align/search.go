package align

import (
	"bytes"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

const (
	// These bound the search. Whatever is left when one is reached stays paired as it lies.
	passes    = 8 // over all pixels
	mostDepth = 6
	mostPairs = 512
)

// A search builds the layout of two pictures, region by region.
type search struct {
	ctx           context.Context
	before, after raster.Plane
	noise         Noise
	budget        int // pixels that may still be read

	layout    Layout
	unpaired  gaps
	pushedOff gaps // or pulled in, at the far edge

	movedAgreed, movedInk int // of all displaced runs: how well the same content matches in this pair
}

// views returns both sides of r, with lines of the same length.
func (s *search) views(r region, ax axis) (before, after view) {
	before, after = newView(s.before, r.before, ax), newView(s.after, r.after, ax)
	before.positions = r.shared(ax.other())
	after.positions = before.positions
	return before, after
}

func (s *search) profiles(r region, ax axis) profiles {
	s.budget -= r.pixels()
	before, after := s.views(r, ax)
	return profiles{newProfile(before, s.noise), newProfile(after, s.noise), s.noise}
}

func (s *search) exhausted() bool {
	return s.budget <= 0 || len(s.layout.Pairs) > mostPairs || s.ctx.Err() != nil
}

// solve accounts for every pixel of r, starting with shifts along ax.
func (s *search) solve(r region, ax axis, depth int) {
	if depth > mostDepth || r.narrow() || s.exhausted() {
		s.keep(r, ax)
		return
	}
	p := s.profiles(r, ax)
	main := p.bestPath(p.offsets())
	if ax == down && p.foreign(main) && s.unrelated(r) {
		s.keep(r, ax)
		return
	}
	if !p.believable(main, span{0, p.before.width}) {
		main = p.still()
	}
	other, ok := p.findStrip(main)
	if ok && p.fitsBetter(other.path, main) {
		main = other.path
		other, ok = p.findStrip(main)
	}
	if ok && s.solveStrips(r, ax, p, main, other, depth) {
		return
	}
	if ax == sideways && p.splitsThing(main) || r.crossed && !main.leaves(creep*s.noise.slack()) {
		main = p.still()
	}
	if ax == down {
		main = p.withoutTornEdges(main)
		before, after := s.views(r, ax)
		settleGaps(main, before, after)
	}
	s.follow(r, ax, p, main, depth)
}

// unrelated reports whether r is the whole of both pictures, and no sideways shift makes them alike.
func (s *search) unrelated(r region) bool {
	if r.before != bounds(s.before) || r.after != bounds(s.after) {
		return false
	}
	p := s.profiles(r, sideways)
	return p.foreign(p.bestPath(p.offsets()))
}

// solveStrips cuts r at the sides of a strip and solves the parts, unless the strip only differs by noise.
func (s *search) solveStrips(r region, ax axis, p profiles, main path, other strip, depth int) bool {
	linesBefore, linesAfter := p.parting(main, other.path)
	if linesBefore.length() == 0 {
		return false
	}
	if ax == down {
		linesBefore, linesAfter = p.stripLines(main, other)
	} else { // A page has a footer that spans its columns, but nothing of the kind on its right.
		linesBefore.to, linesAfter.to = p.before.lines(), p.after.lines()
	}
	before, after := s.views(r, ax)
	d := divide{before, after, other.path.byLine(before.lines), main.byLine(before.lines)}
	from, to := d.border(other.cells.from*cellWidth, -1), d.border(other.cells.to*cellWidth, 1)
	if from >= to || to-from == before.positions {
		return false
	}

	across := ax.other()
	parted := r.slice(ax, linesBefore, linesAfter)
	parted.moved = r.moved || abs(linesAfter.from-linesBefore.from) > s.noise.slack()
	head := r.slice(ax, span{0, linesBefore.from}, span{0, linesAfter.from})
	s.follow(head, ax, p, main.upTo(linesBefore.from), depth)
	s.solve(parted.slice(across, span{0, from}, span{0, from}), ax, depth+1)
	s.solve(parted.slice(across, span{from, to}, span{from, to}), ax, depth+1)
	s.solve(parted.slice(across, span{to, across.length(r.before)}, span{to, across.length(r.after)}), ax, depth+1)
	tail := r.slice(ax, span{linesBefore.to, p.before.lines()}, span{linesAfter.to, p.after.lines()})
	tail.moved = r.moved || abs(linesAfter.to-linesBefore.to) > s.noise.slack()
	s.solve(tail, ax, depth+1)
	return true
}

// follow pairs the runs of a path, and notes the gaps between them.
func (s *search) follow(r region, ax axis, p profiles, runs path, depth int) {
	var (
		last   run
		jumped bool
	)
	if end := len(runs) - 1; ax == sideways && end >= 0 && runs[end].offset != 0 && s.pastViewport(r, ax) {
		runs[end].to -= p.farMargin(runs[end])
	}
	for _, this := range runs {
		// Noise lets an offset creep. Only a jump is a move.
		jumped = jumped || abs(this.offset-last.offset) > s.noise.slack()
		s.leaveOut(r.slice(ax, span{last.to, this.from}, span{last.after().to, this.after().from}), ax)
		if this.offset != 0 {
			agreed, ink := p.fit(this)
			s.movedAgreed += agreed
			s.movedInk += ink
		}
		part := r.slice(ax, this.span, this.after())
		part.moved = r.moved || jumped
		part.crossed = true
		switch {
		case r.crossed && this.offset == 0:
			s.keep(part, ax.other())
		case ax.other().length(part.before) != ax.other().length(part.after):
			s.solve(part, ax.other(), depth+1)
		default:
			s.solveMisfits(part, ax, p, this, depth+1)
		}
		last = this
	}
	rest := r.slice(ax, span{last.to, ax.length(r.before)}, span{last.after().to, ax.length(r.after)})
	if last.offset != 0 && s.pastViewport(r, ax) {
		s.pushedOff.note(rest, ax)
	} else {
		s.leaveOut(rest, ax)
	}
}

// pastViewport reports whether r reaches the far edge of pictures that did not grow with their content.
func (s *search) pastViewport(r region, ax axis) bool {
	return s.atFarEdge(r, ax) && abs(ax.length(bounds(s.before))-ax.length(bounds(s.after))) <= s.noise.slack()
}

func (s *search) atFarEdge(r region, ax axis) bool {
	before := image.Rectangle{Min: r.before.Max, Max: bounds(s.before).Max}
	after := image.Rectangle{Min: r.after.Max, Max: bounds(s.after).Max}
	return max(ax.length(before), ax.length(after)) <= s.noise.slack()
}

// solveOnly solves some stretches of lines of r, and pairs the others. Both sides have one size.
func (s *search) solveOnly(r region, ax axis, stretches []span, solve func(part region, lines span)) {
	done := 0
	for _, lines := range stretches {
		s.keep(r.slice(ax, span{done, lines.from}, span{done, lines.from}), ax)
		solve(r.slice(ax, lines, lines), lines)
		done = lines.to
	}
	rest := span{done, ax.length(r.before)}
	s.keep(r.slice(ax, rest, rest), ax)
}

// solveMisfits seeks a shift along the other axis for the lines of a run that fit badly: first with all up to the
// next gutters, as for a row of cards, and then alone, as for a label that moved inside a card.
func (s *search) solveMisfits(r region, ax axis, p profiles, this run, depth int) {
	misfits := p.misfits(this)
	wide := toGutters(stretches(misfits, surroundings), p.before.busy[this.from:this.to])
	s.solveOnly(r, ax, wide, func(part region, lines span) {
		layout, unpaired, pushedOff := s.layout, s.unpaired, s.pushedOff
		s.solve(part, ax.other(), depth)
		distance := part.after.Min.Sub(part.before.Min)
		shifted := slices.ContainsFunc(s.layout.Pairs[len(layout.Pairs):], func(pair Pair) bool {
			return pair.After.Min.Sub(pair.Before.Min) != distance
		})
		tight := stretches(misfits[lines.from:lines.to], binWidth)
		// One line of things that moves with its card's border tears the corners off the card.
		if shifted && (len(tight) > 1 || !s.lostSince(unpaired)) {
			return
		}
		s.layout, s.unpaired, s.pushedOff = layout, unpaired, pushedOff
		s.solveOnly(part, ax, tight, func(part region, _ span) { s.solve(part, ax.other(), depth) })
	})
}

// lostSince reports whether any gap that is not among the earlier ones holds something.
func (s *search) lostSince(earlier gaps) bool {
	removed := blocksIn(s.before, s.unpaired.before[len(earlier.before):], s.noise)
	added := blocksIn(s.after, s.unpaired.after[len(earlier.after):], s.noise)
	return len(removed)+len(added) > 0
}

// solveDiffering solves the columns of r in which any pixel differs, with room beside them. Both sides of r are
// the same rows of the pictures, whole.
func (s *search) solveDiffering(r region, _ span) {
	columns := span{from: r.before.Dx()}
	for y := r.before.Min.Y; y < r.before.Max.Y; y++ {
		a, b := s.before.Row(y), s.after.Row(y)
		for x := 0; x < r.before.Dx(); x += cellWidth {
			from, to := x*s.before.Channels, min(x+cellWidth, r.before.Dx())*s.before.Channels
			if !bytes.Equal(a[from:to], b[from:to]) {
				columns = span{min(columns.from, x), max(columns.to, x+cellWidth)}
			}
		}
	}
	const room = 4 * cellWidth // a card's width
	columns = span{max(columns.from-room, 0), min(columns.to+room, r.before.Dx())}
	s.solveOnly(r, sideways, []span{columns}, func(part region, _ span) { s.solve(part, down, 0) })
}

// keep pairs the two sides of r by their corners.
func (s *search) keep(r region, ax axis) {
	size := image.Pt(r.shared(sideways), r.shared(down))
	if size.X == 0 || size.Y == 0 {
		s.leaveOut(r, ax)
		return
	}
	pair := Pair{
		Before: image.Rectangle{Min: r.before.Min, Max: r.before.Min.Add(size)},
		After:  image.Rectangle{Min: r.after.Min, Max: r.after.Min.Add(size)},
	}
	distance := pair.After.Min.Sub(pair.Before.Min)
	pair.Moved = r.moved && max(abs(distance.X), abs(distance.Y)) > s.noise.slack()
	s.layout.Pairs = append(s.layout.Pairs, pair)
	s.leaveOut(r.slice(down, span{size.Y, r.before.Dy()}, span{size.Y, r.after.Dy()}), down)
	top := r.slice(down, span{0, size.Y}, span{0, size.Y})
	s.leaveOut(top.slice(sideways, span{size.X, r.before.Dx()}, span{size.X, r.after.Dx()}), sideways)
}

// leaveOut notes that nothing in r has a partner.
func (s *search) leaveOut(r region, ax axis) {
	// Scaling rounds a picture's size, and smears its last line.
	rounding := max(ax.length(r.before), ax.length(r.after)) <= s.noise.slack()
	if !rounding || !s.atFarEdge(r, ax) {
		s.unpaired.note(r, ax)
	}
}
