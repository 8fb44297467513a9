// Package numfmt shows a value as a spreadsheet's number format says, in English. The library nfp parses the format.
package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/lazy"
)

// Format is a parsed format. Several goroutines may use it at once.
type Format struct {
	numbers []section // up to three
	text    *section
	size    int
}

// Shown is what a format makes of a value.
type Shown struct {
	Text  string // empty if the format hides the value
	Color string // in lower case, if the format names one
}

// IsDate reports whether the format is one for dates or times.
func (f *Format) IsDate() bool { return len(f.numbers) > 0 && f.numbers[0].isDate }

// HasFormForZero reports whether the format has a third section, which shows even where a sheet hides its zeros.
func (f *Format) HasFormForZero() bool { return len(f.numbers) > 2 }

// Size is a measure of the work that showing one value takes.
func (f *Format) Size() int { return f.size }

// Text shows a cell's text.
func (f *Format) Text(value string) Shown {
	if f.text == nil {
		return Shown{Text: value}
	}
	return Shown{f.text.around(value), f.text.color}
}

// Number shows a number. Dates count from 1904 if the workbook says so, and otherwise from 1900.
func (f *Format) Number(value float64, from1904 bool) Shown {
	s, signed := f.sectionFor(value)
	if s == nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return Shown{Text: General(value)}
	}
	size, isZero := math.Abs(value), false
	var text string
	switch {
	case s.isDate && (value >= endOfDates || value < startOfDates):
		return Shown{General(value), s.color} // Excel fills the cell with #
	case s.isDate && signed && s.namesDay(): // LibreOffice writes days before 1900 as negative numbers
		return Shown{strings.TrimSpace(s.date(value, from1904)), s.color}
	case s.isDate:
		text = s.date(size, from1904)
	case s.has(whole):
		text = s.around(General(size))
	case s.has(slash):
		text, isZero = s.fraction(size)
	default:
		text, isZero = s.number(size)
	}
	if text = strings.TrimSpace(text); value < 0 && signed && !isZero && text != "" {
		text = "-" + text
	}
	return Shown{text, s.color}
}

// sectionFor picks a section. One that is for negative numbers alone has its own way to show the sign. It gets a minus
// if that is only a colour, which text lacks and LibreOffice may drop.
func (f *Format) sectionFor(value float64) (_ *section, signed bool) {
	i := f.indexFor(value)
	if i < 0 {
		return nil, true
	}
	s, first := &f.numbers[i], &f.numbers[0]
	followsPositives := i == 1 && first.when.operand == 0 && first.when.holds(1) && !first.when.holds(-1)
	takesNegatives := s.when.isNegative() || followsPositives && s.when.operator == ""
	showsValue := s.has(digit) || s.has(whole) || s.isDate
	return s, !takesNegatives || value < 0 && showsValue && !s.marksLoss(f.wordsAround(-value))
}

// indexFor is that of the first section that takes a value, or -1.
func (f *Format) indexFor(value float64) int {
	return slices.IndexFunc(f.numbers, func(s section) bool { return s.when.holds(value) })
}

// wordsAround is all that the section for a value writes besides the digits.
func (f *Format) wordsAround(value float64) string {
	if i := f.indexFor(value); i >= 0 {
		return f.numbers[i].words()
	}
	return ""
}

func (s *section) words() (all string) {
	for _, it := range s.items {
		if it.kind == literal {
			all += it.text
		}
	}
	return all
}

// lossMark matches a sign or a word, such as ( or CR, but no currency and no unit of one letter.
var lossMark = lazy.Regexp(`\pL{2,}|\p{Lo}|[^\pL\pN\p{Sc}\pZ%+.,]`)

// marksLoss reports whether a section has a mark that gains lack.
func (s *section) marksLoss(gains string) bool {
	words := s.words()
	return slices.ContainsFunc(lossMark().FindAllString(words, -1), func(mark string) bool {
		return strings.Count(words, mark) > strings.Count(gains, mark)
	})
}

// General shows a number that has no format, with the 15 digits that a spreadsheet keeps.
func General(value float64) string {
	size := math.Abs(value)
	switch {
	case size < 1e15 && value == math.Trunc(value):
		return strconv.FormatInt(int64(value), 10)
	case size < 1e-4 && size >= 1e-9:
		return strings.TrimRight(strconv.FormatFloat(value, 'f', 14-int(math.Floor(math.Log10(size))), 64), "0")
	}
	return strconv.FormatFloat(value, 'G', 15, 64)
}

// around puts the section's own words around a value.
func (s *section) around(value string) string {
	var out strings.Builder
	given := false
	for _, it := range s.items {
		switch {
		case it.kind != whole:
			out.WriteString(it.text)
		case !given: // once, or a short format could make a huge text
			out.WriteString(value)
			given = true
		}
	}
	return out.String()
}
