package office

import (
	"maps"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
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
	reached    corner          // by their text, their merged cells and what colours empty ones
	heights    map[int]float64 // of the rows that have none saved, and need more than the usual
	caveats    caveat.Set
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
	painted, goesOn := w.painted(sheet, e.filled)
	e.reached = e.reached.including(painted)
	e.caveats.AddIf(goesOn, caveat.ColoursBeyond)
	maps.DeleteFunc(e.heights, func(_ int, height float64) bool { return height <= usual })
	e.caveats.AddIf(len(e.heights) > 0, caveat.HeightsEstimated)
	return e
}

// painted is how far rules and the styles of columns may colour empty cells, as in a Gantt chart. A range that goes
// far past the filled cells is meant to be endless, and does not count in that direction.
func (w *widener) painted(sheet *opc.Node, filled corner) (end corner, goesOn bool) {
	const furthestColumns, furthestRows = 400, 64 // a year of days fits
	add := func(last corner) {
		if last.column <= min(filled.column+furthestColumns, maxColumns-1) {
			end.column = max(end.column, last.column)
		}
		if last.row <= filled.row+furthestRows {
			end.row = max(end.row, last.row)
		}
		goesOn = goesOn || last.column > end.column || last.row > end.row
	}
	for columns := range sheet.Child("cols").Elements {
		if style := columns.Int("style", -1); style >= 0 && style < len(w.styles) && w.styles[style].isFilled {
			add(corner{column: columns.Int("max", 0) - 1})
		}
	}
	for rule := range sheet.Below("cfRule") {
		if kind := rule.Attr("type"); kind == "expression" || kind == "containsBlanks" {
			rules := (*opc.Node)(rule.Parent)
			for area := range strings.FieldsSeq(rules.Attr("sqref") + " " + rules.Child("sqref").Content()) {
				last := strings.ReplaceAll(area[strings.LastIndex(area, ":")+1:], "$", "")
				add(corner{columnOf(last, 0), rowOf(last)})
			}
		}
	}
	return end, goesOn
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
