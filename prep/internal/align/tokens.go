package align

import (
	"bytes"
	"image"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"viewimage/prep/internal/block"
)

// A token is a run of letters or of digits, without case, accents or punctuation. So both sides have the same tokens,
// however they cut their words: at a tracked change, at a hyphen that ends a line, or before a footnote's number.
type token struct {
	id          rune // equal for equal letters
	first, last int  // the words that it lies in
	match       int  // the token on the other side, or none
	isNumber    bool // Arabic or Roman, as a page's may be
}

const none = -1

// word is a word of either side, with where it is printed.
type word struct {
	*block.Word
	run    int  // the paragraph or the cell that it is in
	page   int  // none if it is not known
	inNote bool // of a print
}

// side is the words of a source or of a print.
type side struct {
	words  []word
	tokens []token
}

// vocabulary numbers the letters of tokens. The diff library takes the numbers for characters.
type vocabulary map[string]rune

const (
	firstID   = 0xe000 // after the surrogates
	anyNumber = 0      // the id of a page's number, or of their count, in a header that is given once
)

func (v vocabulary) id(letters []byte) rune {
	id, known := v[string(letters)]
	if !known {
		id = firstID + rune(len(v))%(unicode.MaxRune-firstID)
		v[string(letters)] = id
	}
	return id
}

type class int

const (
	punctuation class = iota
	letter
	digit
	alone // of a script that has no spaces, so that a line may end anywhere
)

// picture stands for a picture, whose description is not printed.
const picture = "\ufffc"

func classOf(r rune) class {
	const firstUnspaced = 0xe00
	switch {
	case r >= firstUnspaced && (string(r) == picture ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)):
		return alone
	case unicode.IsLetter(r), r == '#': // a number that is too wide for its cell is printed as ###
		return letter
	case unicode.IsDigit(r):
		return digit
	}
	return punctuation
}

// tokenize adds the tokens of some words, counted in s.words. None goes on past the last of them.
func (s *side) tokenize(v vocabulary, from, to int, isLeftOut func(*block.Mark) bool) {
	var letters []byte
	var open token
	var openClass class
	end := func() {
		if len(letters) > 0 {
			open.id, open.isNumber = v.id(letters), openClass == digit || len(bytes.Trim(letters, "ivxl")) == 0
			s.tokens, letters = append(s.tokens, open), letters[:0]
		}
	}
	afterDash := false
	for i := from; i < to; i++ {
		w := s.words[i]
		text := w.Text
		switch {
		case text == "(page " && i+1 < to && isAnyNumber(text+s.words[i+1].Text):
			end()
			s.tokens = append(s.tokens, token{id: anyNumber, first: i, last: i + 1, match: none})
			i++
			continue
		case isLeftOut(w.Mark), w.Unwritten:
			text = text[len(strings.TrimRightFunc(text, unicode.IsSpace)):]
		case w.Mark.Has(block.Picture) && i > from && s.words[i-1].Mark == w.Mark:
			continue
		case w.Mark.Has(block.Picture):
			text = picture
		}
		for _, r := range norm.NFKD.String(text) {
			c := classOf(r)
			switch {
			case unicode.IsSpace(r):
				if !afterDash {
					end()
				}
				continue
			case c == punctuation:
				afterDash = r == '\u00ad' || unicode.Is(unicode.Pd, r)
				continue
			case c != openClass, c == alone:
				end()
			}
			if len(letters) == 0 {
				open, openClass = token{first: i, match: none}, c
			}
			letters, open.last, afterDash = append(letters, string(unicode.ToLower(r))...), i, false
		}
	}
	end()
}

func isAnyNumber(text string) bool {
	return strings.HasPrefix(text, block.AnyPageNumber) || strings.HasPrefix(text, block.AnyPageCount)
}

// fits reports whether a token of a source may be printed as another.
func (t token) fits(printed token) bool {
	return t.id == printed.id || t.id == anyNumber && printed.isNumber
}

func (s *side) page(token int) int { return s.words[s.tokens[token].first].page }
func (s *side) run(token int) int  { return s.words[s.tokens[token].first].run }

// box is around the words of some tokens.
func (s *side) box(first, last int) (box image.Rectangle) {
	for _, w := range s.words[s.tokens[first].first : s.tokens[last].last+1] {
		box = box.Union(w.Box)
	}
	return box
}

// startsWord reports whether a token, which may be the one after the last, shares no word with the one before it.
func (s *side) startsWord(i int) bool {
	return i == 0 || i == len(s.tokens) || s.tokens[i-1].last != s.tokens[i].first
}

// startsRun is the same for a paragraph or a cell.
func (s *side) startsRun(i int) bool { return i == 0 || i == len(s.tokens) || s.run(i-1) != s.run(i) }
