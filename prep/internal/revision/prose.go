package revision

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/align"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// gap is the words, by their indices, that stand between two which both texts have.
type gap struct {
	words [2][]int
	pages [2]int // where it is
	aside bool
}

// compareProse takes the running text and the asides apart, since flowing mixes them anew.
func (r *Revision) compareProse(ctx context.Context) {
	running := r.withoutPageEnds(r.gaps(ctx, false, r.wordsIn(Running, Structure)))
	r.addEdits(r.withoutStrayAsides(slices.Concat(running, r.gaps(ctx, true, r.wordsIn(Aside)))))
}

// addEdits makes one of each gap, or of two that have lost and gained the same words.
func (r *Revision) addEdits(gaps []gap) {
	removed := map[string][]int{}
	for i, g := range gaps {
		if len(g.words[1]) == 0 {
			key := r.keyOf(0, g.words[0])
			removed[key] = append(removed[key], i)
		}
	}
	moved, dropped := map[int]bool{}, map[int]bool{}
	for i, g := range gaps {
		key := r.keyOf(1, g.words[1])
		if len(g.words[0]) > 0 || len(removed[key]) == 0 {
			continue
		}
		from := removed[key][0]
		removed[key] = removed[key][1:]
		for n, word := range gaps[from].words[0] {
			r.link(word, g.words[1][n])
		}
		// One word may be a stray aside too, and footnotes flow past a footer. A comment has a place in the text.
		isFooter := g.aside && r.Words[1][g.words[1][0]].Mark == nil && r.Words[1][g.words[1][0]].group == 0
		dropped[i], dropped[from] = gaps[from].aside != g.aside || isFooter, true
		gaps[i].words[0], moved[i] = gaps[from].words[0], true
	}
	for i, g := range gaps {
		if !dropped[i] {
			r.Edits = append(r.Edits, r.edit(g, moved[i]))
		}
	}
}

func (r *Revision) keyOf(side int, words []int) string {
	var key strings.Builder
	for _, i := range words {
		key.WriteString(r.Words[side][i].key + " ")
	}
	return key.String()
}

func (r *Revision) wordsIn(roles ...Role) (stream [2][]int) {
	for side, words := range r.Words {
		for i, w := range words {
			if slices.Contains(roles, w.Role) && (!r.areDrawn || !w.isBarePicture()) {
				stream[side] = append(stream[side], i)
			}
		}
	}
	return stream
}

func (r *Revision) gaps(ctx context.Context, aside bool, stream [2][]int) (gaps []gap) {
	var keys [2][]string
	for side, words := range r.Words {
		for _, i := range stream[side] {
			keys[side] = append(keys[side], strconv.Itoa(words[i].group)+" "+words[i].key)
		}
	}
	var at, lastStart, lastEnd [2]int
	endGap := func(end [2]int) {
		start := at
		if at = [2]int{end[0] + 1, end[1] + 1}; start == end {
			return
		}
		between := func(start [2]int) [2][]int {
			return [2][]int{stream[0][start[0]:end[0]], stream[1][start[1]:end[1]]}
		}
		if r.differOnlyByBreaks(between(start)) {
			return
		}
		if len(gaps) > 0 && r.areOneEdit(gaps[len(gaps)-1].words, between(start), start[0]-lastEnd[0]) {
			start, gaps = lastStart, gaps[:len(gaps)-1]
		}
		g := gap{words: between(start), aside: aside}
		for side, all := range stream {
			if len(all) > 0 {
				g.pages[side] = r.Words[side][all[min(start[side], len(all)-1)]].Page
			}
		}
		gaps, lastStart, lastEnd = append(gaps, g), start, end
	}
	align.Common(ctx, keys[0], keys[1], func(before, after int) {
		r.link(stream[0][before], stream[1][after])
		endGap([2]int{before, after})
	})
	endGap([2]int{len(stream[0]), len(stream[1])})
	for i := range gaps {
		r.slide(&gaps[i], stream)
	}
	return gaps
}

// areOneEdit holds for two gaps in one paragraph that share fewer words between them than either has. Those are small
// words that a rewritten sentence has kept by chance.
func (r *Revision) areOneEdit(first, second [2][]int, shared int) bool {
	const mostShared = 3
	length := func(words [2][]int) int { return max(len(words[0]), len(words[1])) }
	for side, words := range r.Words {
		a, b := first[side], second[side]
		if len(a) > 0 && len(b) > 0 && words[a[len(a)-1]].run == words[b[0]].run {
			return shared <= min(length(first), length(second), mostShared)
		}
	}
	return false
}

// differOnlyByBreaks holds for words that a line's end has cut, with a hyphen or without.
func (r *Revision) differOnlyByBreaks(words [2][]int) bool {
	var sides [2]string
	for side := range sides {
		if len(words[side]) == 0 || len(words[side]) > 8 {
			return false
		}
		for _, i := range words[side] {
			w := r.Words[side][i]
			if markKey(w.Mark) != markKey(r.Words[0][words[0][0]].Mark) {
				return false
			}
			sides[side] += spelled(w.Text) + map[bool]string{false: " ", true: "\n"}[w.EndsLine]
		}
	}
	for a, b := strings.TrimSpace(sides[0]), strings.TrimSpace(sides[1]); a != b; {
		switch {
		case strings.HasPrefix(a, "-\n") && isHyphenInWord(b):
			a, b = a[2:], b[1:]
		case strings.HasPrefix(b, "-\n") && isHyphenInWord(a):
			a, b = a[1:], b[2:]
		case a != "" && b != "" && (a[0] == b[0] || a[0] <= ' ' && b[0] <= ' '):
			a, b = a[1:], b[1:]
		case breakAt(a) > 0:
			a = a[breakAt(a):]
		case breakAt(b) > 0:
			b = b[breakAt(b):]
		default:
			return false
		}
	}
	return true
}

func isHyphenInWord(rest string) bool { return len(rest) > 1 && rest[0] == '-' && rest[1] > ' ' }

// breakAt is the length of the line break that a text starts with. One before a digit may part two numbers.
func breakAt(s string) int {
	before, after, found := strings.Cut(s[:min(len(s), 3)], "\n")
	if !found || before != "" && before != "-" || after != "" && after[0] >= '0' && after[0] <= '9' {
		return 0
	}
	return len(before) + 1
}

func (r *Revision) edit(g gap, moved bool) Edit {
	e := Edit{Moved: moved, Numbering: true}
	for side, indices := range g.words {
		span := Span{Page: g.pages[side]}
		var words []block.Word
		for n, i := range indices {
			w := &r.Words[side][i]
			if n == 0 {
				span.Page = w.Page
			}
			if w.Page == span.Page {
				span.Box = span.Box.Union(w.Box)
			}
			w.Edited, e.Numbering = true, e.Numbering && w.Role == Structure
			words, e.IsMarked = append(words, w.Word), e.IsMarked || w.Mark != nil
			if w.EndsLine {
				words[n].Text += " "
			}
		}
		span.Text = text.Quote(words)
		e.Sides[side] = span
	}
	trimSharedPunctuation(&e.Sides[0].Text, &e.Sides[1].Text)
	return e
}

func trimSharedPunctuation(a, b *string) {
	for len(*a) > 1 && len(*b) > 1 && (*a)[len(*a)-1] == (*b)[len(*b)-1] && strings.TrimRight(*a, ".,;:") != *a {
		*a, *b = (*a)[:len(*a)-1], (*b)[:len(*b)-1]
	}
}
