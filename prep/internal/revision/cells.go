package revision

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"strconv"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// cell is one that shows or stores something.
type cell struct {
	row, column int // from 1
	words       []block.Word
	hidden      bool
	value       *block.Value // never nil
}

var noValue block.Value

func byPlace(a, b cell) int { return cmp.Or(a.row-b.row, a.column-b.column) }

// cellsOf gives a sheet's cells by rows, and the rest of it, such as charts and text boxes.
func cellsOf(sheet block.Page) (cells []cell, rest block.Page) {
	for _, b := range sheet.Blocks {
		if len(b.Rows) == 0 || b.Rows[0].Number == 0 {
			rest.Blocks = append(rest.Blocks, b)
			continue
		}
		for _, row := range b.Rows {
			for _, c := range row.Cells {
				cells = append(cells, cell{row.Number, c.Column + 1, c.Words, row.Hidden || c.Hidden, &noValue})
			}
		}
	}
	shown := len(cells)
	for i, v := range sheet.Values {
		c := cell{row: int(v.Row), column: int(v.Column) + 1, value: &sheet.Values[i]}
		if at, found := slices.BinarySearchFunc(cells[:shown], c, byPlace); found {
			cells[at].value = c.value
		} else {
			cells = append(cells, c)
		}
	}
	if len(cells) > shown {
		slices.SortStableFunc(cells, byPlace)
	}
	return cells, rest
}

var seed = maphash.MakeSeed()

// linesOf gathers cells into lines. place gives a cell's line, and where it counts along it, or None.
func linesOf(cells []cell, place func(cell) (number, along int)) (lines []line) {
	contents := map[int][]uint64{}
	for _, c := range cells {
		number, along := place(c)
		all := contents[number]
		if along != None && c.value.Form == block.NoResult { // its references shift
			all = append(all, uint64(along))
		} else if along != None {
			all = append(all, uint64(along)+maphash.String(seed, text.Quote(c.words)))
		}
		contents[number] = all
	}
	for _, number := range slices.Sorted(maps.Keys(contents)) {
		lines = append(lines, line{number, contents[number]})
	}
	return lines
}

func (c cell) name() string { return block.ColumnName(c.column-1) + strconv.Itoa(c.row) }

func (c cell) text() string {
	if c.hidden {
		return text.Quote(c.words) + " (hidden)"
	}
	return text.Quote(c.words)
}

// marks is a cell's text without its value.
func (c cell) marks() string {
	c.words = slices.Clone(c.words)
	for i, w := range c.words {
		if !w.Mark.Has(block.Comment) {
			c.words[i].Text = ""
		}
	}
	return c.text()
}

func (c cell) isNumber() bool { return c.value.Form == block.Digits || c.value.Form == block.Formatted }

// sameNumber goes by the 15 digits that spreadsheets keep. Some programs save 17.
func sameNumber(a, b float64) bool {
	lastDigit := math.Pow(10, math.Floor(math.Log10(max(math.Abs(a), math.Abs(b))))-14)
	return a == b || math.Abs(a-b) < 0.75*lastDigit
}

// sameResult allows for two programs that work out one formula in different steps. Some round a tiny rest to 0.
func sameResult(a, b float64) bool {
	return math.Abs(a-b) < 1e-13*max(math.Abs(a), math.Abs(b)) || (a == 0 || b == 0) && math.Abs(a-b) < 1e-9
}

// compareCells describes both if they differ, with what they store where their words do not show the difference.
func (w *workbooks) compareCells(s *sheetPair, cells [2]cell) (texts [2]string, differ bool) {
	before, after := cells[0], cells[1]
	formulas := [2]string{w.formulaOf(before), w.formulaOf(after)}
	sameFormula := w.sameFormula(s, formulas)
	lacksResult := before.value.Form == block.NoResult || after.value.Form == block.NoResult
	a, b := before.value.Number, after.value.Number
	sameValue := before.isNumber() == after.isNumber() &&
		(sameNumber(a, b) || sameFormula && formulas[0] != "" && sameResult(a, b))

	texts = [2]string{before.text(), after.text()}
	sameText := texts[0] == texts[1]
	areDigits := before.value.Form == block.Digits && after.value.Form == block.Digits
	if sameFormula && (sameValue && sameText ||
		(lacksResult || sameValue && areDigits) && before.marks() == after.marks()) {
		w.Respelled = w.Respelled || !sameText
		return texts, false
	}
	for side, c := range cells {
		switch {
		case sameValue || !sameText:
		case c.isNumber():
			texts[side] += " (" + strconv.FormatFloat(c.value.Number, 'G', 15, 64) + ")"
		default:
			texts[side] += " (text)"
		}
		if !sameFormula {
			texts[side] = c.withFormula(texts[side], formulas[side])
		}
	}
	return texts, true
}

func (c cell) withFormula(words, formula string) string {
	switch {
	case formula == "" || c.value.Form == block.NoResult:
		return words
	case words == "":
		return "(=" + text.Line(formula) + ")"
	}
	return words + " (=" + text.Line(formula) + ")"
}

func (w *workbooks) formulaOf(c cell) string {
	if c.value.Formula == nil || w.formulaBytes > maxFormulaBytes {
		return ""
	}
	formula := c.value.Formula(c.row, c.column-1)
	w.formulaBytes += len(formula)
	return formula
}
