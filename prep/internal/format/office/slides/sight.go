package slides

import (
	"slices"

	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// mostCompared is how many shapes a slide may have for each to be held against all the others.
const mostCompared = 500

// isOutOfSight reports whether a shape surely lies off the slide, or under an opaque rectangle or picture.
func (s *slide) isOutOfSight(one *shape) bool {
	if !one.isPlaced || s.isAnimated || s.bounds.Empty() {
		return false
	}
	reach := s.reach(one)
	if !reach.Inset(-1).Overlaps(s.bounds) {
		return true
	}
	return len(s.drawn) <= mostCompared && !reach.Empty() &&
		slices.ContainsFunc(s.drawn[one.depth+1:], func(over *shape) bool {
			return reach.Intersect(s.bounds).In(over.box) && s.isOpaque(over)
		})
}

// groundOf is the colour behind a shape's text.
func (s *slide) groundOf(one *shape) drawing.Colour {
	reach := s.reach(one)
	if fill, isFilled := s.fillOf(one); isFilled {
		if reach != one.box {
			return drawing.Colour{}
		}
		return fill
	}
	if len(s.drawn) > mostCompared || s.isAnimated && len(s.drawn) > 1 {
		return drawing.Colour{}
	}
	for _, under := range s.drawn[:one.depth] {
		if under.isHidden || under.isPlaced && one.isPlaced && !under.box.Inset(-1).Overlaps(reach.Inset(-1)) {
			continue
		}
		if fill, isFilled := s.fillOf(under); isFilled && !fill.VanishesOn(s.background) {
			return drawing.Colour{}
		}
	}
	return s.background
}

// fillsAt gives those of a shape and of the shapes beneath it.
func (s *slide) fillsAt(one *shape) (fills []drawing.Colour) {
	for _, under := range s.drawn[max(one.depth-mostCompared, 0) : one.depth+1] {
		if fill, _ := s.fillOf(under); !under.isHidden && under.box.Overlaps(one.box) {
			fills = append(fills, fill)
		}
	}
	return fills
}

func (s *slide) fillOf(one *shape) (_ drawing.Colour, isFilled bool) {
	if !one.node.Is("sp") {
		return drawing.Colour{}, true
	}
	for _, n := range one.lineage {
		if fill := drawing.Fill(n.Child("spPr")); fill != nil {
			return s.theme.Filled(fill), !fill.Is("noFill")
		}
		if n.Child("style", "fillRef").Int("idx", 0) > 0 {
			return drawing.Colour{}, true
		}
	}
	return drawing.Colour{}, false
}

// isUnseen reports whether a run with these formats is too small, is clear, or has the colour of its ground.
// Where it only may have, the slide is unchecked.
func (t text) isUnseen(formats []*opc.Node) bool {
	if drawing.TooSmall(float64(attribute(formats, "sz").Int("sz", 0)) / 100) {
		return true
	}
	outline, effects := inherited(formats, "ln"), inherited(formats, "effectLst")
	if outline != nil && outline.Child("noFill") == nil || effects != nil && len(effects.Children) > 0 ||
		formats[0].Child("hlinkClick") != nil {
		return false
	}
	for _, format := range formats {
		var colour drawing.Colour
		switch fill := drawing.Fill(format); {
		case format.Is("fontRef") && len(format.Children) > 0:
			colour = t.theme.Colour(format)
		case fill == nil:
			continue
		case fill.Is("noFill"), fill.Is("solidFill") && fill.Find("alpha").Val() == "0":
			return true
		default:
			colour = t.theme.Filled(fill)
		}
		if highlight := inherited(formats, "highlight"); highlight != nil {
			return colour.VanishesOn(t.theme.Colour(highlight))
		}
		if colour.Known() && !t.ground().Known() && slices.ContainsFunc(t.nearby(), colour.VanishesOn) {
			t.isUnchecked = true
		}
		return colour.Known() && colour.VanishesOn(t.ground())
	}
	t.isUnchecked = t.isUnchecked || t.likelyInk.Known() && t.likelyInk.VanishesOn(t.ground())
	return false
}
