package text

import (
	"image"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
)

// Passage is words that a person reads in one run, as plain text. A tab stands between the cells of a row.
type Passage struct {
	Running bool        // it is the page's running text
	Mark    *block.Mark // what sets it apart from that, if anything
	Row     int         // of a sheet, or 0
	text    []byte
	words   []placed
}

// placed is a word, and where it starts in its passage.
type placed struct {
	start, column int
	box           image.Rectangle
	mark          *block.Mark
}

// Range is the bytes from Start up to End of a passage.
type Range struct {
	Start, End int
}

func (p *Passage) String() string { return string(p.text) }

func (p *Passage) add(word block.Word, column int) {
	p.words = append(p.words, placed{len(p.text), column, word.Box, word.Mark})
	p.text = append(p.text, word.Text...)
}

// Locate gives the box around the words that a range touches, the mark that a match there must show, if any, and, in a
// sheet, the name of the cell that it starts in.
func (p *Passage) Locate(r Range) (box image.Rectangle, mark *block.Mark, cell string) {
	mark = p.Mark
	words := p.touched(r)
	for _, w := range words {
		if box = box.Union(w.box); w.mark.Has(block.Crossed) {
			mark = w.mark
		}
	}
	if p.Row > 0 {
		cell = block.ColumnName(words[0].column) + strconv.Itoa(p.Row)
	}
	return box, mark, cell
}

func (p *Passage) touched(r Range) []placed {
	first := max(sort.Search(len(p.words), func(i int) bool { return p.words[i].start > r.Start })-1, 0)
	end := sort.Search(len(p.words), func(i int) bool { return p.words[i].start >= r.End })
	return p.words[first:end]
}

// mayRespell reports whether a range lies in a sheet or touches a field, which show dates and numbers their own way.
func (p *Passage) mayRespell(r Range) bool {
	return p.Row > 0 || slices.ContainsFunc(p.touched(r), func(w placed) bool { return w.mark.Has(block.Field) })
}

// Passages yields a page's running text, with tracked changes accepted, and each row of a sheet. What interrupts them,
// such as a deletion, a comment or a link's address,
// follows as a passage of its own.
func Passages(page block.Page, withHidden bool) iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		s := splitter{withHidden: withHidden}
		running := Passage{Running: true}
		for _, b := range page.Blocks {
			into := &running
			if b.Kind == block.Note {
				into = &Passage{}
				s.asides = append(s.asides, into)
			}
			if b.Marker != "" {
				into.add(block.Word{Text: b.Marker + " ", Box: b.MarkerBox}, 0)
			}
			s.addWords(into, b.Words, 0)
			for _, row := range b.Rows {
				if row.Number == 0 {
					s.addRow(into, row)
					continue
				}
				const usualCell = 12 // bytes
				line := &Passage{
					Row:   row.Number,
					text:  make([]byte, 0, usualCell*len(row.Cells)),
					words: make([]placed, 0, len(row.Cells)),
				}
				if s.addRow(line, row); !yield(line) {
					return
				}
			}
			endLine(into)
		}
		for _, p := range append([]*Passage{&running}, s.asides...) {
			if !yield(p) {
				return
			}
		}
	}
}

type splitter struct {
	withHidden bool
	asides     []*Passage
	link       *block.Mark // the last whose address has become an aside
}

func (s *splitter) addRow(into *Passage, row block.Row) {
	for i, cell := range row.Cells {
		if i > 0 {
			const mostEmpty = 4 // enough to tell a debit from a credit
			gap := min(max(cell.Column-row.Cells[i-1].Column, 1), mostEmpty)
			into.text = append(into.text, strings.Repeat("\t", gap)...)
		}
		s.addWords(into, cell.Words, cell.Column)
	}
	endLine(into)
}

func endLine(p *Passage) {
	if len(p.text) > 0 && p.text[len(p.text)-1] != '\n' {
		p.text = append(p.text, '\n')
	}
}

func (s *splitter) addWords(into *Passage, words []block.Word, column int) {
	var aside *Passage
	var asideMark *block.Mark
	for i, word := range words {
		if word.Mark.Has(block.Link) {
			s.addAddress(word, into.Row, column)
		}
		mark := interruption(word.Mark)
		switch {
		case mark == nil:
			into.add(word, column)
			continue
		case s.withHidden || !word.Mark.Has(block.Hidden):
			if mark != asideMark {
				aside, asideMark = &Passage{Mark: mark, Row: into.Row}, mark
				s.asides = append(s.asides, aside)
			}
			aside.add(word, column)
		}
		if cutsAWord(words, i) {
			into.text = append(into.text, cutSign...)
		}
		isLast := i+1 == len(words) || interruption(words[i+1].Mark) != mark
		if isLast && mark.Role != block.Deleted &&
			strings.HasSuffix(word.Text, " ") { // or the words around it would join
			into.text = append(into.text, ' ')
		}
	}
}

// addAddress adds that of a word's link once, unless the word spells it.
func (s *splitter) addAddress(word block.Word, row, column int) {
	link := word.Mark
	for link.Role != block.Link {
		link = link.Within
	}
	if link == s.link || word.Mark.Has(block.Hidden) && !s.withHidden {
		return
	}
	if s.link = link; !strings.Contains(word.Text, strings.TrimPrefix(link.Name, "mailto:")) {
		address := &Passage{Row: row}
		address.add(block.Word{Text: "(" + link.Name + ")", Box: word.Box}, column)
		s.asides = append(s.asides, address)
	}
}

// interruption is the outermost mark that sets a word apart from the running text, or nil.
func interruption(mark *block.Mark) (outermost *block.Mark) {
	for ; mark != nil; mark = mark.Within {
		if !slices.Contains([]block.Role{block.Link, block.Inserted, block.Field, block.Crossed}, mark.Role) {
			outermost = mark
		}
	}
	return outermost
}
