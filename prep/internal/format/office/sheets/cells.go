package sheets

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/symbol"
)

var (
	unseen        = &block.Mark{Role: block.Hidden}
	likeItsGround = &block.Mark{Role: block.Hidden, TakesRoom: true} // unless something else colours the cell
	struck        = &block.Mark{Role: block.Deleted}
)

const daysTo1904 = 1462 // from where other workbooks start their dates

// cell is one as the file gives it.
type cell struct {
	place
	kind       []byte
	style      *style
	value      richText
	hasValue   bool
	isRichData bool
	formula    string
	shared     int    // the number of the formula that it shares, or -1
	fills      []area // the cells of its array formula

	form   block.Form // these two are known once it is shown
	number float64
}

func (r *sheetReader) readRow() {
	r.at = place{r.integer("r", r.at.row+1), -1}
	if r.isSet("hidden") || r.isAtMost("ht", thinnestRow) {
		r.hiddenRows[min(max(r.at.row, 0), maxRows+1)] = true
	}
	for depth := r.depth; r.child(depth); {
		if string(r.name) != "c" {
			continue
		}
		r.at.column++
		if name := r.raw("r"); len(name) > 0 {
			r.at = placeOf(name)
		}
		if r.isEmpty {
			continue
		}
		c := r.readCell()
		if !c.isCell() {
			r.fail(fault.Damaged.Errorf("a cell lies outside its sheet"))
		}
		if r.err == nil {
			r.joinArray(&c)
			r.show(&c)
			r.linkByFormula(&c)
			r.keepValue(&c)
		}
	}
}

func (r *sheetReader) readCell() cell {
	c := cell{
		place: r.at, kind: r.raw("t"), style: r.book.styles.at(r.integer("s", 0)), isRichData: r.raw("vm") != nil,
		shared: -1,
	}
	for depth := r.depth; r.child(depth); {
		switch string(r.name) {
		case "v":
			c.value.text, c.hasValue = cmp.Or(c.value.text, r.text()), true
		case "is":
			c.value, c.hasValue = r.book.styles.richText(r.scanner), true
		case "f":
			if string(r.raw("t")) == "shared" {
				c.shared = r.integer("si", -1)
			}
			if string(r.raw("t")) == "array" {
				c.fills = areas(r.attr("ref"))
			}
			if c.formula = r.text(); c.formula != "" && c.shared >= 0 {
				r.spend(budget{cells: 1})
				r.formulas[c.shared] = &sharedFormula{origin: c.place, text: c.formula}
			}
		}
	}
	return c
}

func (r *sheetReader) show(c *cell) {
	value := strings.TrimSpace(c.value.text)
	switch kind := string(c.kind); {
	case r.lacksResult(c):
		if shared := r.formulas[c.shared]; shared != nil && c.formula == "" {
			if !shared.isPaidFor {
				shared.isPaidFor = true
				r.spend(budget{steps: 50 * len(shared.text)})
			}
			c.formula = shared.at(c.row, c.column)
			r.spend(budget{steps: 4 * len(shared.pieces)})
		}
		c.form = block.NoResult
		r.add(c.place, "="+unescape(c.formula), c.style.markOf(inherited))
	case value == "":
	case kind == "s":
		index, err := strconv.Atoi(value)
		if err != nil || index < 0 || index >= len(r.book.strings) {
			r.isDamaged = true
			return
		}
		r.showText(c, r.book.strings[index])
	case kind == "inlineStr":
		r.showText(c, c.value)
	case kind == "str":
		r.showText(c, richText{text: unescape(c.value.text)})
	case kind == "b":
		if c.form = block.Formatted; value != "0" && value != "false" { // no formula takes it for the text TRUE
			c.number = 1
		}
		r.showText(c, richText{text: strings.ToUpper(strconv.FormatBool(c.number == 1))})
	case kind == "e" && c.isRichData && value == "#VALUE!": // what Excel saves for programs that know neither
		r.add(c.place, "a picture or linked data in the cell", &block.Mark{Role: block.Picture})
	case kind == "d":
		r.showDate(c, value)
	default:
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			r.showNumber(c, number)
		} else {
			r.add(c.place, unescape(value), c.style.markOf(inherited))
		}
	}
}

// keepValue keeps what a comparison needs beside the words.
func (r *sheetReader) keepValue(c *cell) {
	value := block.Value{Row: int32(c.row), Column: int16(c.column), Form: c.form, Number: c.number}
	if shared := r.formulas[c.shared]; shared != nil {
		value.Formula = shared.at
	} else if formula := c.formula; formula != "" {
		value.Formula = func(int, int) string { return unescape(formula) }
	}
	if value.Form == block.NoNumber && value.Formula == nil {
		return
	}
	if c.value.text == "" && c.form == block.NoNumber { // or it has been counted with its words
		r.spend(budget{cells: 1})
	}
	r.values = append(r.values, value)
}

func (r *sheetReader) showDate(c *cell, value string) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly, time.TimeOnly} {
		t, err := time.Parse(layout, value)
		if err != nil || !c.style.format().IsDate() {
			continue
		}
		serial := numfmt.Serial(t, r.book.from1904)
		if layout == time.TimeOnly {
			serial = t.Sub(t.Truncate(24*time.Hour)).Hours() / 24
		}
		if serial >= 0 {
			r.showNumber(c, serial)
			return
		}
	}
	r.add(c.place, unescape(value), c.style.markOf(inherited))
}

func (r *sheetReader) showNumber(c *cell, number float64) {
	format := c.style.format()
	r.spend(budget{steps: format.Size()})
	shown := format.Number(number, r.book.from1904)
	shown.Text = symbol.InFont(shown.Text, c.style.symbols)
	if c.form, c.number = block.Formatted, number; shown.Text == numfmt.General(number) {
		c.form = block.Digits
	}
	if r.book.from1904 && format.IsDate() && number >= 1 {
		c.number += daysTo1904
	}
	switch {
	case shown.Text == "":
		r.add(c.place, numfmt.General(number), unseen)
	case number == 0 && r.hidesZeros && !format.HasFormForZero():
		r.add(c.place, shown.Text, unseen)
	default:
		r.add(c.place, shown.Text, c.style.markOf(inkOf(shown)))
	}
}

func (r *sheetReader) showText(c *cell, value richText) {
	shown := c.style.format().Text(value.text)
	r.spend(budget{steps: c.style.format().Size()})
	switch {
	case strings.TrimSpace(value.text) == "":
		r.spend(budget{textBytes: len(value.text)})
	case shown.Text == "":
		r.add(c.place, value.text, unseen)
	case value.runs == nil || shown.Text != value.text:
		r.add(c.place, symbol.InFont(shown.Text, c.style.symbols), c.style.markOf(inkOf(shown)))
	default:
		start := int32(0)
		for _, run := range value.runs {
			font := run.symbols
			if run.ink == inherited {
				font = c.style.symbols
			}
			r.add(c.place, symbol.InFont(value.text[start:run.end], font), c.style.markOfPen(run.pen))
			start = run.end
		}
	}
}

func inkOf(shown numfmt.Shown) color {
	if shown.Color == "" {
		return inherited
	} else if ink, known := namedColors[shown.Color]; known {
		return ink
	}
	return unknown
}

func (s *style) markOf(ink color) *block.Mark {
	return s.markOfPen(pen{ink, s.isStruck, s.isTiny, s.symbols})
}

func (s *style) markOfPen(p pen) *block.Mark {
	if p.ink == inherited {
		p = s.pen
	}
	switch {
	case p.isTiny:
		return unseen
	case p.ink.isLike(s.ground):
		return likeItsGround
	case p.isStruck:
		return struck
	}
	return nil
}

func (r *sheetReader) add(at place, text string, mark *block.Mark) {
	if at.compare(r.grid.last) < 0 {
		r.spend(budget{steps: stepsToSort})
	}
	if r.spend(budget{cells: 1, textBytes: len(text)}); r.err == nil {
		r.grid.add(at, block.Word{Text: text, Mark: mark})
	}
}
