package pdf

import (
	"image/color"
	"slices"

	"viewimage/prep/internal/layout"
)

const (
	smallestChart = 36   // on each side
	mostMarks     = 2000 // of each sort, which is enough to find a page's charts
)

// chart is a group of parts that stand near each other.
type chart struct {
	box    box
	reach  box // what meets it belongs
	marks  []shape
	isSure bool // it has an axis, a grid or linked boxes
}

// withCharts adds the figures that are made of plain marks, such as bars, dots, wedges or one line. Unlike the shades
// of a table or the boxes of a form, those differ from each other, and have few words among them.
func withCharts(pictures []picture, objects pageObjects, words []layout.Word) []picture {
	shapes := objects.shapes[:min(len(objects.shapes), mostMarks)]
	var rules []box
	for _, rule := range objects.rules[:min(len(objects.rules), mostMarks)] {
		rules = append(rules, boxOf(layout.Rect(rule)))
	}
	var charts []chart
	for _, s := range shapes {
		if s.isMark(words) {
			charts = withPart(charts, chart{box: s.box, marks: []shape{s}})
		}
	}
	for _, b := range slices.Concat(axes(rules), grids(rules, words), links(shapes, rules, words)) {
		charts = withPart(charts, chart{box: b, isSure: true})
	}
	for _, c := range charts {
		isKnown := func(other picture) bool { return other.box.meets(c.box) }
		if min(c.box.width(), c.box.height()) >= smallestChart && (c.isSure || c.isVaried()) &&
			!slices.ContainsFunc(pictures, isKnown) && c.hasFewOf(words) {
			pictures = append(pictures, picture{box: c.box})
		}
	}
	return pictures
}

// withPart joins the charts that a part is near. Thick bars stand further apart than dots.
func withPart(charts []chart, part chart) []chart {
	const leastReach, mostReach = 18, 54
	part.reach = part.box.grown(min(max(min(part.box.width(), part.box.height()), leastReach), mostReach))
	charts = slices.DeleteFunc(charts, func(other chart) bool {
		isNear := other.reach.meets(part.reach)
		if isNear {
			part.box, part.reach = other.box.union(part.box), other.reach.union(part.reach)
			part.marks, part.isSure = append(other.marks, part.marks...), other.isSure || part.isSure
		}
		return isNear
	})
	return append(charts, part)
}

func (c chart) isVaried() bool {
	const leastKinds, leastSlanted = 3, 3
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
	return len(kinds) >= leastKinds || slanted >= leastSlanted
}

func (c chart) hasFewOf(words []layout.Word) bool {
	var written float32
	for _, w := range words {
		written += c.box.within(boxOf(w.Bounds)).area()
	}
	return written < c.box.area()/10
}
