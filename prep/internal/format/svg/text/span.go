package text

import (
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
	baseline    string  // the one that lies at the text's position
	shift       float64 // downwards, by its own baseline-shift and those around it
	opacity     float64
	decorations decorations
	track       *track // of the textPath that it is in
}

func (l *layout) newSpan(e *dom.Element, s *style.Style, parent *span) *span {
	sp := &span{element: e, style: s, parent: parent, first: len(l.letters), font: fonts.RequestOf(s), opacity: 1}
	sp.metrics = l.Shaper.Metrics(sp.font)
	if parent == nil {
		sp.decorateAsAncestors()
	} else {
		sp.shift, sp.decorations, sp.track = parent.shift, parent.decorations, parent.track
		sp.opacity = parent.opacity * s.Opacity("opacity")
	}
	sp.decorate(s)
	sp.baseline = sp.chooseBaseline(l.vertical)
	sp.shift += sp.ownShift()
	l.spans = append(l.spans, sp)
	return sp
}

func (sp *span) chooseBaseline(vertical bool) string {
	if own := keyword(sp.style, "alignment-baseline"); isBaseline(own) {
		return own
	}
	dominant := keyword(sp.style, "dominant-baseline")
	switch {
	case sp.parent != nil && dominant == keyword(sp.parent.style, "dominant-baseline"):
		return sp.parent.baseline
	case isBaseline(dominant):
		return dominant
	case vertical:
		return "central"
	}
	return "alphabetic"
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
