package layout

import (
	"testing"

	"viewimage/prep/internal/block"
)

func TestSignsFollowTheirNumberInARightToLeftLine(t *testing.T) {
	for shown, want := range map[string]string{
		"%12.5": "12.5%", "12.5%": "12.5%", ".2024": "2024.", "،%7": "7%،", ".(%15)": "(15%).", "٪١٢": "١٢٪",
		".12%": "12%.", "-5": "-5", "1.5": "1.5", "(17%": "17%)", ")17%": "17%)", "30)": "(30", ".PayPal": "PayPal.",
		"f(x(": "f(x)", ",)Pay(": "(Pay),",
	} {
		var line []*token
		for _, text := range []string{shown, "بنسبة", "زيادة"} {
			line = append(line, &token{word: &Word{Word: block.Word{Text: text}}})
		}
		if got := asRead(line)[2].word.Text; got != want {
			t.Errorf("%q: got %q, want %q", shown, got, want)
		}
	}
}
