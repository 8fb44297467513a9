package pdf

import (
	"viewimage/prep/internal/layout"
)

// Limits on the structure of one page.
const (
	deepestTag  = 64
	mostTags    = 200_000
	widestTable = 200
)

// tags reads the tables of a tagged PDF, as browsers and Word save them.
type tags struct {
	*exports
	cells  map[uint32]*layout.Cell // by the number of their marked content
	tables int
	left   int
}

// taggedCells gives a way to find the table's cell that a text object is in, if the file says. It holds while the page
// is open.
func (p *page) taggedCells() func(object uint32) *layout.Cell {
	t := tags{exports: p.exports, cells: map[uint32]*layout.Cell{}, left: mostTags}
	if p.dictionary().get("StructParents").exists() {
		tree := t.call("FPDF_StructTree_GetForPage", p.address)
		for i := range int32(t.call("FPDF_StructTree_CountChildren", tree)) {
			t.read(t.call("FPDF_StructTree_GetChildAtIndex", tree, uint32(i)), nil, nil, 0)
		}
		t.call("FPDF_StructTree_Close", tree)
	}
	return func(object uint32) *layout.Cell {
		if len(t.cells) == 0 || t.left <= 0 {
			return nil
		}
		return t.cells[t.call("FPDFPageObj_GetMarkedContentID", object)]
	}
}

// taggedTable is one whose rows are being read.
type taggedTable struct {
	row        *layout.Row
	takenUntil map[int]int // for each column, the first row that no cell from above spans
}

// read takes an element that may be in a table, or in a cell. PDFium gives 0 for one with nothing on this page.
func (t *tags) read(element uint32, table *taggedTable, cell *layout.Cell, depth int) {
	if element == 0 || depth > deepestTag {
		return
	}
	kind := t.kindOf(element)
	if kind == "Table" {
		t.tables++
		table, cell = &taggedTable{row: &layout.Row{Table: t.tables}, takenUntil: map[int]int{}}, nil
	}
	isRow := kind == "TR" && table != nil && cell == nil
	if isRow {
		table.row = &layout.Row{Table: table.row.Table, Number: table.row.Number + 1}
		table.skipTaken()
	}
	for i := range int32(t.call("FPDF_StructElement_CountChildren", element)) {
		if t.left--; t.left <= 0 {
			return
		}
		child, within := t.call("FPDF_StructElement_GetChildAtIndex", element, uint32(i)), cell
		if isRow {
			within = table.add(t.span(child, "ColSpan"), t.span(child, "RowSpan"))
		}
		if child == 0 && cell != nil {
			if id := t.call("FPDF_StructElement_GetChildMarkedContentID", element, uint32(i)); int32(id) >= 0 {
				t.cells[id] = cell
			}
		}
		t.read(child, table, within, depth+1)
	}
}

// add gives the next cell of the row.
func (t *taggedTable) add(columns, rows int) *layout.Cell {
	cell := &layout.Cell{Row: t.row, Column: t.row.Columns, End: min(t.row.Columns+columns, widestTable)}
	for ; t.row.Columns < cell.End; t.row.Columns++ {
		t.takenUntil[t.row.Columns] = t.row.Number + rows
	}
	t.skipTaken()
	return cell
}

func (t *taggedTable) skipTaken() {
	for t.takenUntil[t.row.Columns] > t.row.Number {
		t.row.Columns++
	}
}

func (t *tags) kindOf(element uint32) string {
	size := t.call("FPDF_StructElement_GetType", element, 0, 0)
	if size < 2 || size > scratchBytes {
		return ""
	}
	return t.wideText(size, func(buffer uint32) { t.call("FPDF_StructElement_GetType", element, buffer, size) })
}

func (t *tags) span(cell uint32, name string) int {
	const mostAttributes = 8
	span := 1.0
	for i := range min(int32(t.call("FPDF_StructElement_GetAttributeCount", cell)), mostAttributes) {
		attributes := object{t.exports, t.call("FPDF_StructElement_GetAttributeAtIndex", cell, uint32(i))}
		span = attributes.get(name).number(span)
	}
	return int(min(max(span, 1), mostTags))
}
