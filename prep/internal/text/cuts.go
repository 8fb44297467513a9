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
	return takesRoom && strings.TrimFunc(words[i].Text, block.IsSpacer) != "" &&
		(i > 0 && touchesNext(i-1, i-1) || i+1 < len(words) && touchesNext(i, i+1))
}
