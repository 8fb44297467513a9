package office

import (
	"maps"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/office/opc"
)

// corner is a cell, with its column from 0 and its row from 1.
type corner struct{ column, row int }

func (c corner) including(other corner) corner {
	return corner{max(c.column, other.column), max(c.row, other.row)}
}

// extent is the room that a sheet's text needs.
type extent struct {
	lastNumber int             // of a row, with or without a value
	filled     corner          // by the cells that have a value
	reached    corner          // by their text and their merged cells
	heights    map[int]float64 // of the rows that have none saved, and need more than the usual
}

func (w *widener) measure(sheet *opc.Node) extent {
	e, widths, merged := extent{heights: map[int]float64{}}, columnWidths(sheet), mergedCells(sheet)
	usual := usualHeight(sheet)
	for row := range sheet.Child("sheetData").Elements {
		e.lastNumber = row.Int("r", e.lastNumber+1)
		at, reach := corner{-1, e.lastNumber}, 0
		for cell := range row.Named("c") {
			text, style := w.contentOf(cell)
			if at.column = columnOf(cell.Attr("r"), at.column+1); cell.Content() == "" {
				if style.isCentredAcross && at.row == e.filled.row && at.column <= mostColumns {
					reach = max(reach, at.column)
				}
				continue
			}
			end := at.including(merged[cell.Attr("r")])
			end = corner{min(end.column, at.column+mostColumns), min(end.row, at.row+mostColumns)}
			if reach = end.column; end == at && !style.wraps { // only the last text of a row can run on
				reach = widths.reach(at.column, text, style.scale)
			}
			e.filled, e.reached = e.filled.including(at), e.reached.including(end)
			if row.Attr("ht") == "" {
				height := style.height(text, widths.across(at.column, end.column)) - float64(end.row-at.row)*usual
				e.heights[at.row] = max(e.heights[at.row], height)
			}
		}
		e.reached.column = max(e.reached.column, reach)
	}
	maps.DeleteFunc(e.heights, func(_ int, height float64) bool { return height <= usual })
	return e
}

// mergedCells gives the last cell of each, by the name of its first.
func mergedCells(sheet *opc.Node) map[string]corner {
	ends := map[string]corner{}
	for merged := range sheet.Child("mergeCells").Elements {
		first, last, _ := strings.Cut(merged.Attr("ref"), ":")
		ends[first] = corner{columnOf(last, 0), rowOf(last)}
	}
	return ends
}

func rowOf(name string) int {
	row, _ := strconv.Atoi(strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	return row
}
