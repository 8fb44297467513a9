package revision

import (
	"slices"
	"strings"
)

// slide moves a gap that only one side has along the like words beside it, to where its ends cut least. So a page, a
// row or a sentence that starts or ends like its neighbour comes or goes in one piece.
func (r *Revision) slide(g *gap, streams [2][]int) {
	side := slices.IndexFunc(g.words[:], func(words []int) bool { return len(words) > 0 })
	if side < 0 || len(g.words[1-side]) > 0 {
		return
	}
	all, stream, length := r.Words[side], streams[side], len(g.words[side])
	start, _ := slices.BinarySearch(stream, g.words[side][0])
	// Each step gives up the word at one end, and takes in the one past the other.
	ends := func(at, step int) (given, taken int) {
		if step > 0 {
			return at, at + length
		}
		return at + length - 1, at - 1
	}
	score := func(at int) int { return breakBefore(all, stream, at) + breakBefore(all, stream, at+length) }
	best, way := start, 0
	for _, step := range []int{-1, 1} {
		for at := start; ; at += step {
			if score(at) > score(best) {
				best, way = at, step
			}
			given, taken := ends(at, step)
			if taken < 0 || taken >= len(stream) || !all[stream[taken]].canYieldTo(all[stream[given]]) {
				break
			}
		}
	}
	for at := start; at != best; at += way {
		given, taken := ends(at, way)
		partner := all[stream[taken]].Partner
		all[stream[taken]].Partner, all[stream[given]].Partner = None, partner
		r.Words[1-side][partner].Partner = stream[given]
	}
	g.words[side] = stream[best : best+length]
}

func (w Word) canYieldTo(other Word) bool {
	return w.Partner != None && w.key == other.key && w.group == other.group
}

// breakBefore weighs the ends that lie before a place in a stream: a page's, a row's, a paragraph's and a sentence's.
func breakBefore(all []Word, stream []int, at int) (weight int) {
	if at == 0 || at == len(stream) {
		return 4
	}
	last, next := all[stream[at-1]], all[stream[at]]
	endsRun := last.run != next.run
	endsRow := endsRun && (last.Table != next.Table || next.column <= last.column)
	endsSentence := endsRun || strings.HasSuffix(last.key, ".")
	for _, ends := range []bool{last.Page != next.Page, endsRow, endsRun, endsSentence} {
		if ends {
			weight++
		}
	}
	return weight
}
