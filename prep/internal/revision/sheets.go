package revision

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/align"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// inOrder reports each of two lists' keys with its partner or None. Between those that are equal, it pairs the others
// in their order.
func inOrder(ctx context.Context, before, after []string, found func(before, after int)) {
	var at [2]int
	upTo := func(end [2]int) {
		for ; at[0] < end[0] || at[1] < end[1]; at[0], at[1] = min(at[0]+1, end[0]), min(at[1]+1, end[1]) {
			pair := at
			for side := range pair {
				if pair[side] == end[side] {
					pair[side] = None
				}
			}
			found(pair[0], pair[1])
		}
	}
	align.Common(ctx, before, after, func(i, j int) {
		upTo([2]int{i, j})
		found(i, j)
		at = [2]int{i + 1, j + 1}
	})
	upTo([2]int{len(before), len(after)})
}

func keysOf[T any](list []T, key func(T) string) []string {
	keys := make([]string, len(list))
	for i, item := range list {
		keys[i] = key(item)
	}
	return keys
}

func (r *Revision) compareSheets(ctx context.Context, sheets [2][]block.Page) {
	name := func(p block.Page) string { return p.Name + map[bool]string{true: " (hidden)"}[p.Hidden] }
	names := [2][]string{keysOf(sheets[0], name), keysOf(sheets[1], name)}
	inOrder(ctx, names[0], names[1], func(before, after int) {
		pages := [2]int{before, after}
		var e Edit
		for side, page := range pages {
			if e.Sides[side].Page = page; page != None {
				e.Sides[side].Text = "sheet " + text.Line(names[side][page])
			}
		}
		if e.WholePage = before == None || after == None; e.Sides[0].Text != e.Sides[1].Text {
			r.Edits = append(r.Edits, e)
		}
		if !e.WholePage {
			r.compareSheet(ctx, pages, [2]block.Page{sheets[0][before], sheets[1][after]})
		}
	})
}

// compareSheet matches rows first, so that an inserted one does not change all below it.
func (r *Revision) compareSheet(ctx context.Context, pages [2]int, sheets [2]block.Page) {
	var rows [2][]block.Row
	var rest [2][]block.Page // charts and text boxes
	for side, sheet := range sheets {
		rest[side] = []block.Page{{}}
		for _, b := range sheet.Blocks {
			if len(b.Rows) > 0 && b.Rows[0].Number > 0 {
				rows[side] = append(rows[side], b.Rows...)
			} else {
				rest[side][0].Blocks = append(rest[side][0].Blocks, b)
			}
		}
	}
	keys := [2][]string{keysOf(rows[0], rowKey), keysOf(rows[1], rowKey)}
	inOrder(ctx, keys[0], keys[1], func(before, after int) {
		if before != None && after != None {
			r.compareRow(pages, [2]block.Row{rows[0][before], rows[1][after]})
			return
		}
		e, side := Edit{Sides: [2]Span{{Page: pages[0]}, {Page: pages[1]}}}, 0
		if before == None {
			side = 1
		}
		row := rows[side][max(before, after)]
		e.Sides[side] = r.addCells(side, pages[side], row, row.Cells, true)
		r.Edits = append(r.Edits, e)
	})
	others := Revision{Words: [2][]Word{wordsOf(rest[0], true), wordsOf(rest[1], true)}}
	others.compareProse(ctx)
	for _, e := range others.Edits {
		e.Sides[0].Page, e.Sides[1].Page = pages[0], pages[1]
		r.Edits = append(r.Edits, e)
	}
}

func rowKey(row block.Row) string {
	var key strings.Builder
	for _, cell := range row.Cells {
		key.WriteString(strconv.Itoa(cell.Column) + "\x00" + cellText(row, cell) + "\x00")
	}
	return key.String()
}

func cellText(row block.Row, cell block.Cell) string {
	if row.Hidden || cell.Hidden {
		return text.Quote(cell.Words) + " (hidden)"
	}
	return text.Quote(cell.Words)
}

func (r *Revision) compareRow(pages [2]int, rows [2]block.Row) {
	for left := [2][]block.Cell{rows[0].Cells, rows[1].Cells}; len(left[0])+len(left[1]) > 0; {
		column := slices.MinFunc(slices.Concat(left[0][:min(len(left[0]), 1)], left[1][:min(len(left[1]), 1)]),
			func(a, b block.Cell) int { return a.Column - b.Column }).Column
		var cells [2][]block.Cell
		var texts [2]string
		for side := range left {
			if len(left[side]) > 0 && left[side][0].Column == column {
				cells[side], texts[side] = left[side][:1], cellText(rows[side], left[side][0])
				left[side] = left[side][1:]
			}
		}
		e, counts := Edit{}, [2]int{len(r.Words[0]), len(r.Words[1])}
		for side := range e.Sides {
			e.Sides[side] = r.addCells(side, pages[side], rows[side], cells[side], texts[0] != texts[1])
		}
		if texts[0] != texts[1] {
			r.Edits = append(r.Edits, e)
		} else if len(r.Words[0]) > counts[0] && len(r.Words[1]) > counts[1] {
			r.link(counts[0], counts[1])
		}
	}
}

// addCells keeps each cell that is drawn as one word, and describes those that are edited.
func (r *Revision) addCells(side, page int, row block.Row, cells []block.Cell, edited bool) Span {
	span := Span{Page: page}
	var texts []string
	for _, cell := range cells {
		w := Word{Page: page, Partner: None, Edited: edited}
		for _, word := range cell.Words {
			w.Box = w.Box.Union(word.Box)
		}
		if !w.Box.Empty() {
			r.Words[side], span.Box = append(r.Words[side], w), span.Box.Union(w.Box)
		}
		if edited {
			texts = append(texts, cellText(row, cell))
		}
	}
	if len(texts) > 0 {
		span.Text, span.Cell = strings.Join(texts, " | "), block.ColumnName(cells[0].Column)+strconv.Itoa(row.Number)
	}
	return span
}
