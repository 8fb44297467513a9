package css

import (
	"math"
	"slices"
	"strings"
)

// ingredient is one of the two colours of a mixture.
type ingredient struct {
	exactColour
	share  float64
	stated bool
}

// mix reads the arguments of color-mix(): CSS Color 5, section 2. Hues go the shorter way round.
func (r colourReader) mix(arguments []string) (c exactColour, ok bool) {
	if len(arguments) != 3 {
		return c, false
	}
	s, known := spaceNamed(strings.TrimSpace(strings.TrimPrefix(arguments[0], "in ")))
	a, firstValid := r.ingredient(arguments[1])
	b, secondValid := r.ingredient(arguments[2])
	if !a.stated {
		a.share = 1 - b.share
	}
	if !b.stated {
		b.share = 1 - a.share
	}
	total := a.share + b.share
	if !known || !firstValid || !secondValid || total == 0 {
		return c, false
	}
	opaque := a.share*a.alpha + b.share*b.alpha
	if opaque == 0 {
		return c, true
	}
	from, to := s.fromRGB(a.rgb), s.fromRGB(b.rgb)
	var mixed triple
	for i := range mixed {
		switch {
		case s.wholes[i] != hue:
			mixed[i] = from[i] + (to[i]-from[i])*b.share*b.alpha/opaque
		case a.isGrey():
			mixed[i] = to[i]
		case b.isGrey():
			mixed[i] = from[i]
		default:
			mixed[i] = from[i] + math.Remainder(to[i]-from[i], 360)*b.share/total
		}
	}
	return exactColour{s.toRGB(mixed), opaque / max(total, 1)}, true
}

// ingredient reads a colour, with a percentage on either side of it or none.
func (r colourReader) ingredient(text string) (part ingredient, ok bool) {
	fields := Fields(text)
	part.share = 0.5
	if i := slices.IndexFunc(fields, func(f string) bool { return strings.HasSuffix(f, "%") }); i >= 0 {
		part.share, part.stated = Fraction(fields[i])
		if fields = slices.Delete(fields, i, i+1); !part.stated || part.share != clamp(part.share) {
			return part, false
		}
	}
	if len(fields) != 1 {
		return part, false
	}
	part.exactColour, ok = r.read(fields[0])
	return part, ok
}

func (c exactColour) isGrey() bool { return slices.Max(c.rgb[:])-slices.Min(c.rgb[:]) < 1e-4 }
