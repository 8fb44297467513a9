package numfmt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/lazy"
)

// Respelling is what makes LibreOffice draw a value as Excel does. It is empty if there is no need. Its code still
// suits other numbers, since a chart's axis may take it.
type Respelling struct {
	Code   string
	Colour int // for the font, from 1 in Excel's palette; LibreOffice has another
}

// ForTruths shows 1 and 0 as a cell shows TRUE and FALSE.
func (f *Format) ForTruths() Respelling {
	return Respelling{Code: fmt.Sprintf("%[1]q;%[1]q;%[2]q", f.Text("TRUE").Text, f.Text("FALSE").Text)}
}

// Sheet is the settings that change what its cells show.
type Sheet struct{ HidesZeros, From1904 bool }

// ForNumber mends a zero that its sheet hides, a date before March 1900, which would be a day early, a negative time,
// which would count back from midnight, and a format with conditions, which would lose a minus or give 0 the wrong
// section.
func (f *Format) ForNumber(value float64, in Sheet) Respelling {
	s, signed := f.sectionFor(value)
	switch {
	case value == 0 && in.HidesZeros && !f.HasFormForZero():
		return Respelling{Code: f.bothSigns(1) + `;""`}
	case s == nil:
		return Respelling{}
	case s.namesDay() && !in.From1904 && 0 <= value && value < falseLeapDay+1:
		early, later := s.withDay(int64(value)), choice().ReplaceAllString(s.code, "")
		return Respelling{fmt.Sprintf("[<%d]%s;%s", falseLeapDay+1, early, later), paletteIndex(s.color)}
	case value <= 0 && strings.ContainsAny(choice().FindString(f.numbers[0].code), "<>="),
		value < 0 && signed && s.isDate && !s.namesDay(), strings.HasPrefix(s.color, "color"),
		strings.Contains(s.locale, "-"), // it knows a language by its number, and not as en-GB
		!s.isDate && signBeforePoint().MatchString(s.code):
		return Respelling{f.bothSigns(value), paletteIndex(s.color)}
	}
	return Respelling{}
}

// Nudged is a value that LibreOffice rounds as Excel does this one. It takes 0.285 for a little under 28.5%, and cuts
// off the fraction of a second, so that 8:59:59.9 is 8:59.
func (f *Format) Nudged(value float64) float64 {
	const lastDigits = 1 + 0x1p-51 // which its comparisons ignore
	switch s, _ := f.sectionFor(value); {
	case s == nil:
	case s.isDate && !s.has(digit) && math.Round(value*secondsInDay) > value*secondsInDay:
		return math.Round(value*secondsInDay) / secondsInDay
	case s.scale > 0 && f.Number(value, false) != f.Number(value*(1-1e-12), false): // it lies half way
		return value * lastDigits
	}
	return value
}

// bothSigns is a format of two sections with no choices in them, of which one is that of the value.
func (f *Format) bothSigns(value float64) string {
	bare := func(value float64) string {
		s, signed := f.sectionFor(value)
		code := "General"
		if s != nil {
			code = signBeforePoint().ReplaceAllString(choice().ReplaceAllString(s.code, ""), "$1#$3")
		}
		if value < 0 && signed && code != "" {
			return "-" + code
		}
		return code
	}
	if value < 0 {
		return bare(-value) + ";" + bare(value)
	}
	return bare(value) + ";" + bare(-max(value, 1))
}

// withDay is the code of a date with its day, month and year spelled out. Its time is left to be filled in.
func (s *section) withDay(day int64) (code string) {
	for _, it := range s.items {
		switch {
		case it.kind == datePart && strings.ContainsAny(it.text[:1], "ymd"):
			code += `"` + string(newMoment(day*secondsInDay, false).appendPart(nil, it.text)) + `"`
		case it.kind == literal:
			code += `"` + it.text + `"`
		case it.kind == elapsed:
			code += "[" + strings.ReplaceAll(it.text, "n", "m") + "]"
		default:
			code += strings.ReplaceAll(it.text, "n", "m")
		}
	}
	return strings.ReplaceAll(code, `""`, "")
}

// signBeforePoint matches a format such as $.00, whose whole number LibreOffice would put before the sign.
var signBeforePoint = lazy.Regexp(`^(("[^"]*"|\\.|\[[^\]]*\]|[^"\\[.0#?])+)(\.[0#?])`)

// choice matches the start of a section that picks its values, its colour or its language.
var choice = lazy.Regexp(`^(\[([<>=][^\]]*|[\w ]{3,}|\$-[^\]]*)\])+`)

func paletteIndex(colour string) int {
	if index, err := strconv.Atoi(strings.TrimPrefix(colour, "color")); err == nil {
		return index
	}
	return 1 + slices.Index([]string{"black", "white", "red", "green", "blue", "yellow", "magenta", "cyan"}, colour)
}

var sectionCode = lazy.Regexp(`("[^"]*"|\\.|[^;])*;`)

func codeOfSection(code string, index int) string {
	if codes := sectionCode().FindAllString(code+";", -1); index < len(codes) {
		return strings.TrimSuffix(codes[index], ";")
	}
	return ""
}
