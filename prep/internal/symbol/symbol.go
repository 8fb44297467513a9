// Package symbol knows which characters the fonts of symbols show in the places of letters.
package symbol

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The Symbol font from 0x20 to 0x7e, and from 0xa1 to 0xe5.
var (
	symbolLow = []rune(" !∀#∃%&∋()∗+,−./0123456789:;<=>?" +
		"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
	symbolHigh = []rune("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑")
)

// dingbats are the signs of the picture fonts that carry a meaning in forms and lists.
var dingbats = map[string]map[rune]rune{
	"wingdings": {
		0x20: ' ', 0x28: '☎', 0x2a: '✉', 0x4a: '☺', 0x4c: '☹', 0x6c: '●', 0x6e: '■', 0x6f: '☐', 0x71: '☐', 0x72: '☐',
		0x78: '☒', 0x9f: '•', 0xa1: '○', 0xa7: '▪', 0xa8: '☐', 0xab: '★', 0xd8: '➢', 0xdf: '←', 0xe0: '→', 0xe1: '↑',
		0xe2: '↓', 0xe7: '←', 0xe8: '→', 0xf0: '⇨', 0xfb: '✗', 0xfc: '✓', 0xfd: '☒', 0xfe: '☑',
	},
	"wingdings 2": {0x20: ' ', 0x4f: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xa3: '☐'},
	"wingdings 3": {0x20: ' '},
	"webdings":    {0x20: ' ', 0x61: '✓', 0x72: '✗'},
}

// Fonts are those that are known.
var Fonts = append(slices.Sorted(maps.Keys(dingbats)), "symbol")

// IsFont reports whether a font is one of [Fonts], in any case.
func IsFont(name string) bool { return slices.Contains(Fonts, strings.ToLower(name)) }

const symbolPage = 0xf000 // where Office puts the characters of these fonts

// IsPrivate reports whether a code is one of those that stand for nothing without such a font.
func IsPrivate(code rune) bool { return code&^0xff == symbolPage }

// InFont is the characters that a text shows as. Only fonts of symbols change any. A symbol that is not known becomes
// the replacement character, and not the letter whose place it has.
func InFont(text, font string) string {
	if font == "" {
		return text
	}
	font = strings.ToLower(font)
	signs := dingbats[font]
	if signs == nil && font != "symbol" {
		return text
	}
	return strings.Map(func(r rune) rune {
		code := r &^ symbolPage
		switch {
		case r > 0xff && !IsPrivate(r), r < ' ':
			return r
		case signs[code] != 0:
			return signs[code]
		case signs == nil && code >= 0x20 && int(code-0x20) < len(symbolLow):
			return symbolLow[code-0x20]
		case signs == nil && code >= 0xa1 && int(code-0xa1) < len(symbolHigh):
			return symbolHigh[code-0xa1]
		}
		return unicode.ReplacementChar
	}, text)
}
