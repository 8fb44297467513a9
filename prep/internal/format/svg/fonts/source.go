package fonts

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/font"
)

const (
	normalWeight = 400
	mediumWeight = 500
	leastBold    = 600
	boldWeight   = 700
)

// aspect tells the faces of a family apart.
type aspect struct {
	weight int
	italic bool
}

// source is a face that can be loaded. All Shapers share it.
type source struct {
	aspect
	load func() (*font.Font, error)

	// Only the system's faces have these.
	family   string
	stretch  float64 // how far its width is from normal, as a fraction
	pictures bool    // its glyphs are bitmaps
	covers   func(rune) bool
}

// closest picks a face of a family by CSS Fonts 4, section 5.2: width counts first, then slant, then weight.
func closest(family []*source, want aspect) *source {
	return slices.MinFunc(family, func(a, b *source) int {
		return cmp.Or(cmp.Compare(a.stretch, b.stretch), cmp.Compare(want.distance(a.aspect), want.distance(b.aspect)))
	})
}

func (want aspect) distance(have aspect) int {
	const otherSlant, secondChoice, thirdChoice = 10000, 1000, 2000
	distance := max(have.weight-want.weight, want.weight-have.weight)
	if have.italic != want.italic {
		distance += otherSlant
	}
	lighter, heavier := have.weight < want.weight, have.weight > want.weight
	switch {
	case want.weight < normalWeight && heavier, want.weight >= normalWeight && lighter:
		distance += secondChoice
	case want.weight <= mediumWeight && have.weight > mediumWeight:
		distance += thirdChoice
	}
	return distance
}
