package text

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/style"
)

// span is the text element, or an element within it.
type span struct {
	element    *dom.Element
	style      *style.Style
	parent     *span
	first, end int // its letters, with those of the spans within it

	font        fonts.Request
	metrics     fonts.Metrics
	keepsSpaces bool
	dominant    string  // the baseline that lies at the text's position, unless alignment-baseline names another
	baseline    string  // the one that does
	shift       float64 // downwards, by its own baseline-shift and those around it
	opacity     float64
	decorations decorations
	track       *track // of the textPath that it is in
}

func (l *layout) newSpan(e *dom.Element, s *style.Style, parent *span) *span {
	sp := &span{element: e, style: s, parent: parent, first: len(l.letters), font: fonts.RequestOf(s), opacity: 1}
	sp.metrics = l.Shaper.Metrics(sp.font)
	if l.vertical {
		sp.dominant = "central"
	}
	if parent == nil {
		sp.decorateAs(e.Parent)
	} else {
		sp.keepsSpaces, sp.dominant, sp.shift = parent.keepsSpaces, parent.dominant, parent.shift
		sp.decorations, sp.track = parent.decorations, parent.track
		sp.opacity = parent.opacity * s.Opacity("opacity")
	}
	sp.decorate(s)
	sp.readWhiteSpace()
	sp.readBaseline()
	sp.shift += sp.ownShift()
	l.spans = append(l.spans, sp)
	return sp
}

// readWhiteSpace heeds only the span's own declarations, since Chromium's style sheet resets white-space on a text.
func (sp *span) readWhiteSpace() {
	for _, d := range sp.style.Declared() {
		if d.Name == "white-space" || d.Name == "white-space-collapse" {
			sp.keepsSpaces = slices.Contains([]string{"pre", "pre-wrap", "break-spaces", "preserve"},
				strings.ToLower(d.Value))
		}
	}
}

func (sp *span) readBaseline() {
	name := keyword(sp.style, "dominant-baseline")
	// These two are values of alignment-baseline alone.
	if isBaseline(name) && name != "before-edge" && name != "after-edge" {
		sp.dominant = name
	}
	if sp.baseline = keyword(sp.style, "alignment-baseline"); !isBaseline(sp.baseline) {
		sp.baseline = sp.dominant
	}
}

func isBaseline(name string) bool {
	_, ok := heightOf(name, fonts.Metrics{})
	return ok
}

// heightOf is how far a baseline is above the alphabetic one.
func heightOf(baseline string, m fonts.Metrics) (height float64, known bool) {
	switch baseline {
	case "alphabetic":
		return 0, true
	case "middle":
		return m.XHeight / 2, true
	case "central":
		return (m.Ascent - m.Descent) / 2, true
	case "mathematical":
		return m.Ascent / 2, true
	case "hanging":
		return m.Ascent * 0.8, true
	case "text-before-edge", "before-edge":
		return m.Ascent, true
	case "text-after-edge", "after-edge", "ideographic":
		return -m.Descent, true
	}
	return 0, false
}

func (sp *span) ownShift() float64 {
	half := (sp.metrics.Ascent + sp.metrics.Descent) / 2
	switch value := keyword(sp.style, "baseline-shift"); value {
	case "sub":
		return half
	case "super":
		return -half
	default:
		up, _ := sp.style.Length(value, sp.font.Size)
		return -up
	}
}

// drop is how far below the text's position the span's alphabetic baseline is.
func (sp *span) drop() float64 {
	height, _ := heightOf(sp.baseline, sp.metrics)
	return sp.shift + height
}

func (sp *span) visible() bool {
	visibility := sp.style.Get("visibility")
	return visibility != "hidden" && visibility != "collapse"
}
