package label

import (
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/style"
)

// reportUnsupported records a tag or any property of an element that would change the picture and is not drawn.
func (t *setter) reportUnsupported(e *dom.Element, s *style.Style) {
	if _, supported := tagStyle(e.Name); !supported || e.Space != dom.HTML {
		t.findings.Miss(featureOf(e))
	}
	fonts.ReportUnsupported(s, t.findings)
	for _, property := range s.Unread {
		if !isHarmless(property) {
			t.findings.Miss(property)
		}
	}
	for _, d := range s.Declared() {
		if !isDrawn(d.Name) && !isHarmless(d.Name) && !isIdle(d.Name, keyword(s, d.Name)) {
			t.findings.Miss(d.Name)
		}
	}
}

// featureOf names the outermost part of a table or of other markup, so that a note need not list the rest.
func featureOf(e *dom.Element) string {
	switch e.Name {
	case "thead", "tbody", "tfoot", "caption", "colgroup", "col", "tr", "td", "th":
		return "table"
	}
	for e.Space != dom.HTML && e.Parent.Space == e.Space && e.Parent.Name != "foreignObject" {
		e = e.Parent
	}
	return e.Name
}

// isDrawn lists the properties that are read elsewhere, which reports those of their values that are not drawn.
func isDrawn(property string) bool {
	switch property {
	case "font-variant", "font-variant-caps", "font-variant-ligatures", "font-variant-numeric",
		"display", "visibility", "opacity", "overflow", "overflow-x", "overflow-y", "box-sizing",
		"width", "min-width", "max-width", "height", "min-height", "max-height",
		"background", "background-color", "border-radius", "align-items", "justify-content",
		"gap", "row-gap", "column-gap", "flex", "flex-grow", "flex-shrink",
		"color", "font-family", "font-size", "font-style", "font-weight", "font-kerning",
		"letter-spacing", "word-spacing", "line-height", "vertical-align", "text-align", "text-transform",
		"white-space", "white-space-collapse", "text-wrap", "text-wrap-mode", "overflow-wrap",
		"word-break", "text-decoration", "text-decoration-line", "text-decoration-color", "text-decoration-style",
		"text-shadow", "list-style", "list-style-type":
		return true
	}
	_, ok := edgePropertyOf(property)
	return ok
}

// isHarmless lists the properties that concern SVG's painting, interaction or print, or that act only through one
// that is reported.
func isHarmless(property string) bool {
	switch property {
	case "cursor", "pointer-events", "z-index", "user-select", "-webkit-user-select", "touch-action", "caret-color",
		"orphans", "widows", "color-scheme", "forced-color-adjust", "will-change", "transform-origin",
		"text-anchor", "dominant-baseline", "alignment-baseline", "paint-order", "vector-effect", "clip-rule",
		"x", "y", "dx", "dy", "r", "rx", "ry", "border-collapse", "border-spacing", "font-optical-sizing",
		"background-position", "background-size", "background-repeat", "background-attachment",
		"-webkit-font-smoothing", "-webkit-tap-highlight-color", "text-size-adjust", "-webkit-text-size-adjust":
		return true
	}
	family, _, _ := strings.Cut(property, "-")
	switch family {
	case "fill", "stroke", "marker", "stop", "flood", "transition", "scrollbar", "mso":
		return true
	}
	return strings.HasSuffix(property, "-rendering") ||
		strings.HasPrefix(property, "-moz-") || strings.HasPrefix(property, "-ms-")
}

// isIdle reports whether a value leaves things as they are. HTML pasted from a browser has many such.
func isIdle(property, value string) bool {
	switch value {
	case "", "none", "normal", "auto", "0", "0px":
		return true
	}
	switch property + ":" + value {
	case "position:static", "position:relative", "direction:ltr", "writing-mode:horizontal-tb", "flex-direction:row",
		"flex-wrap:nowrap", "flex-direction:column", "list-style-position:outside", "text-overflow:clip",
		"unicode-bidi:isolate", "hyphens:manual":
		return true
	}
	return false
}

func keyword(s *style.Style, property string) string { return strings.ToLower(s.Get(property)) }
