package align

import (
	"image"
	"maps"
	"math"
	"slices"

	"viewimage/prep/internal/block"
)

// cutter deals blocks out to the pages that their words are printed on.
type cutter struct {
	pages   []block.Page
	located []word // those of the blocks that are still to come
	page    int    // where the running text has got to, and so where words go that are not printed
}

func (c *cutter) add(b block.Block) {
	if b.Kind == block.Table {
		c.addTable(b)
		return
	}
	kind := b.Kind
	for _, p := range c.cut(b.Words, c.start(len(b.Words))) {
		b.Words = p.words
		c.pages[p.page].Blocks = append(c.pages[p.page].Blocks, b)
		if kind != block.Note {
			c.page, b = p.page, block.Block{} // the rest of a heading or an item is no new one
		}
	}
}

// addTable gives each page the part of a row that is printed there.
func (c *cutter) addTable(b block.Block) {
	rows := map[int][]block.Row{}
	for _, row := range b.Rows {
		words := 0
		for _, cell := range row.Cells {
			words += len(cell.Words)
		}
		c.page = c.start(words)
		cells := map[int][]block.Cell{}
		if len(row.Cells) == 0 {
			cells[c.page] = nil
		}
		for _, cell := range row.Cells {
			for _, p := range c.cut(cell.Words, c.start(len(cell.Words))) {
				cell.Words = p.words
				cells[p.page] = append(cells[p.page], cell)
			}
		}
		for page := range cells {
			row.Cells = cells[page]
			rows[page], c.page = append(rows[page], row), max(c.page, page)
		}
	}
	for _, page := range slices.Sorted(maps.Keys(rows)) {
		b.Rows = rows[page]
		c.pages[page].Blocks = append(c.pages[page].Blocks, b)
	}
}

// start is the page of the first that is printed of the next n words.
func (c *cutter) start(n int) int {
	for _, w := range c.located[:n] {
		if w.page != none {
			return w.page
		}
	}
	return c.page
}

// piece is the words of a paragraph or a cell that are on one page.
type piece struct {
	page  int
	words []block.Word
}

// cut takes the next words. It never goes back a page, so that they stay in their order.
func (c *cutter) cut(words []block.Word, page int) (pieces []piece) {
	start := 0
	for i, w := range c.located[:len(words)] {
		switch {
		case w.page > page:
			pieces, start, page = append(pieces, piece{page, words[start:i]}), i, w.page
		case w.page < page:
			w.Box = image.Rectangle{} // it is not one of this page's
		}
	}
	c.located = c.located[len(words):]
	return append(pieces, piece{page, words[start:]})
}

// moveNotesOut puts the notes of a page after its running text, or before it if they are printed above it.
func moveNotesOut(blocks []block.Block) {
	runningTop := math.MaxInt
	for _, b := range blocks {
		if b.Kind != block.Note {
			runningTop = min(runningTop, top(b))
		}
	}
	rank := func(b block.Block) int {
		switch {
		case b.Kind != block.Note:
			return 0
		case top(b) < runningTop:
			return -1
		}
		return 1
	}
	slices.SortStableFunc(blocks, func(a, b block.Block) int { return rank(a) - rank(b) })
}

// top is that of a block's first box.
func top(b block.Block) int {
	for run := range b.Runs {
		for _, w := range run {
			if !w.Box.Empty() {
				return w.Box.Min.Y
			}
		}
	}
	return math.MaxInt
}
