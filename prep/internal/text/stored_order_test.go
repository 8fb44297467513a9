package text

import (
	"image"
	"testing"

	"viewimage/prep/internal/block"
)

func TestASentenceThatTheLayoutPartsIsFound(t *testing.T) {
	at := func(text string, order int32, x, y int) block.Word {
		return block.Word{Text: text + " ", Order: order, Box: image.Rect(x, y, x+30, y+10)}
	}
	page := block.Page{Blocks: []block.Block{{Words: []block.Word{
		at("a", 1, 0, 0), at("late", 2, 33, 0), at("charged", 5, 70, 0),
		at("fee", 3, 0, 12), at("is", 4, 33, 12), at("monthly", 6, 70, 12),
		at("Total", 8, 0, 400), at("Sum", 7, 0, 500), at("far", 9, 300, 400),
		at("end", 11, 340, 440), at("begin", 10, 300, 412),
	}}}}
	for words, want := range map[string]int{
		"a late fee is charged monthly": 1, "late": 1, "monthly Sum": 0, "Total far": 0, "fee late": 0,
		"begin end": 1,
	} {
		if got := (Search{Query: NewQuery(words), Limit: 9}).page(page, 0).Total; got != want {
			t.Errorf("%q: got %d matches, want %d", words, got, want)
		}
	}
}
