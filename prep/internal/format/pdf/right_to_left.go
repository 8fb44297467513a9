package pdf

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

func isRightToLeft(code rune) bool {
	const firstHebrew = 0x0590
	if code < firstHebrew {
		return false
	}
	properties, _ := bidi.LookupRune(code)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// orderRightToLeft takes the letters of a word from left to right, and puts those of a Hebrew or Arabic one as they are
// typed. Numbers and Latin letters within it keep their direction.
func orderRightToLeft(letters []letter) {
	if !slices.ContainsFunc(letters, func(l letter) bool { return slices.ContainsFunc(l.codes, isRightToLeft) }) {
		return
	}
	slices.Reverse(letters)
	runsRight := func(i int) bool {
		return i < len(letters) && !isRightToLeft(letters[i].code) &&
			(unicode.IsLetter(letters[i].code) || unicode.IsDigit(letters[i].code))
	}
	for start := 0; start < len(letters); start++ {
		end := start
		for runsRight(end) || end > start && runsRight(end+1) && strings.ContainsRune(".,:/-@_٫٬", letters[end].code) {
			end++
		}
		slices.Reverse(letters[start:end])
		start = end
	}
	for _, l := range letters {
		orderLigature(l)
	}
	faceInwards(letters, ")]}", "([{")
	slices.Reverse(letters)
	faceInwards(letters, "([{", ")]}")
	slices.Reverse(letters)
}

// faceInwards replaces the brackets that come before a word's first letter. Files differ in whether they name a
// mirrored bracket by its look or by its meaning.
func faceInwards(letters []letter, from, to string) {
	for _, l := range letters {
		if unicode.IsLetter(l.code) || unicode.IsDigit(l.code) {
			return
		}
		if i := strings.IndexRune(from, l.code); i >= 0 {
			l.codes[0] = rune(to[i])
		}
	}
}

// orderLigature undoes PDFium's reversal of the letters that one shape stands for. It does not reverse those of a
// lam-alef that the file gives as one character, or those of a text that replaces the shapes.
func orderLigature(l letter) {
	const lam, alefs = 'ل', "اأإآ"
	lamAlef := len(l.codes) == 2 && l.codes[0] == lam && strings.ContainsRune(alefs, l.codes[1])
	if !lamAlef && isRightToLeft(l.code) {
		slices.Reverse(l.codes)
	}
}
