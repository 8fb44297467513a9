package ocr

import (
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// WithStored gives the blocks that were read from a page's pixels, with what the page itself stores. Its typed words,
// such as a stamp on a scan, take the place of their readings. Its comments and fields follow, since the pixels need
// not show them.
func WithStored(read, own block.Page) []block.Block {
	var typed []block.Word
	var undrawn []block.Block
	for _, b := range own.Blocks {
		for words := range b.Runs {
			var aside []block.Word
			for _, w := range words {
				switch {
				case w.Mark.Has(block.Comment), w.Mark.Has(block.Field):
					aside = append(aside, w)
				case own.Unread != block.Garbled && !w.Mark.Has(block.Hidden) && !w.Mark.Has(block.Picture):
					typed = append(typed, w)
				}
			}
			if len(aside) > 0 {
				undrawn = append(undrawn, block.Block{Kind: block.Note, Words: aside})
			}
		}
	}
	s := substitution{typed: typed, isUsed: make([]bool, len(typed))}
	blocks := s.inBlocks(read.Blocks)
	if missed := s.take(func(block.Word) bool { return true }); len(missed) > 0 {
		blocks = append(blocks, block.Block{Kind: block.Note, Words: missed})
	}
	return append(blocks, undrawn...)
}

type substitution struct {
	typed  []block.Word
	isUsed []bool
}

// inBlocks leaves what it is given as it is, since that is cached.
func (s substitution) inBlocks(read []block.Block) (blocks []block.Block) {
	for _, b := range read {
		b.Words, b.Rows = s.inWords(b.Words), slices.Clone(b.Rows)
		for i := range b.Rows {
			b.Rows[i].Cells = slices.Clone(b.Rows[i].Cells)
			for j, cell := range b.Rows[i].Cells {
				b.Rows[i].Cells[j].Words = s.inWords(cell.Words)
			}
		}
		if len(b.Words)+len(b.Rows) > 0 {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func (s substitution) inWords(read []block.Word) (words []block.Word) {
	for _, w := range read {
		isThere := func(typed block.Word) bool { return middle(w.Box).In(typed.Box) || middle(typed.Box).In(w.Box) }
		if !slices.ContainsFunc(s.typed, isThere) {
			words = append(words, w)
			continue
		}
		if words = append(words, s.take(isThere)...); len(words) > 0 {
			last := &words[len(words)-1]
			last.Text = strings.TrimSpace(last.Text) + w.Text[len(strings.TrimRight(w.Text, " \t\n")):]
		}
	}
	return words
}

// take gives each typed word once.
func (s substitution) take(wanted func(block.Word) bool) (taken []block.Word) {
	for i, w := range s.typed {
		if !s.isUsed[i] && wanted(w) {
			taken, s.isUsed[i] = append(taken, w), true
		}
	}
	return taken
}

func middle(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }
