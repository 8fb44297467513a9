package align

import (
	"context"
	"image"
	"slices"
)

// matcher pairs the tokens of a source with those of its print.
type matcher struct {
	source, print side
	isNote        []bool // for each token of the source
}

func (m *matcher) join(source, printed int) {
	m.source.tokens[source].match, m.print.tokens[printed].match = printed, source
}

// matchInOrder finds the running text.
func (m *matcher) matchInOrder(ctx context.Context) {
	var running []int
	var a, b []rune
	for i, t := range m.source.tokens {
		if !m.isNote[i] {
			running, a = append(running, i), append(a, t.id)
		}
	}
	for _, t := range m.print.tokens {
		b = append(b, t.id)
	}
	common(ctx, a, b, func(p pair) { m.join(running[p.a], p.b) })
}

// matchMoved finds what is printed out of its order, such as a footnote, a text box or the lines of a table's cells.
// Of the printed tokens that are left near its place, it takes those that fit for longest.
func (m *matcher) matchMoved(ctx context.Context) {
	if len(m.print.tokens) == 0 {
		return
	}
	left := map[rune][]int{}
	for i, t := range m.print.tokens {
		if t.match == none {
			left[t.id] = append(left[t.id], i)
		}
		if t.match == none && t.isNumber && m.print.words[t.first].inNote {
			left[anyNumber] = append(left[anyNumber], i)
		}
	}
	expected := 0
	for i := 0; i < len(m.source.tokens) && ctx.Err() == nil; i++ {
		t := &m.source.tokens[i]
		if t.match == none {
			at, length := m.bestFit(i, expected, left[t.id])
			for n := range length {
				m.join(i+n, at+n)
			}
		}
		if t.match != none && !m.isNote[i] {
			expected = t.match
		}
	}
}

func (m *matcher) bestFit(i, expected int, candidates []int) (at, length int) {
	const reach = 32 // candidates on either side
	distance := func(to int) int { return max(to-expected, expected-to) }
	nearest, _ := slices.BinarySearch(candidates, expected)
	for _, c := range candidates[max(nearest-reach, 0):min(nearest+reach, len(candidates))] {
		n := m.fit(i, c)
		isBetter := n > length || n == length && distance(c) < distance(at)
		if n > 0 && isBetter && m.isLikely(i, n, m.print.page(c)-m.print.page(expected)) {
			at, length = c, n
		}
	}
	return at, length
}

// fit counts the tokens of one paragraph or cell that are alike and unmatched on both sides.
func (m *matcher) fit(source, printed int) (n int) {
	a, b := m.source.tokens[source:], m.print.tokens[printed:]
	for n < min(len(a), len(b)) && a[n].fits(b[n]) && a[n].match == none && b[n].match == none &&
		(n == 0 || !m.source.startsRun(source+n)) {
		n++
	}
	return n
}

// isLikely judges a fit by its length, and by how many pages it lies from where it is expected.
func (m *matcher) isLikely(i, length, pagesAway int) bool {
	isSure := length >= phraseTokens || m.source.startsRun(i) && m.source.startsRun(i+length)
	if isSure && (m.isNote[i] || max(pagesAway, -pagesAway) <= 1) {
		return true
	}
	return pagesAway == 0 && m.source.startsWord(i) && m.source.startsWord(i+length)
}

// printedInstead finds the few tokens that stand where those of the source from start up to end should, such as ###,
// a date in another form, or a word that is cut short.
func (m *matcher) printedInstead(start, end int) (first, last int, ok bool) {
	const most = 24
	last = len(m.print.tokens) - 1
	if start > 0 {
		first = m.source.tokens[start-1].match + 1
	}
	if end < len(m.source.tokens) {
		last = m.source.tokens[end].match - 1
	}
	isMatched := func(t token) bool { return t.match != none }
	return first, last, first <= last && max(last-first, end-start) <= most && !m.isNote[start] &&
		m.print.page(first) == m.print.page(last) && !slices.ContainsFunc(m.print.tokens[first:last+1], isMatched)
}

// reprinted gives, for each page, the words left over in a print that a note has at the same height.
func (m *matcher) reprinted() map[int][]image.Rectangle {
	type spot struct {
		id  rune
		top int
	}
	top := func(printed int) int { return m.print.box(printed, printed).Min.Y }
	inNotes, boxes := map[spot]bool{}, map[int][]image.Rectangle{}
	for i, t := range m.source.tokens {
		if m.isNote[i] && t.match != none {
			inNotes[spot{t.id, top(t.match)}] = true
		}
	}
	for i, t := range m.print.tokens {
		if t.match != none || !inNotes[spot{t.id, top(i)}] && (!t.isNumber || !inNotes[spot{anyNumber, top(i)}]) {
			continue
		}
		box := m.print.box(i, i)
		if i > 0 && !m.print.startsRun(i) && top(i-1) == top(i) { // with the signs between, which have no token
			box = m.print.box(i-1, i)
		}
		boxes[m.print.page(i)] = append(boxes[m.print.page(i)], box)
	}
	return boxes
}
