package block

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Shift is where text stands against its line.
type Shift uint8

// The shifts.
const (
	Level Shift = iota
	Raised
	Lowered
)

// Shifts has them by the names that Word files and workbooks use.
var Shifts = map[string]Shift{"superscript": Raised, "subscript": Lowered}

// ShiftOf is that of a letter with a share of the size of its word's largest, which it stands so many of its own ems
// above. A letter of full size must stand clearly apart, as TeX's E does not, and less than a fraction's parts do.
func ShiftOf(letter rune, share, rise float64) Shift {
	if share >= 0.85 && (!isLetterOrNumber(letter) || math.Abs(rise) < 0.23 || math.Abs(rise) > 0.6) {
		return Level
	}
	return ShiftBy(rise)
}

// ShiftBy is that of text which a file only places so many of its own ems above its line.
func ShiftBy(rise float64) Shift {
	switch {
	case rise > 0.2:
		return Raised
	case rise < -0.1:
		return Lowered
	}
	return Level
}

// RaisedDigits are those that [Shift.Spell] writes for 0 to 9.
const RaisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

const plainDigits = "0123456789+-−()"

var (
	shiftedDigits = [...][]rune{Raised: []rune(RaisedDigits + "⁺⁻⁻⁽⁾"), Lowered: []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")}
	shiftSigns    = [...]string{Raised: "^", Lowered: "_"}
	ordinals      = []string{"st", "nd", "rd", "th", "er", "re", "eme", "ème"}
)

// Spell keeps text from running on with that before and after it: 10³ and 2^n are not 103 and 2n. A web page's
// shifted.js has the same rule.
func (s Shift) Spell(before, text, after string) string {
	if s == Level {
		return text
	}
	term := strings.TrimSpace(text)
	if strings.Trim(term, plainDigits+" \u00a0,.") == "" {
		return strings.Map(s.digit, text)
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	runsOn := (isLetterOrNumber(last) || last == ')') && strings.HasPrefix(text, term) && term[0] != '[' &&
		strings.ContainsFunc(term, isLetterOrNumber)
	if !runsOn || s == Raised && unicode.IsDigit(last) && slices.Contains(ordinals, strings.ToLower(term)) {
		return text
	}
	space := text[len(term):]
	next, _ := utf8.DecodeRuneInString(after)
	if utf8.RuneCountInString(term) > 1 || space == "" && isLetterOrNumber(next) {
		term = "(" + term + ")"
	}
	return shiftSigns[s] + term + space
}

func (s Shift) digit(r rune) rune {
	if i := slices.Index([]rune(plainDigits), r); i >= 0 {
		return shiftedDigits[s][i]
	}
	return r
}

func isLetterOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
