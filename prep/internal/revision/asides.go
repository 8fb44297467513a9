package revision

import "slices"

// withoutStrayAsides matches each aside that the other text lacks with the same words in its running text, and takes
// both out of the gaps. A line at a page's edge, or a picture, may be an aside in one print and not in the other.
func (r *Revision) withoutStrayAsides(gaps []gap) []gap {
	stray := [2]map[int]bool{{}, {}}
	for side, words := range r.Words {
		others, starts := r.Words[1-side], r.runningWordsByKey(1-side, gaps)
		for _, aside := range r.unmatchedAsides(side, gaps) {
			isSpelledAt := func(start int) bool {
				there := others[start:min(start+len(aside), len(others))]
				return slices.EqualFunc(aside, there, func(i int, other Word) bool {
					return other.Partner == None && other.Role != Aside && other.key == words[i].key
				})
			}
			likely := starts[words[aside[0]].key]
			at := slices.IndexFunc(likely, isSpelledAt)
			for n := 0; at >= 0 && n < len(aside); n++ {
				own, other := aside[n], likely[at]+n
				words[own].Partner, others[other].Partner = other, own
				stray[side][own], stray[1-side][other] = true, true
			}
		}
	}
	return withoutWords(gaps, func(side, word int) bool { return stray[side][word] })
}

func (r *Revision) runningWordsByKey(side int, gaps []gap) map[string][]int {
	found := map[string][]int{}
	for _, g := range gaps {
		for _, i := range g.words[side] {
			if w := r.Words[side][i]; w.Role != Aside {
				found[w.key] = append(found[w.key], i)
			}
		}
	}
	return found
}

// unmatchedAsides gives the words of each that lies in a gap as a whole. A single word may be in an edit by chance, so
// it counts only if it is all that the other gap holds.
func (r *Revision) unmatchedAsides(side int, gaps []gap) (asides [][]int) {
	all := r.Words[side]
	for _, g := range gaps {
		for words := g.words[side]; len(words) > 0; {
			first, count := words[0], 1
			for count < len(words) && all[words[count]].run == all[first].run {
				count++
			}
			isWhole := (first == 0 || all[first-1].run != all[first].run) &&
				(first+count == len(all) || all[first+count].run != all[first].run)
			if all[first].Role == Aside && isWhole && (count > 1 || all[first].Mark != nil) {
				asides = append(asides, words[:count])
			}
			words = words[count:]
		}
	}
	return asides
}

// withoutWords also drops the gaps that are left empty.
func withoutWords(gaps []gap, goes func(side, word int) bool) []gap {
	for i := range gaps {
		for side, words := range gaps[i].words {
			gaps[i].words[side] = slices.DeleteFunc(slices.Clone(words), func(i int) bool { return goes(side, i) })
		}
	}
	return slices.DeleteFunc(gaps, func(g gap) bool { return len(g.words[0])+len(g.words[1]) == 0 })
}
