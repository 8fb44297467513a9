package block

import (
	"image"
	"unicode"
)

// Faint is the most that a word may differ from its ground, of 255 levels, and still be hidden.
const Faint = 8

// Hider marks words as hidden, so that those which shared a mark still do.
type Hider map[*Mark]*Mark

// Hide also takes the word's box, since there is nothing to see there.
func (h Hider) Hide(w *Word) {
	if h[w.Mark] == nil {
		h[w.Mark] = &Mark{Role: Hidden, Within: w.Mark, TakesRoom: true}
	}
	w.Mark, w.Box = h[w.Mark], image.Rectangle{}
}

// FillsItsHeight holds for a character that has ink halfway up its line, so that it is hidden if that part is.
func FillsItsHeight(r rune) bool { return unicode.In(r, unicode.Upper, unicode.Lower, unicode.Nd) }

// IsSpacer holds for a character that is no letter or digit. People hide those to indent or align a line.
func IsSpacer(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }
