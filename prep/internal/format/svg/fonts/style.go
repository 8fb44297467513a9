package fonts

import (
	"strings"

	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// defaultMonospaceSize is what browsers give to text that asks only for "monospace", and for no size.
const defaultMonospaceSize = 13

// RequestOf is the font that a style asks for.
func RequestOf(s *style.Style) Request {
	keyword := func(property string) string { return strings.ToLower(s.Get(property)) }
	spacing := func(property string) float64 {
		length, _ := s.Length(s.Get(property), s.FontSize) // "normal" is none
		return length
	}
	size := s.FontSize
	if s.Get("font-size") == "" && keyword("font-family") == "monospace" {
		size = defaultMonospaceSize
	}
	slant, kerning := keyword("font-style"), keyword("font-kerning")
	r := Request{
		Families:      s.Get("font-family"),
		Size:          size,
		Weight:        s.FontWeight,
		Italic:        slant == "italic" || strings.HasPrefix(slant, "oblique"),
		LetterSpacing: spacing("letter-spacing"),
		WordSpacing:   spacing("word-spacing"),
		NoKerning:     kerning == "none" || kerning != "normal" && keyword("text-rendering") == "optimizespeed",
		RightToLeft:   keyword("direction") == "rtl",
	}
	for _, property := range variantProperties {
		r.setVariants(s.Get(property))
	}
	return r
}

var variantProperties = [...]string{
	"font-variant", "font-variant-caps", "font-variant-ligatures", "font-variant-numeric",
}

// setVariants reports whether it knows every keyword of a value.
func (r *Request) setVariants(value string) (known bool) {
	known = true
	for keyword := range strings.FieldsSeq(strings.ToLower(value)) {
		switch keyword {
		case "small-caps":
			r.SmallCaps = true
		case "tabular-nums":
			r.TabularDigits = true
		case "none", "no-common-ligatures":
			r.NoLigatures = true
		case "normal", "common-ligatures", "contextual":
		default:
			known = false
		}
	}
	return known
}

// ReportUnsupported records the properties of a style that change the look of letters, and that a Request leaves out.
func ReportUnsupported(s *style.Style, findings *scene.Findings) {
	for _, property := range variantProperties {
		if !new(Request).setVariants(s.Get(property)) {
			findings.Miss(property)
		}
	}
	for _, property := range [...]string{
		"font-variant-position", "font-variant-east-asian", "font-stretch", "font-size-adjust", "font-feature-settings",
		"font-variation-settings", "font-synthesis", "text-emphasis", "-webkit-text-stroke",
	} {
		switch strings.ToLower(s.Get(property)) {
		case "", "normal", "100%":
		case "none":
			if property == "font-synthesis" {
				findings.Miss(property)
			}
		default:
			findings.Miss(property)
		}
	}
}
