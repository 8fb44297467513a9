package label

import (
	"math"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/filter"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// lettering holds the properties of a box that are inherited.
type lettering struct {
	font            fonts.Request
	fontSize        float64
	metrics         fonts.Metrics
	ascent, descent float64 // in whole pixels, as lines use them
	lineHeight      float64
	colour          scene.Colour
	hidden          bool
	shadows         []scene.Filter
	inheritedRules
}

// inheritedRules are inherited here and not by the cascade, since several properties may set each.
type inheritedRules struct {
	textCase string

	spaces               spaceRule
	keepsNewlines, wraps bool
	breaksAll            bool // between any two letters
	splitsToFit          bool // a word that is wider than its line
	splitsToShrink       bool // also when the narrowest width is sought

	align        float64 // the share of a line's spare room that comes before it
	alignsBlocks bool    // as <center> does
	justifies    bool
	listStyle    string
}

type spaceRule uint8

const (
	collapsed spaceRule = iota
	hanging             // kept, but with no width where a line wraps
	breaking            // kept, and wrapped as letters are
)

// letteringOf takes no parent for the foreignObject, which gets all that the drawing around it states.
func (t *setter) letteringOf(s *style.Style, parent *lettering) *lettering {
	l := &lettering{font: fonts.RequestOf(s), fontSize: bounded(s.FontSize), colour: textColour(s)}
	l.hidden = keyword(s, "visibility") == "hidden" || keyword(s, "visibility") == "collapse"
	if parent == nil {
		l.inheritedRules = inheritedRules{wraps: true}
		t.inheritFromDrawing(l, s)
	} else {
		l.inheritedRules = parent.inheritedRules
		for _, d := range s.Declared() {
			t.setRule(l, s, d.Name)
		}
	}
	l.shadows = filter.TextShadows(s, t.findings)
	l.metrics = t.shaper.Metrics(l.font)
	l.ascent, l.descent = math.Round(l.metrics.Ascent), math.Round(l.metrics.Descent)
	l.lineHeight = lineHeightOf(s, l.ascent+l.descent+math.Round(l.metrics.LineGap))
	return l
}

func (t *setter) inheritFromDrawing(l *lettering, s *style.Style) {
	for _, property := range []string{"text-align", "text-transform", "white-space", "word-break", "overflow-wrap"} {
		if s.Get(property) != "" {
			t.setRule(l, s, property)
		}
	}
	fonts.ReportUnsupported(s, t.findings)
	for _, property := range []string{"direction", "writing-mode", "text-indent"} {
		if !isIdle(property, keyword(s, property)) {
			t.findings.Miss(property)
		}
	}
}

func (t *setter) setRule(l *lettering, s *style.Style, property string) {
	switch value := keyword(s, property); property {
	case "text-transform":
		l.textCase = value
		if value != "uppercase" && value != "lowercase" && !isIdle(property, value) {
			t.findings.Miss(property)
		}
	case "white-space", "white-space-collapse":
		l.setSpaces(value)
		if property == "white-space" {
			l.wraps = value != "pre" && value != "nowrap"
		}
	case "text-wrap", "text-wrap-mode":
		l.wraps = value != "nowrap"
	case "overflow-wrap":
		l.splitsToShrink = value == "anywhere"
		l.splitsToFit = l.splitsToShrink || value == "break-word"
	case "word-break":
		l.breaksAll = value == "break-all"
		if value == "break-word" {
			l.splitsToFit, l.splitsToShrink = true, true
		}
	case "text-align":
		value, l.alignsBlocks = strings.CutPrefix(value, "-webkit-")
		l.align, _ = distribute(value, 1, 1)
		l.justifies = value == "justify"
	case "list-style", "list-style-type":
		l.listStyle = value
	}
}

func (l *lettering) setSpaces(value string) {
	l.spaces, l.keepsNewlines = collapsed, true
	switch value {
	case "pre", "pre-wrap", "preserve":
		l.spaces = hanging
	case "break-spaces":
		l.spaces = breaking
	case "pre-line", "preserve-breaks":
	default:
		l.keepsNewlines = false
	}
}

func lineHeightOf(s *style.Style, normal float64) float64 {
	value := s.Get("line-height")
	if share, ok := css.Number(value); ok && share >= 0 {
		return bounded(share * s.FontSize)
	}
	if pixels, ok := s.Length(value, s.FontSize); ok && pixels >= 0 {
		return bounded(pixels)
	}
	return normal
}

func (l *lettering) transform(text string) string {
	switch l.textCase {
	case "uppercase":
		return strings.ToUpper(text)
	case "lowercase":
		return strings.ToLower(text)
	}
	return text
}

func textColour(s *style.Style) scene.Colour {
	colour, _ := s.Colour("currentcolor")
	return colour
}

// withDecorations adds an element's own lines to those of the elements around it, which they cover.
func (t *setter) withDecorations(outer []decoration, s *style.Style) []decoration {
	var lines []string
	colour := textColour(s)
	for _, d := range s.Declared() {
		if !strings.HasPrefix(d.Name, "text-decoration") {
			continue
		}
		if d.Name == "text-decoration" || d.Name == "text-decoration-line" {
			lines = nil
		}
		for _, field := range css.Fields(keyword(s, d.Name)) {
			stated, isColour := s.Colour(field)
			switch {
			case field == "underline" || field == "overline" || field == "line-through":
				lines = append(lines, field)
			case isColour:
				colour = stated
			case field != "solid" && !isIdle(d.Name, field):
				t.findings.Miss(d.Name)
			}
		}
	}
	for _, line := range lines {
		outer = slices.DeleteFunc(slices.Clone(outer), func(d decoration) bool { return d.line == line })
		outer = append(outer, decoration{line, colour})
	}
	return outer
}
