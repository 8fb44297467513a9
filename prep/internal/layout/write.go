package layout

import (
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// writer turns parts into blocks. All their texts share one buffer, and all their words one slice.
type writer struct {
	blocks []block.Block
	texts  strings.Builder
	words  []block.Word
	below  []*Word // the asides that follow the block in hand
}

func write(parts []part, words []Word) []block.Block {
	w := writer{words: make([]block.Word, 0, len(words))}
	bytes := len(words)
	for i := range words {
		bytes += len(words[i].Text)
	}
	w.texts.Grow(bytes)
	for _, p := range parts {
		w.below = p.asides
		if p.table != nil {
			w.addTable(p.table)
		} else if len(p.lines) > 0 {
			w.addText(p)
		}
		w.addAsides()
	}
	return w.blocks
}

func (w *writer) addText(p part) {
	b := block.Block{Kind: p.kind, Level: p.level}
	if p.marked {
		marker := p.lines[0].tokens[0]
		if text := marker.word.Text; marker.word.IsChoice || !isBullet(text) && !isDash(text) {
			b.Marker, b.MarkerBox = text, marker.word.Box
		}
		if marker.word.next != nil {
			w.add(marker.word.next, ' ')
		}
		w.addWords(marker.beside)
		w.below = append(w.below, marker.below...)
		p.lines[0].tokens = p.lines[0].tokens[1:]
	}
	w.addLines(p.lines)
	b.Words = w.take()
	w.blocks = append(w.blocks, b)
}

func (w *writer) addTable(t *table) {
	b := block.Block{Kind: block.Table}
	for _, r := range t.rows {
		var cells []block.Cell
		for _, c := range r.cells {
			w.addLines(new(page).lines(c.tokens))
			w.addWords(c.guests)
			cells = append(cells, block.Cell{Column: c.column, Words: w.take()})
		}
		if cells != nil {
			b.Rows = append(b.Rows, block.Row{Cells: cells})
		}
	}
	w.blocks, w.below = append(w.blocks, b), append(w.below, t.below...)
}

// addAsides makes a block of the words of each mark.
func (w *writer) addAsides() {
	for i, word := range w.below {
		w.add(word, spaceAfter(w.below, i))
		if i+1 == len(w.below) || asideMark(w.below[i+1].Mark) != asideMark(word.Mark) {
			w.blocks = append(w.blocks, block.Block{Kind: block.Note, Words: w.take()})
		}
	}
}

func (w *writer) addLines(lines []line) {
	for i, l := range lines {
		if l.indent > 0 {
			w.words = append(w.words, block.Word{Text: strings.Repeat(" ", l.indent)})
		}
		read := asRead(l.tokens)
		for j, t := range read {
			space := byte(' ')
			if j+1 == len(l.tokens) && i+1 < len(lines) {
				space = '\n'
			} else if j+1 < len(read) && l.isOpenBetween(t, read[j+1]) {
				space = '\t'
			}
			w.add(t.word, space)
			w.addWords(t.beside)
			w.below = append(w.below, t.below...)
		}
	}
}

func (w *writer) addWords(words []*Word) {
	for i, word := range words {
		w.add(word, spaceAfter(words, i))
	}
}

// spaceAfter keeps the line breaks of hidden text, so that a search joins a word that a hyphen splits.
func spaceAfter(words []*Word, i int) byte {
	if w := words[i]; i+1 < len(words) && w.Size > 0 && words[i+1].Mark == w.Mark {
		next := words[i+1].Bounds.turnedBack(w.Turns)
		if next.centre().Y > w.Bounds.turnedBack(w.Turns).Bottom {
			return '\n'
		}
	}
	return ' '
}

func (w *writer) add(word *Word, space byte) {
	for ; word.next != nil; word = word.next {
		w.addAlone(word, ' ')
	}
	w.addAlone(word, space)
}

func (w *writer) addAlone(word *Word, space byte) {
	start := w.texts.Len()
	w.texts.WriteString(word.Text)
	if word.Text != "" || !word.Mark.Has(block.Picture) { // a space would count as its description
		w.texts.WriteByte(space)
	}
	written := word.Word
	written.Text = w.texts.String()[start:]
	w.words = append(w.words, written)
}

// take gives the words added since the last call. No space follows the last.
func (w *writer) take() []block.Word {
	words := slices.Clip(w.words)
	w.words = w.words[len(words):]
	last := &words[len(words)-1]
	last.Text = strings.TrimSuffix(last.Text, " ")
	return words
}
