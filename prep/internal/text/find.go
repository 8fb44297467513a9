// Package text prints and searches the blocks of a document, whatever its format.
package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Query is words to search for. It ignores case, ligatures, line breaks, runs of space, soft hyphens, a hyphen at the
// end of a line, the shapes of quotes and hyphens, footnote marks, and the signs of what is raised or lowered.
type Query struct {
	letters   []letter
	spellings [][]letter              // the ways in which a sheet or a field may give the same words
	loosen    func([]letter) []letter // if set, what the text goes through as the letters have
}

// NewQuery prepares a search.
func NewQuery(words string) Query {
	return Query{letters: fold(words), spellings: append(yearFirst(words), inThousands(words)...)}
}

// Empty reports whether there is nothing to search for.
func (q Query) Empty() bool { return len(q.letters) == 0 }

// In yields the matches in s, in order. They do not overlap.
func (q Query) In(s string) iter.Seq[Range] { return q.in(s, nil) }

func (q Query) in(s string, mayRespell func(Range) bool) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		if q.Empty() {
			return
		}
		letters := fold(s)
		if q.loosen != nil {
			letters = q.loosen(letters)
		}
		end := 0
		for i, first := range letters {
			if first.Start < end {
				continue
			}
			n := 0
			if first.code == q.letters[0].code || first.code == lineHyphen {
				startsWord := i == 0 || !isInWord(letters[i-1].code)
				n = prefix(q.letters, letters[i:], startsWord)
			}
			for j := 0; mayRespell != nil && n == 0 && j < len(q.spellings); j++ {
				n = prefix(q.spellings[j], letters[i:], false)
				if n > 0 && !mayRespell(Range{first.Start, letters[i+n-1].End}) {
					n = 0
				}
			}
			if n > 0 {
				end = letters[i+n-1].End
				if !yield(Range{Start: first.Start, End: end}) {
					return
				}
			}
		}
	}
}

// prefix is how many letters at the start of text match the wanted ones, or 0. Only whole words match across
// a line's end that may cut one, since parts of two would often do so by chance.
func prefix(wanted, text []letter, startsWord bool) int {
	n, isCut := 0, false
	for len(wanted) > 0 {
		if n == len(text) {
			return 0
		}
		switch want, got := wanted[0].code, text[n].code; {
		case want == anyCurrency:
			wanted, n = wanted[1:], n+countCurrency(text[n:])
		case want == anyComma && got == ',':
			wanted, n = wanted[1:], n+1
		case got == ')' && text[n].isSign && n > 0 && closers(text[n:]) > closers(wanted):
			n++
		case want == got, want == lineHyphen && got == '-', want == '^' && got == raised, want == '_' && got == lowered:
			wanted = wanted[1:]
			n++
		case want == lineHyphen, want == raised, want == lowered, want == anyComma:
			wanted = wanted[1:]
		case want == '-' && got == lineHyphen:
			wanted = wanted[1:]
			if len(wanted) > 0 && wanted[0].code == ' ' { // it stands for the line break
				wanted = wanted[1:]
			}
			n++
		case (got == lineHyphen || text[n].isSign) && n > 0:
			n++
		case text[n].mayCut && startsWord && n > 0:
			n, isCut = n+1, true
		case text[n].isNote && n > 0 && !text[n-1].isNote && !unicode.IsDigit(want) && want != '(':
			n += wholeNote(text[n-1:])
		case (got == '^' || got == raised) && n > 0:
			n += noteMark(text[n-1:], want)
		default:
			return 0
		}
	}
	if isCut && n < len(text) && isInWord(text[n].code) {
		return 0
	}
	return n
}

// closers counts the closing brackets that letters start with, up to a few.
func closers(letters []letter) (n int) {
	for n < min(len(letters), 8) && letters[n].code == ')' {
		n++
	}
	return n
}

// Context is a match with the words around it, on one line.
func Context(s string, match Range) string {
	const around, longest = 60, 200 // characters
	end := forward(s[:match.End], match.Start, longest)
	start, end := backward(s, match.Start, around), forward(s, end, around)
	before, after := "", ""
	if start > 0 {
		before = "…"
		start += max(strings.IndexAny(s[start:match.Start], " \n"), 0) // a word is not cut
	}
	if end < len(s) {
		after = "…"
		if space := strings.LastIndexAny(s[:end], " \n"); space >= match.End {
			end = space
		}
	}
	line := strings.ReplaceAll(escape(s[start:end], false), "\t", " | ")
	return before + strings.Join(strings.Fields(line), " ") + after
}

func forward(s string, offset, characters int) int {
	for range characters {
		_, size := utf8.DecodeRuneInString(s[offset:])
		offset += size
	}
	return offset
}

func backward(s string, offset, characters int) int {
	for range characters {
		_, size := utf8.DecodeLastRuneInString(s[:offset])
		offset -= size
	}
	return offset
}
