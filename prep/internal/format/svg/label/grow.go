package label

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/style"
)

// flexibility is how a flex item takes up spare room, and gives up room that is lacking.
type flexibility struct {
	growth      float64
	rigid       bool // flex-shrink: 0
	startsEmpty bool // its basis is 0 and not its content
}

// setFlexibility reports whether the value is supported.
func (f *flexibility) setFlexibility(property, value string) bool {
	switch property {
	case "flex-shrink":
		f.rigid = value == "0"
		return f.rigid || value == "1"
	case "flex-grow":
		growth, ok := css.Number(value)
		f.growth = bounded(max(growth, 0))
		return ok
	}
	switch value {
	case "none":
		value = "0 0 auto"
	case "auto":
		value = "1 1 auto"
	}
	parts := []string{"", "1", "0"}
	copy(parts, strings.Fields(value))
	f.startsEmpty = slices.Contains([]string{"0", "0px", "0%"}, parts[2])
	return f.setFlexibility("flex-grow", parts[0]) && f.setFlexibility("flex-shrink", parts[1]) &&
		(f.startsEmpty || parts[2] == "auto")
}

func (t *setter) setGap(f *frame, s *style.Style, property string) {
	fields := css.Fields(keyword(s, property))
	for i, field := range fields {
		gap := lengthOf(s, field)
		if gap.share != 0 || gap.auto && field != "normal" {
			t.findings.Miss(property)
		}
		if i == 0 && property != "column-gap" {
			f.itemGap.Y = max(gap.pixels, 0)
		}
		if i == len(fields)-1 && property != "row-gap" {
			f.itemGap.X = max(gap.pixels, 0)
		}
	}
}

// gaps is the sum of those between the items.
func (b *box) gaps() geom.Point { return b.itemGap.Times(float64(max(len(b.children)-1, 0))) }

// grow widens the items of a row by their factors, each within its limits, until the spare room is gone.
func grow(items []*box, sizes []float64, spare, room float64) {
	growth := 0.0
	for _, item := range items {
		growth += item.growth
	}
	if growth == 0 {
		return
	}
	spare *= min(growth, 1)
	grown := func(i int, perFactor float64) float64 {
		basis := sizes[i]
		if items[i].startsEmpty {
			basis = items[i].insets.across()
		}
		return max(sizes[i], items[i].limitWidth(basis+items[i].growth*perFactor, room))
	}
	// The room that they take rises with the room for each unit of a factor, so that is found by halving.
	low, high := 0.0, float64(1<<30)
	for high-low > 1e-6 {
		middle, taken := (low+high)/2, 0.0
		for i := range items {
			taken += grown(i, middle) - sizes[i]
		}
		if taken > spare {
			high = middle
		} else {
			low = middle
		}
	}
	for i := range items {
		sizes[i] = grown(i, low)
	}
}
