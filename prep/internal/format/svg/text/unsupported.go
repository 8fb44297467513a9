package text

import (
	"slices"
	"strings"
	"unicode"

	"viewimage/prep/internal/format/svg/fonts"
)

// reportUnsupported records what would change the look of the text, and is not done.
func (l *layout) reportUnsupported() {
	mixed := slices.ContainsFunc(l.letters, func(c letter) bool {
		return c.r > unicode.MaxLatin1 &&
			unicode.In(c.r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana)
	})
	for _, sp := range l.spans {
		if sp.first == sp.end {
			continue
		}
		fonts.ReportUnsupported(sp.style, l.Findings)
		allow := func(property string, values ...string) {
			if value := keyword(sp.style, property); value != "" && !slices.Contains(values, value) {
				l.Findings.Miss(property)
			}
		}
		allow("inline-size", "auto", "0", "0px")
		allow("shape-inside", "auto", "none")
		allow("text-transform", "none", "uppercase", "lowercase", "capitalize")
		allow("writing-mode",
			"lr", "lr-tb", "rl", "rl-tb", "horizontal-tb", "tb", "tb-rl", "vertical-rl", "vertical-lr")
		if l.vertical {
			allow("text-orientation", "mixed")
		}
		if l.vertical && sp.track != nil {
			l.Findings.Miss("writing-mode")
		}
		switch {
		case !mixed && !sp.font.RightToLeft && !l.spans[0].font.RightToLeft:
		case sp.parent == nil:
			allow("unicode-bidi", "normal", "embed", "isolate")
		default:
			allow("unicode-bidi", "normal")
		}
		if sp.decorations != (decorations{}) {
			allow("text-decoration-style", "solid")
			allow("text-decoration-thickness", "auto")
			allow("text-underline-offset", "auto")
			if slices.ContainsFunc(strings.Fields(keyword(sp.style, "text-decoration")), isFancyLine) {
				l.Findings.Miss("text-decoration-style")
			}
		}
		if sp.element.Is("textPath") && sp.element.Attr("side") == "right" {
			l.Findings.Miss("side")
		}
		if sp.element.Is("textPath") && sp.element.Attr("method") == "stretch" {
			l.Findings.Miss("method")
		}
	}
}

func isFancyLine(word string) bool {
	return word == "double" || word == "dotted" || word == "dashed" || word == "wavy"
}
