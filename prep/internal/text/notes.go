package text

import (
	"sort"
	"strings"
	"unicode"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
)

// citation matches numbers, lists and ranges that are raised or in square brackets.
var citation = lazy.Regexp(`⁽?[` + block.RaisedDigits + `]+([,⁻–-][\pZ\s]?[` + block.RaisedDigits + `]+)*⁾?|` +
	`\^\(\d+([,–-]\pZ?\d+)*\)|` + bracketed + `([,–-]\s?` + bracketed + `)*`)

const bracketed = `\[\d+([,–-][\pZ\s]?(pp?\.\pZ?)?\d+)*\]`

// markNotes takes the letters of s.
func markNotes(letters []letter, s string) {
	for _, at := range citation().FindAllStringIndex(s, -1) {
		i := sort.Search(len(letters), func(i int) bool { return letters[i].Start >= at[0] })
		for ; i < len(letters) && letters[i].Start < at[1]; i++ {
			letters[i].isNote = letters[i].code != ' ' || letters[i].End < at[1] // a space has its last letter's place
		}
	}
}

// wholeNote is how many letters to pass over of the citations that follow the first letter of text.
func wholeNote(text []letter) int {
	end := 1
	for end < len(text) && text[end].isNote {
		end++
	}
	return passedOver(text, end)
}

// noteMark is how many letters to pass over of a footnote's mark, such as ¹², ^12 or ^iv, which follows the first
// letter of text. Its number stays if that is wanted next.
func noteMark(text []letter, want rune) int {
	const number = 2 // where it starts
	end := number
	if end == len(text) || text[end].code == want {
		return 1
	}
	digits := "ivxlc*†‡§"
	if unicode.IsDigit(text[end].code) {
		digits = "0123456789"
	}
	for end < len(text) && strings.ContainsRune(digits, text[end].code) {
		end++
	}
	return passedOver(text, end)
}

// passedOver counts the letters of a mark that follows the first of text, with its second space if it has two.
func passedOver(text []letter, end int) int {
	if end < len(text) && text[end].code == ' ' && text[0].code == ' ' {
		end++
	}
	return end - 1
}
