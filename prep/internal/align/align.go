// Package align finds where the words of a file stand in its print. The file says what the words are, and the print
// only where they are, so whatever the print adds, drops or reorders, no word is lost or doubled.
package align

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// Page gives a copy of a page whose words have the boxes that they have in its print. But for a sheet's, they are also
// hidden and struck as they are there, as far as it is trusted.
func Page(ctx context.Context, source, printed block.Page, trust Trust) (block.Page, error) {
	source.Blocks = block.Clone(source.Blocks)
	isSheet := slices.ContainsFunc(source.Blocks, func(b block.Block) bool {
		return len(b.Rows) > 0 && b.Rows[0].Number > 0
	})
	if isSheet {
		printed, trust = inLines(printed), noMarks
	}
	_, unsure, _ := locate(ctx, source.Blocks, []block.Page{printed}, trust)
	source.Unchecked = unsure[0] || source.Unchecked && (trust <= Partial || !isSettled(source, printed))
	return source, ctx.Err()
}

// Pages cuts a text anew into the pages of its print, of which there must be one, and gives its words their boxes.
// Otherwise it is like [Page].
func Pages(ctx context.Context, source, printed []block.Page, trust Trust) ([]block.Page, error) {
	var blocks []block.Block
	for _, page := range source {
		blocks = append(blocks, block.Clone(page.Blocks)...)
	}
	located, unsure, reprinted := locate(ctx, blocks, printed, trust)
	c := cutter{pages: make([]block.Page, len(printed)), located: located}
	for _, page := range source {
		first := c.page
		for _, b := range blocks[:len(page.Blocks)] {
			c.add(b)
		}
		blocks = blocks[len(page.Blocks):]
		c.pages[c.page].Unread = cmp.Or(c.pages[c.page].Unread, page.Unread)
		for i := first; page.Unchecked && i <= c.page; i++ {
			c.pages[i].Unchecked = true
		}
	}
	for i, page := range c.pages {
		c.pages[i].Unchecked = unsure[i] || page.Unchecked && (trust <= Partial || !isSettled(page, printed[i]))
		c.pages[i].Printed, c.pages[i].Reprinted = boxesOfText(printed[i]), reprinted[i]
		moveNotesOut(page.Blocks)
	}
	return c.pages, ctx.Err()
}

func boxesOfText(page block.Page) (boxes []image.Rectangle) {
	for _, w := range allWords(page) {
		if !w.Box.Empty() && !w.Mark.Has(block.Picture) {
			boxes = append(boxes, w.Box)
		}
	}
	return boxes
}

// inLines puts words in the order of a sheet's cells, where a reader of prose may have seen columns.
func inLines(page block.Page) block.Page {
	words := allWords(page)
	middle := func(w block.Word) int { return (w.Box.Min.Y + w.Box.Max.Y) / 2 }
	slices.SortStableFunc(words, func(a, b block.Word) int { return middle(a) - middle(b) })
	var lines block.Page
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n].Box.Min.Y < middle(words[0]) {
			n++
		}
		slices.SortStableFunc(words[:n], func(a, b block.Word) int { return a.Box.Min.X - b.Box.Min.X })
		for i := range words[:n] {
			lines.Blocks = append(lines.Blocks, block.Block{Words: words[i : i+1]})
		}
		words = words[n:]
	}
	return lines
}

// locate sets the boxes of the words in blocks, and returns those words in their order, with their pages. It also
// gives the results of [matcher.carryMarks] and [matcher.reprinted].
func locate(
	ctx context.Context, blocks []block.Block, printed []block.Page, trust Trust,
) (_ []word, unsure map[int]bool, reprinted map[int][]image.Rectangle) {
	var m matcher
	v := vocabulary{}
	itemOf := map[*block.Word]*block.Block{}
	for i, b := range blocks {
		if marker := markerOf(b); marker != nil {
			itemOf[&marker[0]] = &blocks[i]
			m.addSource(v, block.Block{Kind: b.Kind, Words: marker})
		}
		m.addSource(v, b)
	}
	for index, page := range printed {
		for _, b := range page.Blocks {
			m.addPrinted(v, markerOf(b), index, false)
			for run := range b.Runs {
				m.addPrinted(v, run, index, b.Kind == block.Note)
			}
		}
	}
	m.matchInOrder(ctx)
	m.matchMoved(ctx)
	if m.place(); trust != noMarks {
		unsure = m.carryMarks(v, trust)
	}
	for marker, item := range itemOf {
		item.MarkerBox = marker.Box
	}
	reprinted = m.reprinted()
	return slices.DeleteFunc(m.source.words, func(w word) bool { return itemOf[w.Word] != nil }), unsure, reprinted
}

// markerOf is an item's number as a run of its own, or nil. What one side has as a number, the other may have as a
// word.
func markerOf(b block.Block) []block.Word {
	if b.Marker == "" {
		return nil
	}
	return []block.Word{{Text: b.Marker, Box: b.MarkerBox}}
}

func (m *matcher) addPrinted(v vocabulary, run []block.Word, page int, inNote bool) {
	start := len(m.print.words)
	for i := range run {
		m.print.words = append(m.print.words, word{Word: &run[i], page: page, inNote: inNote})
	}
	m.print.tokenize(v, start, len(m.print.words), isComment)
}

func isComment(m *block.Mark) bool { return m.Has(block.Comment) }

func isUnprinted(m *block.Mark) bool {
	return isComment(m) || m.Has(block.SpeakerNotes) || m.Has(block.Hidden)
}

func (m *matcher) addSource(v vocabulary, b block.Block) {
	add := func(words []block.Word, isPrinted bool) {
		start := len(m.source.words)
		for i := range words {
			m.source.words = append(m.source.words, word{Word: &words[i], run: start, page: none})
		}
		if isPrinted {
			m.source.tokenize(v, start, len(m.source.words), isUnprinted)
		}
	}
	add(b.Words, true)
	for _, row := range b.Rows {
		for _, cell := range row.Cells {
			add(cell.Words, !row.Hidden && !cell.Hidden)
		}
	}
	for len(m.isNote) < len(m.source.tokens) {
		m.isNote = append(m.isNote, b.Kind == block.Note)
	}
}

// place hands the pages and the boxes of the print to the source's words.
func (m *matcher) place() {
	set := func(t token, page int, box image.Rectangle) {
		for i := t.first; i <= t.last; i++ {
			if w := &m.source.words[i]; w.page == none || w.page == page {
				w.page, w.Box = page, w.Box.Union(box)
			}
		}
	}
	tokens := m.source.tokens
	for i := 0; i < len(tokens); {
		if at := tokens[i].match; at != none {
			set(tokens[i], m.print.page(at), m.print.box(at, at))
			m.placeSigns(tokens[i].first, m.print.tokens[at].first, -1)
			m.placeSigns(tokens[i].last, m.print.tokens[at].last, 1)
			i++
			continue
		}
		end := i
		for end < len(tokens) && tokens[end].match == none {
			end++
		}
		if first, last, ok := m.printedInstead(i, end); ok {
			for _, t := range tokens[i:end] {
				set(t, m.print.page(first), m.print.box(first, last))
			}
		}
		i = end
	}
	// A comment is at the word that it follows, and so is the rest of a description.
	for i := 1; i < len(m.source.words); i++ {
		w, before := &m.source.words[i], m.source.words[i-1]
		if w.page == none && w.run == before.run &&
			(isComment(w.Mark) || w.Mark.Has(block.Picture) && w.Mark == before.Mark) {
			w.page, w.Box = before.page, before.Box
		}
	}
}

// placeSigns goes on from two words that match to those beside them that have no token, such as ☒ or €.
func (m *matcher) placeSigns(own, printed, step int) {
	for {
		own, printed = own+step, printed+step
		if min(own, printed) < 0 || own == len(m.source.words) || printed == len(m.print.words) {
			return
		}
		w, place := &m.source.words[own], m.print.words[printed]
		if w.page != none || isUnprinted(w.Mark) || strings.TrimSpace(w.Text) != strings.TrimSpace(place.Text) ||
			strings.ContainsFunc(w.Text, func(r rune) bool { return classOf(r) != punctuation }) {
			return
		}
		w.page, w.Box = place.page, place.Box
	}
}
