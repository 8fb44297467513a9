package pdf

import (
	"slices"

	"viewimage/prep/internal/layout"
)

// withBarCharts adds the figures that have only rectangles. Bars start from one line, are equally thick and differ in
// length. Unlike the shades of a table or of lines of code, they hold no words.
func withBarCharts(pictures []picture, shapes []shape, words []layout.Word) []picture {
	const leastLengths, thinnest, mostShapes = 3, 4, 2000
	type family struct {
		isUpright       bool
		base, thickness int
	}
	families := map[family][]box{}
	var order []family
	for _, s := range shapes[:min(len(shapes), mostShapes)] {
		b := s.box
		if s.kind != pathKind || !s.filled || s.slanted > 0 || min(b.width(), b.height()) < thinnest ||
			min(s.colour.R, s.colour.G, s.colour.B) > 250 {
			continue
		}
		for _, f := range []family{
			{true, int(b.max.y), int(b.width() + 0.5)}, {false, int(b.min.x), int(b.height() + 0.5)},
			{true, int(b.min.y), int(b.width() + 0.5)}, {false, int(b.max.x), int(b.height() + 0.5)}, // below zero
		} {
			if families[f] = append(families[f], b); len(families[f]) == leastLengths {
				order = append(order, f)
			}
		}
	}
	for _, f := range order {
		bars, lengths := families[f], map[int]bool{}
		var around box
		for _, b := range bars {
			around, lengths[int(b.width()+b.height())/thinnest] = around.union(b), true
		}
		holdsWord := func(b box) bool {
			return slices.ContainsFunc(words, func(w layout.Word) bool { return b.meets(boxOf(w.Bounds).grown(-1)) })
		}
		isKnown := func(other picture) bool { return other.box.meets(around) }
		if len(lengths) >= leastLengths && !slices.ContainsFunc(pictures, isKnown) &&
			!slices.ContainsFunc(bars, holdsWord) {
			pictures = append(pictures, picture{box: around})
		}
	}
	return pictures
}
