package layout

import (
	"slices"
	"sort"
)

type table struct {
	Rect
	lefts []float32 // of its columns
	rows  []row
	below []*Word // the asides that follow it
}

type row struct {
	top   float32
	cells []cell // from left to right, without the empty ones
}

type cell struct {
	column int
	tokens []*token
	guests []*Word // asides and turned words, which have no say in the table's shape
}

// slot is the index of the last edge that is not past a place, or 0.
func slot(edges []float32, at float32) int {
	return max(sort.Search(len(edges), func(i int) bool { return edges[i] > at })-1, 0)
}

func (r *row) find(column int) (int, bool) {
	return slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return c.column - column })
}

// tokensIn gives those of a column, if any.
func (r *row) tokensIn(column int) []*token {
	if i, found := r.find(column); found {
		return r.cells[i].tokens
	}
	return nil
}

// cell gives that of a column, which it adds if need be.
func (r *row) cell(column int) *cell {
	i, found := r.find(column)
	if !found {
		r.cells = slices.Insert(r.cells, i, cell{column: column})
	}
	return &r.cells[i]
}

func (r *row) add(column int, tokens ...*token) {
	c := r.cell(column)
	c.tokens = append(c.tokens, tokens...)
}

func (r *row) absorb(other row) {
	for _, c := range other.cells {
		r.add(c.column, c.tokens...)
	}
}

// figures counts the cells after the first column that hold one.
func (r *row) figures() int {
	return count(r.cells, func(c cell) bool { return c.column > 0 && isFigure(c.tokens...) })
}

// isRecord reports whether a row has a label and a figure.
func (r *row) isRecord() bool { return r.tokensIn(0) != nil && r.figures() > 0 }

// fullRows counts those with more than one cell.
func (t *table) fullRows() int { return count(t.rows, func(r row) bool { return len(r.cells) > 1 }) }

// density is the share of its cells that are filled.
func (t *table) density() float32 {
	cells := 0
	for _, r := range t.rows {
		cells += len(r.cells)
	}
	return float32(cells) / float32(len(t.rows)*len(t.lefts))
}

// addTable returns the table that the rows end up in: the one just above, if it is the head of the same columns.
func (p *page) addTable(t *table) *table {
	if n := len(p.parts); n > 0 && p.parts[n-1].table != nil {
		above := p.parts[n-1].table
		if len(above.lefts) == len(t.lefts) && abs(t.Top-above.Bottom) < p.bodySize &&
			abs(t.Left-above.Left) < p.bodySize {
			above.Rect, above.rows = above.union(t.Rect), append(above.rows, t.rows...)
			return above
		}
	}
	p.parts = append(p.parts, part{table: t})
	return t
}

// adopt puts words into the cell at a place.
func (t *table) adopt(at Point, words ...*Word) {
	c := t.rowAt(at.Y).cell(slot(t.lefts, at.X))
	c.guests = append(c.guests, words...)
}

func (t *table) rowAt(y float32) *row {
	return &t.rows[max(sort.Search(len(t.rows), func(i int) bool { return t.rows[i].top > y })-1, 0)]
}

// tokenOf stands for a whole table, at its top.
func (p *page) tokenOf(t *table) *token {
	top := Rect{t.Left, t.Top, t.Right, t.Top + p.bodySize}
	return &token{Rect: top, word: &Word{}, baseline: top.Bottom, size: p.bodySize, table: t}
}
