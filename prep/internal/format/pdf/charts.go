package pdf

import (
	"image/color"
	"slices"

	"viewimage/prep/internal/layout"
)

// chart is a group of marks that stand near each other.
type chart struct {
	box   box
	reach box // marks that meet it belong
	marks []shape
}

// withCharts adds the figures that are made of plain marks, such as bars, dots, wedges or one crooked line. Unlike the
// shades of a table or the boxes of a form, those differ from each other and have few words among them.
func withCharts(pictures []picture, shapes []shape, words []layout.Word) []picture {
	const mostShapes = 2000
	var charts []chart
	for _, s := range shapes[:min(len(shapes), mostShapes)] {
		if s.isMark(words) {
			charts = withMark(charts, s)
		}
	}
	for _, c := range charts {
		isKnown := func(other picture) bool { return other.box.meets(c.box) }
		if c.isVaried() && !slices.ContainsFunc(pictures, isKnown) && c.hasFewOf(words) {
			pictures = append(pictures, picture{box: c.box})
		}
	}
	return pictures
}

// isMark leaves out grounds, frames, fields, rules, and the signs in a line of text.
func (s shape) isMark(words []layout.Word) bool {
	const thinnestLevelBar, largestSign = 4, 16
	hasWordIn := func(b box) bool {
		return slices.ContainsFunc(words, func(w layout.Word) bool { return b.meets(boxOf(w.Bounds).grown(-1)) })
	}
	b, isColoured := s.box, s.filled && min(s.colour.R, s.colour.G, s.colour.B) <= 250
	switch {
	case s.kind != pathKind || !isColoured && !s.stroked:
		return false
	case max(b.width(), b.height()) <= largestSign:
		return !hasWordIn(box{point{b.min.x - largestSign, b.min.y}, point{b.max.x + largestSign, b.max.y}})
	case s.slanted > 1 && !s.mayBeFrame():
		return true
	case b.width() > b.height():
		return isColoured && b.height() >= thinnestLevelBar && !hasWordIn(b)
	}
	return s.points > 2 && !hasWordIn(b)
}

// withMark joins the charts that a mark is near. Thick bars stand further apart than dots.
func withMark(charts []chart, mark shape) []chart {
	const leastReach, mostReach = 18, 54
	reach := min(max(min(mark.box.width(), mark.box.height()), leastReach), mostReach)
	joined := chart{box: mark.box, reach: mark.box.grown(reach), marks: []shape{mark}}
	charts = slices.DeleteFunc(charts, func(other chart) bool {
		isNear := other.reach.meets(joined.reach)
		if isNear {
			joined = chart{other.box.union(joined.box), other.reach.union(joined.reach), append(other.marks, joined.marks...)}
		}
		return isNear
	})
	return append(charts, joined)
}

func (c chart) isVaried() bool {
	const smallestSide, leastKinds, leastSlanted = 36, 3, 5
	type kind struct {
		width, height int
		colour        color.NRGBA
	}
	kinds, slanted := map[kind]bool{}, 0
	for _, m := range c.marks {
		kinds[kind{int(m.box.width() / 2), int(m.box.height() / 2), m.colour}] = true
		if !m.mayBeFrame() {
			slanted += m.slanted
		}
	}
	return min(c.box.width(), c.box.height()) >= smallestSide && (len(kinds) >= leastKinds || slanted >= leastSlanted)
}

func (c chart) hasFewOf(words []layout.Word) bool {
	var written float32
	for _, w := range words {
		written += c.box.within(boxOf(w.Bounds)).area()
	}
	return written < c.box.area()/10
}
