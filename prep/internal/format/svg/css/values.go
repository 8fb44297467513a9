// Package css reads the small languages inside an SVG file: style sheets, numbers, lengths, colours, transforms and
// path data. It knows nothing of elements.
package css

import (
	"math"
	"strconv"
	"strings"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

func skipSign(text string, i int) int {
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		i++
	}
	return i
}

func skipSpace(text string) string {
	for text != "" && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

// skipSeparator passes white space, with at most one comma in it.
func skipSeparator(text string) string { return skipSpace(strings.TrimPrefix(skipSpace(text), ",")) }

// CutNumber reads the number that text starts with. Like a browser, it takes none beyond a float32's range.
func CutNumber(text string) (value float64, rest string, ok bool) {
	end := skipDigits(text, skipSign(text, 0))
	if end < len(text) && text[end] == '.' {
		end = skipDigits(text, end+1)
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if digits := skipSign(text, end+1); skipDigits(text, digits) > digits { // or else it starts "em" or "ex"
			end = skipDigits(text, digits)
		}
	}
	if end == 0 {
		return 0, text, false
	}
	value, err := strconv.ParseFloat(text[:end], 64)
	if err != nil || !inRange(value) {
		return 0, text, false
	}
	return value, text[end:], true
}

func inRange(value float64) bool { return math.Abs(value) <= math.MaxFloat32 }

// Number reads a number with no unit.
func Number(text string) (value float64, ok bool) {
	value, rest, ok := CutNumber(strings.TrimSpace(text))
	return value, ok && rest == ""
}

// Fraction reads a number, or a percentage of 1.
func Fraction(text string) (value float64, ok bool) {
	value, rest, ok := CutNumber(strings.TrimSpace(text))
	if rest == "%" {
		return value / 100, ok
	}
	return value, ok && rest == ""
}

// Numbers reads a list of numbers as far as it is valid, and reports whether that is all of it.
func Numbers(text string) (values []float64, whole bool) {
	for text = skipSpace(text); text != ""; text = skipSeparator(text) {
		value, rest, ok := CutNumber(text)
		if !ok {
			return values, false
		}
		values, text = append(values, value), rest
	}
	return values, true
}

// Angle reads an angle as radians. A plain number is in degrees.
func Angle(text string) (radians float64, ok bool) {
	value, unit, ok := CutNumber(strings.TrimSpace(text))
	switch strings.ToLower(unit) {
	case "", "deg":
		return value * math.Pi / 180, ok
	case "grad":
		return value * math.Pi / 200, ok
	case "turn":
		return value * 2 * math.Pi, ok
	case "rad":
		return value, ok
	}
	return 0, false
}

// Fields splits a value at white space and commas, except within brackets and quotes.
func Fields(text string) []string {
	return split(text, func(c byte) bool { return c == ',' || isSpace(c) })
}

// Commas splits a value at its commas, except within brackets and quotes.
func Commas(text string) []string { return split(text, func(c byte) bool { return c == ',' }) }

func split(text string, separates func(byte) bool) (parts []string) {
	for text != "" {
		end := indexOutside(text, separates)
		if part := strings.TrimSpace(text[:end]); part != "" {
			parts = append(parts, part)
		}
		text = text[min(end+1, len(text)):]
	}
	return parts
}

// indexOutside finds the first byte that is wanted and is in no brackets or quotes, or else the end.
func indexOutside(text string, wanted func(byte) bool) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && wanted(c):
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return len(text)
}

// Function is a value such as blur(2px).
type Function struct {
	Name      string // in lower case
	Arguments string
}

// CutFunction reads the function that text starts with.
func CutFunction(text string) (f Function, rest string, ok bool) {
	name, inside, opened := strings.Cut(text, "(")
	end := indexOutside(inside, func(c byte) bool { return c == ')' })
	if !opened || end == len(inside) {
		return Function{}, text, false
	}
	return Function{strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(inside[:end])}, inside[end+1:], true
}

// Functions reads a list that holds nothing but functions.
func Functions(text string) (list []Function, ok bool) {
	for text = skipSpace(text); text != ""; text = skipSeparator(text) {
		var f Function
		if f, text, ok = CutFunction(text); !ok {
			return nil, false
		}
		list = append(list, f)
	}
	return list, true
}

// CutURL reads the url() that text starts with.
func CutURL(text string) (link, rest string, ok bool) {
	f, rest, ok := CutFunction(text)
	if !ok || f.Name != "url" {
		return "", text, false
	}
	return Unquote(f.Arguments), strings.TrimSpace(rest), true
}

// Unquote takes the quotes from around a string, if it has any.
func Unquote(text string) string { return strings.TrimSpace(strings.Trim(text, `"'`)) }
