package layout

import (
	"cmp"
	"slices"
)

// columnEdges finds the left edges of the columns: the valleys in the count of phrases that cover each place.
func columnEdges(lines []line) []float32 {
	type step struct {
		at     float32
		change int
	}
	var steps []step
	for _, l := range lines {
		if len(l.phrases) > 1 {
			for _, ph := range l.phrases {
				steps = append(steps, step{ph.Left, 1}, step{ph.Right, -1})
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.at, b.at), b.change-a.change) })
	const depth = 3 // a valley is this many times lower than the peaks beside it
	lefts := []float32{steps[0].at}
	cover, peak, valley, edge := 0, 0, 0, float32(0)
	for i, s := range steps[:len(steps)-1] {
		cover += s.change
		switch {
		case depth*valley <= peak && cover > valley && cover >= depth*valley && peak > 0:
			lefts, peak, valley = append(lefts, edge), cover, cover
		case cover > peak:
			peak, valley = cover, cover
		case cover <= valley:
			valley, edge = cover, max((s.at+steps[i+1].at)/2, steps[i+1].at-lines[0].size/2)
		}
	}
	if len(lefts) > mostColumns {
		return lefts
	}
	return withoutIdleEdges(lefts, lines)
}

// withoutIdleEdges joins neighbouring columns that no line uses both of, such as a heading's and its figures'.
func withoutIdleEdges(lefts []float32, lines []line) []float32 {
	nearest := make([]int, len(lefts)) // for each column, the nearest to its left that shares a line with it
	for i := range nearest {
		nearest[i] = -1
	}
	for _, l := range lines {
		for i := 1; i < len(l.phrases); i++ {
			if a, b := slot(lefts, l.phrases[i-1].centre().X), slot(lefts, l.phrases[i].centre().X); a < b {
				nearest[b] = max(nearest[b], a)
			}
		}
	}
	entries := make([]int, len(lefts))
	for _, l := range lines {
		for _, ph := range l.phrases {
			if isFigure(ph.tokens...) {
				entries[slot(lefts, ph.centre().X)]++
			}
		}
	}
	kept, start := []float32{lefts[0]}, 0
	for i := 1; i < len(lefts); i++ {
		// Debits and credits share no line either, on a page that does not repeat their headings.
		if nearest[i] >= start || i > 1 && entries[i] > 0 && entries[i-1] > 0 {
			kept, start = append(kept, lefts[i]), i
		}
	}
	return kept
}
