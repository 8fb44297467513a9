package wording

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"viewimage/handler/internal/open"
	"viewimage/prep"
	"viewimage/schema"
)

// MaxCharacters bounds the text of one reading.
const MaxCharacters = 20000

// Reading words the text of one file.
type Reading struct {
	Voice
	File  *open.File
	First int // the page that it starts at
	Text  *prep.Text
	Notes Notes

	// Fits reports whether a reply has room for these words, and the facts of so many matches.
	Fits func(words string, matches int) bool
}

// join gives the notes, and then the parts that are not empty.
func (r Reading) join(parts ...string) string {
	notes := strings.Join(slices.Concat(r.Notes, warnings(r.Text.Caveats)), "\n")
	isEmpty := func(part string) bool { return part == "" }
	return strings.Join(slices.DeleteFunc(append([]string{notes}, parts...), isEmpty), "\n\n")
}

func (r Reading) fits(words string, matches int) bool {
	return utf8.RuneCountInString(words) <= MaxCharacters && r.Fits(words, matches)
}

// mostThatFit is the greatest n up to limit that fits, or else 0.
func mostThatFit(limit int, fits func(n int) bool) int {
	if fits(limit) { // it may be shorter than the one before it, which must say what is left
		return limit
	}
	return sort.Search(limit, func(n int) bool { return !fits(n + 1) })
}

// longest is the greatest n up to limit whose words fit, or else 0.
func (r Reading) longest(limit int, words func(n int) string) int {
	return mostThatFit(limit, func(n int) bool { return r.fits(words(n), 0) })
}

// look is the call that shows a page or a region of it, after the words that lead to it. It is "" if that tool is off.
func (r Reading) look(lead string, page int, region *schema.Region) string {
	if !r.offers(schema.InspectImage) {
		return ""
	}
	return lead + r.inspectCall(r.File, schema.InspectArguments{Page: &page, Region: region})
}
