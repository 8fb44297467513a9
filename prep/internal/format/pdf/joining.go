package pdf

import (
	"cmp"
	"slices"
)

const longestWord = 500 // glyphs; it bounds the work

// joinPieces puts together those that touch or overlap, wherever the file has stored them.
func joinPieces(pieces []run) []run {
	order := make([]*run, len(pieces))
	for i := range pieces {
		order[i] = &pieces[i]
	}
	slices.SortFunc(order, func(a, b *run) int {
		if a.angle != b.angle {
			return int(a.angle - b.angle)
		}
		return cmp.Or(cmp.Compare(a.across, b.across), a.index-b.index)
	})
	for len(order) > 0 {
		first, n := order[0], 1
		for n < len(order) && order[n].angle == first.angle &&
			order[n].across-first.across < sameLine*min(first.size, order[n].size) {
			n++
		}
		joinLine(order[:n])
		order = order[n:]
	}
	return slices.DeleteFunc(pieces, func(r run) bool { return r.glyphs == nil })
}

func joinLine(line []*run) {
	slices.SortStableFunc(line, func(a, b *run) int { return cmp.Compare(a.start, b.start) })
	var shown, hidden *run
	for _, r := range line {
		open := &shown
		if r.glyphs[0].hidden {
			open = &hidden
		}
		if *open == nil || !(*open).absorb(r) {
			*open = r
		}
	}
}

// absorb takes in a piece that starts no sooner than this one, if they are one word.
func (r *run) absorb(next *run) bool {
	size := min(r.size, next.size)
	gap := next.start - r.end
	switch first := &next.glyphs[0]; {
	case gap > touching*size, max(r.size, next.size) > 1.5*size, len(r.glyphs)+len(next.glyphs) > longestWord:
		return false
	case (first.start+first.end)/2 > r.end && (r.spaceAfter || r.gapAfter && next.index == r.index+1):
		return false
	}
	joined := r.glyphs
	for _, g := range next.glyphs {
		switch doubles, collides := overlap(&g, r.glyphs, size); {
		case doubles:
		case collides:
			return false
		default:
			joined = append(joined, g)
		}
	}
	if next.end > r.end {
		r.end, r.index, r.spaceAfter, r.gapAfter = next.end, next.index, next.spaceAfter, next.gapAfter
	}
	r.glyphs, next.glyphs = joined, nil
	return true
}

// overlap tells a letter that is drawn again, to look bold, from one that is printed over another.
func overlap(g *glyph, others []glyph, size float32) (doubles, collides bool) {
	for i := range others {
		other := &others[i]
		if other.code == g.code && abs(other.start-g.start) < samePlace*size {
			return true, false
		}
		shared := min(g.end, other.end) - max(g.start, other.start)
		if shared > 0.7*min(g.end-g.start, other.end-other.start) && !isAccent(g.code) && !isAccent(other.code) {
			collides = true
		}
	}
	return false, collides
}

// joinSpacedOut makes one word of single letters that stand evenly apart, where the file has no spaces.
func joinSpacedOut(runs []run) []run {
	const leastLetters = 3
	isLetter := func(r *run) bool {
		return len(r.glyphs) == 1 && isCased(r.glyphs[0].code)
	}
	for i := 0; i+1 < len(runs); i++ {
		first, n := &runs[i], 1
		for ; i+n < len(runs); n++ {
			last, next := &runs[i+n-1], &runs[i+n]
			gap, size := next.start-last.end, first.size
			if !isLetter(last) || !isLetter(next) || last.spaceAfter ||
				next.glyphs[0].hidden != first.glyphs[0].hidden ||
				abs(next.across-first.across) > samePlace*size || gap < 0 ||
				gap > columnGap*size ||
				abs(gap-(runs[i+1].start-first.end)) > 1.5*samePlace*size {
				break
			}
		}
		if n >= leastLetters {
			for j := i + 1; j < i+n; j++ {
				first.glyphs, runs[j].glyphs = append(first.glyphs, runs[j].glyphs...), nil
			}
			i += n - 1
		}
	}
	return slices.DeleteFunc(runs, func(r run) bool { return r.glyphs == nil })
}
