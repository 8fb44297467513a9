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
	for i := range gaps {
		for side, words := range gaps[i].words {
			gaps[i].words[side] = slices.DeleteFunc(slices.Clone(words), func(word int) bool {
				return excused[side][word] || r.Words[side][word].Role == Repeated
			})
		}
	}
	return slices.DeleteFunc(gaps, func(g gap) bool { return len(g.words[0])+len(g.words[1]) == 0 })
}

// repeatedHeading is how many of some words start their page, and stand as whole cells on the page before it too.
func (r *Revision) repeatedHeading(side int, words []int) (longest int) {
	const mostWords = 24
	all := r.Words[side]
	first := all[words[0]]
	for i := words[0] - 1; first.startsPage && i >= 0 && all[i].Page >= first.Page-1; i-- {
		for n := 0; n < min(len(words), mostWords) && i+n < words[0] && all[i+n].key == all[words[n]].key; n++ {
			if all[i].InTable && all[i+n].EndsLine && all[i+n].run != all[i].run {
				longest = max(longest, n+1)
			}
		}
	}
	return longest
}
