package sheets

import (
	"cmp"
	"slices"

	"viewimage/prep/internal/block"
)

// grid collects a sheet's words. Its rows and cells share a few large slices, since there may be millions.
type grid struct {
	rows     []block.Row
	cells    []block.Cell
	words    []block.Word
	last     place
	unsorted bool
}

// grown appends an item to a run that ends a shared slice, and moves the run to a new one if that is full.
func grown[T any](shared *[]T, run []T, item T) []T {
	if len(*shared) == cap(*shared) {
		*shared = append(make([]T, 0, 2*len(run)+min(2*cap(*shared), 4096)+16), run...)
	}
	*shared = append(*shared, item)
	return slices.Clip((*shared)[len(*shared)-len(run)-1:])
}

func (a place) compare(b place) int { return cmp.Or(a.row-b.row, a.column-b.column) }

func (g *grid) add(at place, word block.Word) {
	if at.row != g.last.row {
		g.rows = append(g.rows, block.Row{Number: at.row})
	}
	row := &g.rows[len(g.rows)-1]
	if at != g.last {
		row.Cells = grown(&g.cells, row.Cells, block.Cell{Column: at.column})
	}
	cell := &row.Cells[len(row.Cells)-1]
	cell.Words = grown(&g.words, cell.Words, word)
	g.unsorted, g.last = g.unsorted || at.compare(g.last) < 0, at
}

// sort puts rows and cells in order, and joins those that were given twice.
func (g *grid) sort() {
	if !g.unsorted {
		return
	}
	g.rows = joined(g.rows, func(r *block.Row) int { return r.Number }, func(into, r *block.Row) {
		into.Cells = append(into.Cells, r.Cells...)
	})
	for i := range g.rows {
		row := &g.rows[i]
		row.Cells = joined(row.Cells, func(c *block.Cell) int { return c.Column }, func(into, c *block.Cell) {
			into.Words = append(append(into.Words, block.Word{Text: " "}), c.Words...)
		})
	}
	g.unsorted = false
}

// joined sorts items by a small key, and joins each to the first that has its key.
func joined[T any](items []T, key func(*T) int, join func(into, item *T)) []T {
	if len(items) < 2 {
		return items
	}
	order := make([]uint64, len(items)) // a stable sort of the items themselves takes several times as long
	for i := range items {
		order[i] = uint64(key(&items[i]))<<32 | uint64(i)
	}
	slices.Sort(order)
	out := make([]T, 0, len(items))
	for _, entry := range order {
		if item := &items[uint32(entry)]; len(out) > 0 && key(item) == key(&out[len(out)-1]) {
			join(&out[len(out)-1], item)
		} else {
			out = append(out, *item)
		}
	}
	return out
}

// within calls visit for each word in an area of the sorted grid, and returns how many steps that took.
func (g *grid) within(a area, visit func(place, *block.Word)) (steps int) {
	top, _ := slices.BinarySearchFunc(g.rows, a.first.row, func(r block.Row, row int) int { return r.Number - row })
	for _, row := range g.rows[top:] {
		if steps += 4; row.Number > a.last.row {
			break
		}
		left, _ := slices.BinarySearchFunc(row.Cells, a.first.column, func(c block.Cell, column int) int {
			return c.Column - column
		})
		for _, cell := range row.Cells[left:] {
			if cell.Column > a.last.column {
				break
			}
			for i := range cell.Words {
				visit(place{row.Number, cell.Column}, &cell.Words[i])
			}
			steps += len(cell.Words)
		}
	}
	return steps
}
