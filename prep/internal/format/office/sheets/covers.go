package sheets

import (
	"strconv"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

// areaUnder gives the cells under a drawing's anchor. One that names no last cell is measured in cells of usual size.
func areaUnder(anchor *opc.Node) area {
	const usualWidth, usualHeight = 609600, 190500 // EMU
	number := func(n *opc.Node, name string) int {
		value, _ := strconv.Atoi(n.Child(name).Content())
		return value
	}
	cellAt := func(x, y int) place { return place{y/usualHeight + 1, x / usualWidth} }
	first := cellAt(anchor.Child("pos").Int("x", 0), anchor.Child("pos").Int("y", 0))
	if from := anchor.Child("from"); from != nil {
		first = place{number(from, "row") + 1, number(from, "col")}
	}
	if to := anchor.Child("to"); to != nil { // it ends before a cell that it only touches
		entered := func(offset string) int { return min(number(to, offset), 1) }
		return area{first, place{number(to, "row") + entered("rowOff"), number(to, "col") + entered("colOff") - 1}}
	}
	span := cellAt(anchor.Child("ext").Int("cx", 0)-1, anchor.Child("ext").Int("cy", 0)-1)
	return area{first, place{first.row + span.row - 1, first.column + span.column}}
}

// hasCoveredCells reports whether a picture, a chart or a shape lies over words.
func (r *sheetReader) hasCoveredCells() (found bool) {
	r.within(r.sheet.covers, func(_ area, _ place, word *block.Word) {
		found = found || !word.Mark.Has(block.Hidden) && !word.Mark.Has(block.Comment)
	})
	return found
}
