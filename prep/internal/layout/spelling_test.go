package layout

import (
	"testing"

	"viewimage/prep/internal/block"
)

func TestSignsFollowTheirNumberInARightToLeftLine(t *testing.T) {
	for shown, want := range map[string]string{
		"%12.5": "12.5%", "12.5%": "12.5%", ".2024": "2024.", "،%7": "7%،", ".(%15)": "(15%).", "٪١٢": "١٢٪",
		".12%": "12%.", "-5": "-5", "1.5": "1.5",
	} {
		line := []*token{{word: &Word{Word: block.Word{Text: shown}}}, {word: &Word{Word: block.Word{Text: "بنسبة"}}}}
		if got := asRead(line)[1].word.Text; got != want {
			t.Errorf("%q: got %q, want %q", shown, got, want)
		}
	}
}
