package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"viewimage/prep/internal/block"
)

const (
	softHyphen = '\u00ad'

	// lineHyphen stands for a hyphen and the line break after it. It may split a word, or belong to it.
	lineHyphen rune = -1

	// raised stands before digits such as ¹², which may be the mark of a footnote, and lowered before ₁₂.
	raised  rune = -2
	lowered rune = -3

	// In a query, these stand for a currency's sign or name and for a comma, or for nothing.
	anyCurrency rune = -4
	anyComma    rune = -5
)

// letter is a character as it is compared, and the bytes that it came from.
type letter struct {
	code   rune
	isSign bool // it may show only an index, a power or a line's end, so a query may leave it out
	mayCut bool // it is a line's end, which cuts a word if that is wider than its cell
	isNote bool // it is part of a mark that cites or refers, such as ²,³ or [12]
	Range
}

// folder removes the differences that a search ignores.
type folder struct {
	letters []letter

	// These describe what has come since the last letter.
	space, lineBreak, softHyphen bool
}

// fold has no space at either end, and never two in a row.
func fold(s string) []letter {
	f := folder{letters: make([]letter, 0, len(s))}
	for start := 0; start < len(s); {
		from := Range{Start: start, End: start + 1}
		if s[start] < utf8.RuneSelf && (from.End == len(s) || s[from.End] < utf8.RuneSelf) {
			f.add(rune(s[start]), from)
		} else {
			from.End = start + max(norm.NFKC.NextBoundaryInString(s[start:], true), 1)
			for _, code := range norm.NFKC.String(s[start:from.End]) {
				f.add(code, from)
			}
			if last, shift := len(f.letters)-1, shiftAt(s, start); last > 0 && shift != 0 {
				f.letters = slices.Insert(f.letters, last, letter{code: shift, isSign: shift == lowered, Range: from})
			}
		}
		start = from.End
	}
	if strings.ContainsAny(s, "^_") {
		markSigns(f.letters)
	}
	if strings.ContainsAny(s, "^["+block.RaisedDigits) {
		markNotes(f.letters, s)
	}
	return f.letters
}

// shiftAt is raised or lowered where such characters start, and otherwise 0.
func shiftAt(s string, offset int) rune {
	before, _ := utf8.DecodeLastRuneInString(s[:offset])
	first, _ := utf8.DecodeRuneInString(s[offset:])
	starts := func(set string) bool { return strings.ContainsRune(set, first) && !strings.ContainsRune(set, before) }
	switch {
	case starts(block.RaisedDigits + "⁺⁻⁽⁾ⁿ"):
		return raised
	case starts("₀₁₂₃₄₅₆₇₈₉₊₋₍₎"):
		return lowered
	}
	return 0
}

// markSigns finds those of V_(max) and 2^(n+1), and the space that a formula has in H_2 O.
func markSigns(letters []letter) {
	is := func(i int, code rune) bool { return 0 <= i && i < len(letters) && letters[i].code == code }
	isShift := func(i int) bool { return i > 0 && (is(i, '_') || is(i, '^')) }
	var open []bool // for each bracket, whether it is a sign
	for i := range letters {
		switch l := &letters[i]; l.code {
		case '_':
			l.isSign = true
		case '(':
			l.isSign = isShift(i - 1)
			open = append(open, l.isSign)
		case ')':
			if len(open) > 0 {
				l.isSign, open = open[len(open)-1], open[:len(open)-1]
			}
		case ' ':
			term := i - 1
			for term > 0 && unicode.IsDigit(letters[term].code) && unicode.IsDigit(letters[term-1].code) {
				term--
			}
			l.isSign = l.isSign || isShift(term-1) || is(i-1, ')') && letters[i-1].isSign
		}
	}
}

func (f *folder) add(code rune, from Range) {
	switch {
	case code > ' ' && code <= '~' && (code < 'A' || code > 'Z') && !f.space: // most letters, which stay as they are
		f.letters, f.softHyphen = append(f.letters, letter{code: code, Range: from}), false
	case unicode.IsSpace(code):
		f.space = true
		f.lineBreak = f.lineBreak || code == '\n'
	case code == softHyphen:
		f.softHyphen = !f.space
	case unicode.IsControl(code), code > unicode.MaxLatin1 && unicode.In(code, unicode.Cf, unicode.Variation_Selector):
	default:
		if f.space && len(f.letters) > 0 {
			f.addGap(code)
		}
		f.space, f.lineBreak, f.softHyphen = false, false, false
		code = plain(code)
		if code == 'ß' {
			code = 's'
			f.letters = append(f.letters, letter{code: code, Range: from})
		}
		f.letters = append(f.letters, letter{code: code, Range: from})
	}
}

// addGap adds what the space between the last letter and next amounts to.
func (f *folder) addGap(next rune) {
	n := len(f.letters)
	last := f.letters[n-1]
	switch {
	case f.lineBreak && last.code == '-' && n > 1 && f.letters[n-2].code > ' ':
		f.letters[n-1].code = lineHyphen
	case f.lineBreak && f.softHyphen:
	case IsUnspaced(last.code), IsUnspaced(next):
	default:
		mayCut := f.lineBreak && isInWord(last.code) && isInWord(next)
		f.letters = append(f.letters, letter{' ', f.lineBreak && f.mayGoOn(next), mayCut, false, last.Range})
	}
}

// mayGoOn reports whether a line may have ended inside a word. An address breaks beside a sign, and a long word
// anywhere. A number breaks only after its minus.
func (f *folder) mayGoOn(next rune) bool {
	const long = 16
	isSign := func(code rune) bool { return unicode.IsPunct(code) || unicode.IsSymbol(code) }
	end := f.letters[max(len(f.letters)-long, 0):]
	last := end[len(end)-1].code
	if len(end) == long && !slices.ContainsFunc(end, func(l letter) bool { return l.code == ' ' && !l.isSign }) {
		return true
	}
	wouldBeNumber := unicode.IsDigit(next) && strings.ContainsRune(".,:", last)
	return (isSign(last) || isSign(next)) && !wouldBeNumber
}

func isInWord(code rune) bool { return unicode.IsLetter(code) || unicode.IsDigit(code) }

// IsUnspaced holds for the scripts whose lines break where there is no space.
func IsUnspaced(code rune) bool {
	const firstThai = 0x0e00
	return code >= firstThai &&
		unicode.In(code, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// plain is a character in lower case, or as a keyboard has it.
func plain(code rune) rune {
	switch code {
	case '‘', '’', '‚', '‛', 'ʼ':
		return '\''
	case '“', '”', '„', '‟':
		return '"'
	case '‐', '‒', '–', '−':
		return '-'
	}
	return unicode.ToLower(unicode.ToUpper(code)) // some letters have two lower cases
}
