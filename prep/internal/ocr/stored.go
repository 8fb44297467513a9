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
	blocks := block.Clone(read.Blocks)
	readings := wordsIn(blocks)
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

func wordsIn(blocks []block.Block) (words []*block.Word) {
	for _, b := range blocks {
		for run := range b.Runs {
			for i := range run {
				words = append(words, &run[i])
			}
		}
	}
	return words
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
