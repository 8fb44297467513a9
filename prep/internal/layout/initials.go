package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// initialSize is how much larger than its text an initial is, at least.
const initialSize = 1.8

// joinInitials puts each drop cap before the first word of the lines beside it.
func (p *page) joinInitials(tokens []*token) []*token {
	const mostTries = 50
	for i, tries := 0, 0; i < len(tokens) && tries < mostTries; i++ {
		initial := tokens[i]
		if initial.size < initialSize*p.bodySize || !isCapital(initial.word.Text) || initial.word.next != nil {
			continue
		}
		tries++
		beside := initial.wordsBeside(tokens)
		if len(beside) == 0 || !initial.opens(beside[0]) {
			continue
		}
		first, space := beside[0], ""
		if first.Left-beside[len(beside)-1].Left > 0.15*first.size { // the initial is a word, as "A" may be
			space = " "
		}
		first.word.Text = initial.word.Text + space + first.word.Text
		first.word.Box = first.word.Box.Union(initial.word.Box)
		tokens, i = slices.Delete(tokens, i, i+1), i-1
	}
	return tokens
}

// isCapital allows for a quotation mark or an apostrophe with the letter.
func isCapital(text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.In(r, unicode.Quotation_Mark) })
	return utf8.RuneCountInString(text) == 1 && unicode.IsUpper(firstRune(text))
}

// wordsBeside gives the small words that start close to a token's right side, from the top down.
func (t *token) wordsBeside(tokens []*token) (beside []*token) {
	const capHeight = 0.7
	top := t.baseline - capHeight*t.size
	for _, other := range tokens {
		gap := (other.Left - t.Right) / other.size
		if initialSize*other.size <= t.size && -1 < gap && gap < 1 &&
			top < other.baseline-other.size/4 && other.baseline < t.baseline+other.size/2 {
			beside = append(beside, other)
		}
	}
	slices.SortStableFunc(beside, byBaseline)
	return beside
}

// opens tells an initial from a large letter that only labels a text, which has a capital of its own.
func (t *token) opens(first *token) bool {
	text := first.word.Text
	goesOn := startsSmall(text) || hasLetter(text) && text == strings.ToUpper(text)
	isDropped := t.baseline-first.baseline > first.size/2
	return goesOn && t.word.Mark == first.word.Mark && (isDropped || first.Left-t.Right < 0.2*t.size)
}
