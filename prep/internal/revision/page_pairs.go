package revision

import (
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// A line that several pages have in one place may be a header, or the amount on each of a batch of payslips. So it is
// left out only where flowing text leaves no page to compare it with.

// pagesThatStartAlike pairs those whose first shared word is the same. The pages are whole if all that share
// words do.
func (r *Revision) pagesThatStartAlike() (pairs [][2]int, areWhole bool) {
	var starts [2]map[int]int
	for side, words := range r.Words {
		starts[side] = map[int]int{}
		for i, w := range slices.Backward(words) {
			if w.Role == Running && w.Partner != None {
				starts[side][w.Page] = i
			}
		}
	}
	for i, w := range r.Words[0] {
		if start, has := starts[0][w.Page]; !has || start != i {
			continue
		}
		if page := r.Words[1][w.Partner].Page; starts[1][page] == w.Partner {
			pairs = append(pairs, [2]int{w.Page, page})
		}
	}
	return pairs, len(pairs) == max(len(starts[0]), len(starts[1]))
}

// compareRepeatedLines adds an edit for those that one page of a pair has and the other lacks.
func (r *Revision) compareRepeatedLines(pairs [][2]int) {
	var onPage [2]map[int][]int
	for side, words := range r.Words {
		onPage[side] = map[int][]int{}
		for i, w := range words {
			onPage[side][w.Page] = append(onPage[side][w.Page], i)
		}
	}
	for _, pages := range pairs {
		g := gap{pages: pages}
		for side, page := range pages {
			other := r.keyOf(1-side, onPage[1-side][pages[1-side]])
			g.words[side] = r.repeatedAndLacking(side, onPage[side][page], other)
		}
		if len(g.words[0])+len(g.words[1]) > 0 {
			r.Edits = append(r.Edits, r.edit(g, false))
		}
	}
}

// repeatedAndLacking picks the repeated lines among some words that another page's keys do not spell.
func (r *Revision) repeatedAndLacking(side int, words []int, other string) (lacking []int) {
	isLacking := func(piece string) bool { return !strings.Contains(" "+other, piece) }
	numbers := strings.NewReplacer(block.AnyPageNumber, "\n", block.AnyPageCount, "\n")
	for len(words) > 0 {
		first, end := r.Words[side][words[0]], 1
		for end < len(words) && r.Words[side][words[end]].run == first.run {
			end++
		}
		pieces := strings.Split(numbers.Replace(" "+r.keyOf(side, words[:end])), "\n")
		if first.isRepeated && !first.Edited && slices.ContainsFunc(pieces, isLacking) {
			lacking = append(lacking, words[:end]...)
		}
		words = words[end:]
	}
	return lacking
}

// isInferred holds for pages that have their headers among their other words, as those of a PDF do.
func isInferred(pages []block.Page) bool {
	return slices.ContainsFunc(pages, func(p block.Page) bool {
		return slices.ContainsFunc(p.Blocks, func(b block.Block) bool { return len(block.Lines(b.Words)) > 0 })
	})
}

// isReprinted holds for pages whose print repeats a header or a footer that they have only once.
func isReprinted(pages []block.Page) bool {
	return slices.ContainsFunc(pages, func(p block.Page) bool { return len(p.Reprinted) > 0 })
}
