package revision

import "slices"

// Where a page ends within a table, the print repeats the table's heading and reads the cut row in two halves. Neither
// is an edit.

// withoutPageEnds takes such words out of the gaps.
func (r *Revision) withoutPageEnds(gaps []gap) []gap {
	for i := range gaps {
		for side, words := range gaps[i].words {
			for at := range words {
				for _, word := range words[at:][:r.repeatedHeading(side, words[at:])] {
					r.Words[side][word].Role = Repeated
				}
			}
		}
	}
	type spot struct {
		key  string
		page int
	}
	unmatched := map[spot][]int{}
	for _, g := range gaps {
		for _, i := range g.words[0] {
			if w := r.Words[0][i]; w.Partner == None && w.Role == Running {
				unmatched[spot{w.key, w.Page}] = append(unmatched[spot{w.key, w.Page}], i)
			}
		}
	}
	excused := [2]map[int]bool{{}, {}}
	for _, g := range gaps {
		for _, i := range g.words[1] {
			w := r.Words[1][i]
			for page := g.pages[0] - 1; page <= g.pages[0]+1 && w.Partner == None && w.Role == Running; page++ {
				at := slices.IndexFunc(unmatched[spot{w.key, page}], func(other int) bool {
					return r.Words[0][other].Partner == None && w.inCutRow != r.Words[0][other].inCutRow
				})
				if at >= 0 {
					other := unmatched[spot{w.key, page}][at]
					r.link(other, i)
					excused[0][other], excused[1][i] = true, true
					break
				}
			}
		}
	}
	return withoutWords(gaps, func(side, word int) bool {
		return excused[side][word] || r.Words[side][word].Role == Repeated
	})
}

// repeatedHeading is how many of some words start their page or column, and stand shortly before too, as whole cells
// in either place. A few rows alone may not be known as a table.
func (r *Revision) repeatedHeading(side int, words []int) (longest int) {
	const mostWords = 24
	all := r.Words[side]
	first := all[words[0]]
	startsColumn := first.startsPage ||
		words[0] > 0 && !first.Box.Empty() && first.Box.Max.Y < all[words[0]-1].Box.Min.Y
	for i := words[0] - 1; startsColumn && i >= 0 && all[i].Page >= first.Page-1; i-- {
		for n := 0; n < min(len(words), mostWords) && i+n < words[0] && all[i+n].key == all[words[n]].key; n++ {
			if all[i].reachesCellEnd(all[i+n]) || first.reachesCellEnd(all[words[n]]) {
				longest = max(longest, n+1)
			}
		}
	}
	return longest
}

// reachesCellEnd reports whether a word is in a table, and a later one ends another cell.
func (w Word) reachesCellEnd(later Word) bool {
	return w.Table != 0 && later.EndsLine && later.run != w.run
}
