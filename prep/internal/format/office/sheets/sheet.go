package sheets

import (
	"errors"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
)

// A row of so many points, or a column of so many digits, shows nothing.
const thinnestRow, thinnestColumn = 3, 0.3

// sheetReader turns one sheet into blocks.
type sheetReader struct {
	*scanner
	book  *workbook
	sheet *sheet
	used  budget

	grid          grid
	values        []block.Value
	at            place
	formulas      map[int]*sharedFormula
	arrays        []cell // the first of each array formula that has no result, until its last row is past
	hiddenRows    map[int]bool
	hiddenColumns [maxColumns]bool
	margins       []block.Block
	pictures      []block.Block // that are no drawings
	prompts       []comment
	hidesZeros    bool
	isDamaged     bool
}

func (r *sheetReader) read() {
	r.formulas, r.hiddenRows = map[int]*sharedFormula{}, map[int]bool{}
	hasCells := false
	for name := range r.children {
		switch string(name) {
		case "sheetViews":
			for range r.children {
				r.hidesZeros = r.raw("showZeros") != nil && !r.isSet("showZeros")
			}
		case "cols":
			r.readColumns()
		case "sheetData":
			r.isDamaged = r.isDamaged || hasCells
			if !hasCells {
				r.readRows()
			}
			hasCells = true
		case "headerFooter":
			r.readMargins()
		case "picture": // behind all the cells
			r.recolor([]area{{place{1, 0}, place{maxRows, maxColumns}}})
			r.addPicture("background")
		case "legacyDrawingHF":
			r.addPicture("in a header or footer")
		default:
			r.readRanges()
		}
	}
	r.recolor(r.sheet.tables)
	if r.isDamaged {
		r.fail(fault.Damaged.Errorf("some of its cells are missing"))
	}
	if r.err == nil || errors.Is(r.err, fault.Damaged) {
		r.finishRows()
	}
}

func (r *sheetReader) blocks() (blocks []block.Block) {
	if len(r.grid.rows) > 0 {
		blocks = append(blocks, block.Block{Kind: block.Table, Rows: r.grid.rows})
	}
	return slices.Concat(blocks, r.sheet.drawings, r.pictures, r.margins)
}

func (r *sheetReader) addPicture(where string) {
	r.spend(budget{cells: 1})
	picture := block.Word{Text: where, Mark: &block.Mark{Role: block.Picture}}
	r.pictures = append(r.pictures, block.Block{Words: []block.Word{picture}})
}

func (r *sheetReader) readRows() {
	for name := range r.children {
		if string(name) == "row" {
			r.readRow()
		}
	}
	if r.err == nil {
		r.grid.sort()
	}
}

func (r *sheetReader) readColumns() {
	for range r.children {
		if r.isSet("hidden") || r.isAtMost("width", thinnestColumn) {
			first, end := max(r.integer("min", 1), 1)-1, min(r.integer("max", 0), maxColumns)
			for column := first; column < end; column++ {
				r.hiddenColumns[column] = true
			}
			r.spend(budget{steps: max(end-first, 0)})
		}
	}
}

// readRanges applies what the element that was just opened, and those in it, say of the cells.
func (r *sheetReader) readRanges() {
	switch string(r.name) {
	case "mergeCell":
		r.merge(areas(r.attr("ref")))
	case "hyperlink":
		r.link(areas(r.attr("ref")))
	case "dataValidation":
		r.readValidation()
	case "conditionalFormatting":
		r.recolor(areas(r.attr("sqref")))
		for name := range r.children {
			if string(name) == "sqref" { // in the newer form
				r.recolor(areas(r.text()))
			}
		}
	default:
		for range r.children {
			r.readRanges()
		}
	}
}

func (r *sheetReader) within(all []area, visit func(a area, at place, word *block.Word)) {
	const search = 20
	for _, a := range all {
		if r.err == nil {
			r.spend(budget{steps: search + r.grid.within(a, func(at place, word *block.Word) { visit(a, at, word) })})
		}
	}
}

// merge hides what a merged cell covers.
func (r *sheetReader) merge(all []area) {
	r.within(all, func(a area, at place, word *block.Word) {
		if at != a.first {
			word.Mark = unseen
		}
	})
}

// recolor shows the words that are like their ground, where a table's style or a rule may change either colour.
func (r *sheetReader) recolor(all []area) {
	r.within(all, func(_ area, _ place, word *block.Word) {
		if word.Mark == likeItsGround {
			word.Mark = nil
		}
	})
}

func (r *sheetReader) link(all []area) {
	address := r.sheet.relationships.ByID(r.attr("id")).Target
	if location := r.attr("location"); location != "" {
		address += "#" + location
	}
	r.spend(budget{textBytes: len(address)})
	mark := &block.Mark{Role: block.Link, Name: address}
	r.within(all, func(_ area, _ place, word *block.Word) {
		if word.Mark == nil && address != "" {
			word.Mark = mark
			r.spend(budget{textBytes: len(address)})
		}
	})
}

// marginCode is one of a printed header's codes, for a font, a size, a colour, a place or a field.
var marginCode = lazy.Regexp(`&(?:"[^"]*"|\d+|K[0-9A-Fa-f+-]{6}|.)`)

func (r *sheetReader) readMargins() {
	const kinds, longest = 6, 2000
	for range r.children {
		written := r.text()
		if len(r.margins) == kinds || len(written) > longest {
			r.isDamaged = true
			return
		}
		r.spend(budget{steps: 20 * len(written)})
		text := strings.TrimSpace(marginCode().ReplaceAllStringFunc(unescape(written), marginField))
		if text != "" && text != "Page "+block.AnyPageNumber { // LibreOffice gives every sheet that footer
			r.margins = append(r.margins, block.Block{Kind: block.Note, Words: block.Split(text, nil)})
		}
	}
}

func marginField(code string) string {
	switch code {
	case "&&":
		return "&"
	case "&L", "&C", "&R":
		return " "
	case "&P":
		return block.AnyPageNumber
	case "&N":
		return block.AnyPageCount
	case "&D":
		return "(date)"
	case "&T":
		return "(time)"
	}
	return ""
}

func (r *sheetReader) finishRows() {
	for _, c := range slices.Concat(r.sheet.comments, r.prompts) {
		r.grid.add(c.place, c.Word)
	}
	r.grid.sort()
	for i := range r.grid.rows {
		row := &r.grid.rows[i]
		row.Hidden = r.hiddenRows[row.Number]
		for j := range row.Cells {
			row.Cells[j].Hidden = r.hiddenColumns[row.Cells[j].Column]
		}
	}
}
