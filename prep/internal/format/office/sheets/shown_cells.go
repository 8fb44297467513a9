package sheets

import (
	"context"
	"slices"
	"strings"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
)

// mostShownCells is the longest range that a chart repeats. It names a longer one.
const mostShownCells = 1000

// shownCells gives a drawing the cells of a reference such as 'Q1 sales'!$B$2:$B$9, which Excel too prefers to what
// the drawing has saved. It knows only one range, in a sheet that can be read.
func (l *loader) shownCells(ctx context.Context, w *workbook, own *sheet, name string) ([]compose.Cell, bool) {
	s, a := w.locate(own, name)
	length := (1 + a.last.row - a.first.row) * (1 + a.last.column - a.first.column)
	if s == nil || l.unreadable[s] {
		return nil, false
	}
	if length > mostShownCells {
		return []compose.Cell{{Text: "=" + name}}, true
	}
	if w.isCostly(s) && l.drawn.Err == nil {
		l.drawn.Err = admit.Costly(ctx)
	}
	if !l.drawn.Spend(length / 16) {
		return nil, false
	}
	r, err := w.cellsOf(ctx, s)
	if l.unreadable[s] = err != nil || r.err != nil; l.unreadable[s] { // its own page tells why
		return nil, false
	}
	return r.cellsIn(a), true
}

// locate gives no sheet for what is no plain range of this workbook.
func (w *workbook) locate(s *sheet, name string) (*sheet, area) {
	if end := strings.LastIndex(name, "!"); end >= 0 {
		title := name[:end]
		if quoted, ok := strings.CutPrefix(title, "'"); ok {
			title = strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), "''", "'")
		}
		s, name = w.byName[strings.ToLower(title)], name[end+1:]
	}
	if !reference().MatchString(name) {
		return nil, area{}
	}
	a := areas(name)[0]
	if !a.first.isCell() || !a.last.isCell() || a.first.row > a.last.row || a.first.column > a.last.column {
		return nil, area{}
	}
	return s, a
}

func (r *sheetReader) cellsIn(a area) (cells []compose.Cell) {
	var last place
	r.grid.within(a, func(at place, word *block.Word) {
		if word.Mark.Has(block.Comment) {
			return
		}
		if at != last {
			last = at
			value := r.valueAt(at)
			cells = append(cells, compose.Cell{
				Row: at.row - a.first.row, Column: at.column - a.first.column, Number: value.Number,
				IsNumber: value.Form == block.Digits || value.Form == block.Formatted,
				IsHidden: r.hiddenRows[at.row] || r.hiddenColumns[at.column],
			})
		}
		cells[len(cells)-1].Text += word.Text
	})
	return cells
}

func (r *sheetReader) valueAt(at place) block.Value {
	index, found := slices.BinarySearchFunc(r.values, at, func(v block.Value, at place) int {
		return place{int(v.Row), int(v.Column)}.compare(at)
	})
	if !found {
		return block.Value{}
	}
	return r.values[index]
}
