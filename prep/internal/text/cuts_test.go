package text

import (
	"testing"

	"viewimage/prep/internal/block"
)

func TestACommentIsNoPartOfACutWord(t *testing.T) {
	for want, seen := range map[bool]string{false: "Pay ", true: "12"} {
		words := []block.Word{
			{Text: seen},
			{Text: "check", Mark: &block.Mark{Role: block.Comment}},
			{Text: "00", Mark: &block.Mark{Role: block.Hidden, TakesRoom: true}},
		}
		if got := cutsAWord(words, 2); got != want {
			t.Errorf("after %q: got %t", seen, got)
		}
	}
}
