package ocr

import (
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// WithStored gives the blocks that were read from a page's pixels, with what the page itself stores. A typed word
// corrects its own reading. Any other, such as a watermark or a stamp that is turned, follows with all its paragraph,
// and so do comments, fields and hidden words, which the pixels need not show. No reading is dropped.
func WithStored(read, own block.Page) []block.Block {
	blocks, readings := cloned(read.Blocks)
	for _, b := range own.Blocks {
		for words := range b.Runs {
			words = slices.DeleteFunc(slices.Clone(words), func(w block.Word) bool {
				return !isAside(w) && (own.Unread == block.Garbled || w.Mark.Has(block.Picture))
			})
			areAllRead := true
			for _, w := range words {
				areAllRead = !isAside(w) && correct(readings, w) && areAllRead
			}
			if !areAllRead {
				blocks = append(blocks, block.Block{Kind: block.Note, Words: words})
			}
		}
	}
	return blocks
}

func isAside(w block.Word) bool {
	return w.Mark.Has(block.Comment) || w.Mark.Has(block.Field) || w.Mark.Has(block.Hidden)
}

// cloned leaves the blocks that are cached as they are. It also lists the words of the copy.
func cloned(blocks []block.Block) (copied []block.Block, words []*block.Word) {
	clone := func(run *[]block.Word) {
		*run = slices.Clone(*run)
		for i := range *run {
			words = append(words, &(*run)[i])
		}
	}
	copied = slices.Clone(blocks)
	for i := range copied {
		clone(&copied[i].Words)
		rows := slices.Clone(copied[i].Rows)
		for j := range rows {
			rows[j].Cells = slices.Clone(rows[j].Cells)
			for k := range rows[j].Cells {
				clone(&rows[j].Cells[k].Words)
			}
		}
		copied[i].Rows = rows
	}
	return copied, words
}

// correct reports whether a typed word has a reading: one with much the same box, and as many letters or nearly.
func correct(readings []*block.Word, typed block.Word) bool {
	area := func(box image.Rectangle) int { return box.Dx() * box.Dy() }
	text := strings.TrimSpace(typed.Text)
	for _, w := range readings {
		read := strings.TrimRight(w.Text, " \t\n")
		if 2*area(w.Box.Intersect(typed.Box)) > area(w.Box.Union(typed.Box)) && text != "" &&
			max(len(read)-len(text), len(text)-len(read)) <= 1+len(text)/8 {
			w.Text, w.Mark = text+w.Text[len(read):], typed.Mark
			return true
		}
	}
	return false
}
