package text

import (
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
)

// cutSign stands for hidden letters within a word, whose rest would otherwise read as another word or number.
const cutSign = "…"

// cutsAWord reports whether a hidden word takes room, and touches one that is seen.
func cutsAWord(words []block.Word, i int) bool {
	takesRoom := false
	for m := words[i].Mark; m != nil; m = m.Within {
		takesRoom = takesRoom || m.TakesRoom
	}
	touchesNext := func(at, seen int) bool {
		text := words[at].Text
		return text != "" && strings.TrimRightFunc(text, unicode.IsSpace) == text && !words[seen].Mark.Has(block.Hidden)
	}
	if !takesRoom || strings.TrimFunc(words[i].Text, block.IsSpacer) == "" {
		return false
	}
	beside := func(step int) int { // a comment stands outside the line
		at := i + step
		for at >= 0 && at < len(words) && words[at].Mark.Has(block.Comment) {
			at += step
		}
		return at
	}
	last, next := beside(-1), beside(1)
	return last >= 0 && touchesNext(last, last) || next < len(words) && touchesNext(i, next)
}
