package css

import (
	"strings"
	"testing"

	"viewimage/prep/internal/format/svg/scene"
)

// The values are Chromium's, which rounds differently.
func TestColoursAreDerived(t *testing.T) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	for text, digits := range map[string]string{
		"color-mix(in srgb,#fff 50%,#2dd4bf)":                          "#96eadfff",
		"color-mix(in srgb,orange 87.5%,black)":                        "#df9000ff",
		"color-mix(in srgb, red, transparent)":                         "#ff000080",
		"color-mix(in srgb, 20% red, blue 40%)":                        "#5500aa99",
		"color-mix(in oklab, teal, gold 30%)":                          "#6b9c76ff",
		"color-mix(in oklch, peru, white)":                             "#e8c2a2ff",
		"color-mix(in hsl, red, blue)":                                 "#ff00ffff",
		"hsl(from #369 h s clamp(0, l + 23, 100) / alpha)":             "#71a1d0ff",
		"rgb(from #3698 b g calc(r / 2))":                              "#9a651a88",
		"oklch(from peru calc(l * 0.9) c calc(h + 40))":                "#928513ff",
		"color(from #369 srgb calc(1 - r) calc(1 - g) calc(1 + -1*b))": "#cc9966ff",
		"color(from color(from #eee srgb-linear clamp(0,((g) - 0.2)*1e9,1) 0 0) " +
			"srgb calc(1 - 0.8*r) 0 0)": "#330000ff",
		"rgb(min(10, 20) max(10, 20) calc(2 + 3 * 4))": "#0a140eff",
	} {
		want, _ := hexColour(digits[1:])
		got, ok := Colour(text, scene.Black)
		if !ok || !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
			t.Errorf("%s: got %v, %v, want %v", text, got, ok, want)
		}
	}
}

func TestFaultyDerivedColoursAreRefused(t *testing.T) {
	for _, text := range []string{
		"rgb(r g b)", "rgb(from red h s l)", "rgb(from nothing r g b)", "rgb(calc(1 +) 0 0)", "color(rec2020 1 0 0)",
		"color-mix(in srgb, red)", "color-mix(in srgb, red 0%, blue 0%)", "color-mix(in srgb, red 101%, blue)",
		strings.Repeat("rgb(from ", 99) + "red" + strings.Repeat(" r g b)", 99),
		"rgb(0 0 calc" + strings.Repeat("(", 99) + "1" + strings.Repeat(")", 100),
	} {
		if got, ok := Colour(text, scene.Black); ok {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
