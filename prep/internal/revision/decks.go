package revision

import (
	"context"
	"slices"

	"viewimage/prep/internal/block"
)

func isPinned(b block.Block) bool {
	return b.Kind == block.Note && len(b.Words) > 0 && !slices.ContainsFunc(b.Words, func(w block.Word) bool {
		return !w.Mark.Has(block.SpeakerNotes) && !w.Mark.Has(block.Comment)
	})
}

// compareSlides finds what has gone from one slide to another, since nothing flows there.
func (r *Revision) compareSlides(ctx context.Context, pages [2][]block.Page) {
	var areDecks [2]bool
	for side := range pages {
		areDecks[side] = slices.ContainsFunc(pages[side], func(p block.Page) bool { return p.Slide })
	}
	if !areDecks[0] && !areDecks[1] {
		return
	}
	pairs := withPagesBetween(r.pagesThatShareMost(len(pages[1])), pages)
	if areDecks[0] && areDecks[1] {
		r.addMovesOutOf(pairs)
	}
	r.comparePinned(ctx, pairs, max(len(pages[0]), len(pages[1])))
}

// addMovesOutOf adds an edit for the words that have kept their order but not their page.
func (r *Revision) addMovesOutOf(pairs [][2]int) {
	var gaps []gap
	for i, w := range r.Words[1] {
		if w.Role != Running || w.Edited || w.Partner == None {
			continue
		}
		pages := [2]int{r.Words[0][w.Partner].Page, w.Page}
		if slices.Contains(pairs, pages) {
			continue
		}
		if len(gaps) == 0 || gaps[len(gaps)-1].pages != pages {
			gaps = append(gaps, gap{pages: pages})
		}
		last := &gaps[len(gaps)-1]
		last.words = [2][]int{append(last.words[0], w.Partner), append(last.words[1], i)}
	}
	for _, g := range gaps {
		r.Edits = append(r.Edits, r.edit(g, true))
	}
}

// comparePinned holds each slide's notes and comments against those of its partner.
func (r *Revision) comparePinned(ctx context.Context, pairs [][2]int, pages int) {
	onPage := [2]map[int][]int{{}, {}}
	for side, words := range r.wordsIn(Pinned) {
		for _, i := range words {
			page := r.Words[side][i].Page
			onPage[side][page] = append(onPage[side][page], i)
		}
	}
	var gaps []gap
	compare := func(pair [2]int) {
		for _, g := range r.gaps(ctx, true, [2][]int{onPage[0][pair[0]], onPage[1][pair[1]]}) {
			g.pages = pair
			gaps = append(gaps, g)
		}
		delete(onPage[0], pair[0])
		delete(onPage[1], pair[1])
	}
	for _, pair := range pairs {
		compare(pair)
	}
	for page := range pages {
		compare([2]int{page, None})
		compare([2]int{None, page})
	}
	r.addEdits(gaps)
}

// pagesThatShareMost pairs those that each have more of the other's running words than any other page has.
func (r *Revision) pagesThatShareMost(pagesAfter int) (pairs [][2]int) {
	shared, best := map[[2]int]int{}, [2]map[int][2]int{{}, {}}
	for _, w := range r.Words[0] {
		if w.Role != Running || w.Partner == None {
			continue
		}
		pair := [2]int{w.Page, r.Words[1][w.Partner].Page}
		shared[pair]++
		for side, page := range pair {
			if leader, has := best[side][page]; !has || shared[pair] > shared[leader] {
				best[side][page] = pair
			}
		}
	}
	for page := range pagesAfter {
		if pair, has := best[1][page]; has && best[0][pair[0]] == pair {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}
