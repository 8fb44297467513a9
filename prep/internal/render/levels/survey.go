package levels

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"viewimage/prep/internal/raster"
)

// survey is what one pass over a page finds, in bounded memory.
type survey struct {
	least, greatest float64 // of the finite values
	greatestAlpha   float64
	nonFinite       int64 // pixels
	all             selection
	changes         selection // the values that differ from the one before, which a sparse picture has few of
	ordinary        bool      // the survey stopped early, because the page plainly has contrast
}

// takeSurvey stops at the first rows that prove a page of integers ordinary, if it may. That is soon for a photo.
func takeSurvey(ctx context.Context, from source, mayStop bool) (*survey, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &survey{least: math.Inf(1), greatest: math.Inf(-1), all: newSelection(), changes: newSelection()}
	spread := newSpread(from)
	colours, hasAlpha, previous := from.colours(), from.hasAlpha(), math.NaN()
	err := from.Rows(ctx, 0, from.size.Y, func(_ int, values []float64) {
		for i := 0; i < len(values) && !s.ordinary; i += from.Channels {
			pixel := values[i : i+from.Channels]
			if hasAlpha && from.isHidden(pixel) {
				continue
			}
			if alpha := pixel[len(pixel)-1]; alpha > s.greatestAlpha && isFinite(alpha) {
				s.greatestAlpha = alpha
			}
			finite := true
			for _, v := range pixel[:colours] {
				if !isFinite(v) {
					finite = false
					continue
				}
				s.all.offer(v)
				if v != previous {
					s.addChange(v)
					previous = v
				}
				if mayStop && spread.add(v) {
					s.ordinary = true
					stop()
				}
			}
			if !finite {
				s.nonFinite++
			}
		}
	})
	if s.ordinary {
		return s, nil // stopping is an error too, and any other will show when the page is decoded
	}
	return s, err
}

func (s *survey) addChange(v float64) {
	s.changes.offer(v)
	if v < s.least {
		s.least = v
	}
	if v > s.greatest {
		s.greatest = v
	}
}

func (s *survey) hasColour(from source) bool { return from.colours() > 1 || s.nonFinite > 0 }

// opaque is the value of full alpha. An array of wide integers or floats often holds an alpha of 0 to 255.
func (s *survey) opaque(from source) float64 {
	outOfScale := s.greatestAlpha > from.White || s.greatestAlpha < from.White/255
	if outOfScale && s.greatestAlpha > 0 {
		return s.greatestAlpha
	}
	return from.White
}

// limits is the range to stretch. It is empty if the page has fewer than two values.
func (s *survey) limits() (low, high float64) {
	if s.least >= s.greatest {
		return 0, 0
	}
	low, high = robustLimits(s.all.values)
	if low == high { // nearly all is background, so the rest sets the range
		background := low
		rest := slices.DeleteFunc(s.changes.values, func(v float64) bool { return v == background })
		if len(rest) == 0 {
			return s.least, s.greatest
		}
		low, high = robustLimits(rest)
		low, high = min(low, background), max(high, background)
	}
	// Extremes that are not far out cost little contrast, and may be what matters.
	span := high - low
	if low-s.least <= span {
		low = s.least
	}
	if s.greatest-high <= span {
		high = s.greatest
	}
	return low, high
}

// outlierShare is how much of each end may be hot or dead pixels.
const outlierShare = 0.001

// robustLimits sorts values, and leaves out their outliers and any value that stands for no data.
func robustLimits(values []float64) (low, high float64) {
	slices.Sort(values)
	low, high = percentiles(values)
	first, _ := slices.BinarySearch(values, math.Nextafter(low, math.Inf(1)))
	end, _ := slices.BinarySearch(values, high)
	if first >= end {
		return low, high
	}
	// A no-data value lies alone, further from the rest than they spread. Among a few values, it is one more class.
	const fewValues = 8
	inner := values[first:end]
	innerLow, innerHigh := percentiles(inner)
	if len(slices.Compact(slices.Clone(inner))) <= fewValues || innerLow == innerHigh {
		return low, high
	}
	span := innerHigh - innerLow
	if innerLow-low > span {
		low = innerLow
	}
	if high-innerHigh > span {
		high = innerHigh
	}
	return low, high
}

func percentiles(sorted []float64) (low, high float64) {
	outliers := int(outlierShare * float64(len(sorted)))
	return sorted[outliers], sorted[len(sorted)-1-outliers]
}

// selection keeps an even share of the values that it is offered, and the same ones each time.
type selection struct {
	values       []float64
	stride, skip int
	random       *rand.Rand // a regular stride could fall on one column or channel
}

const selectionSize = 1 << 16

func newSelection() selection { return selection{stride: 1, random: rand.New(rand.NewPCG(1, 1))} }

func (s *selection) offer(v float64) {
	if s.skip--; s.skip < 0 {
		s.keep(v)
	}
}

func (s *selection) keep(v float64) {
	s.values = append(s.values, v)
	if len(s.values) == selectionSize {
		for i := range selectionSize / 2 {
			s.values[i] = s.values[2*i+s.random.IntN(2)]
		}
		s.values = s.values[:selectionSize/2]
		s.stride *= 2
	}
	s.skip = s.random.IntN(2*s.stride - 1)
}

// spread counts integers in equal parts of their full range.
type spread struct {
	counts       [spreadParts]int64
	black, scale float64
	enough       int64 // values in a part, for them to be no outliers
	filled       int
}

const spreadParts = 64

func newSpread(from source) *spread {
	return &spread{
		black: from.Black(), scale: spreadParts / (from.White - from.Black()),
		enough: int64(outlierShare*float64(raster.Bytes(from.size, from.colours()))) + 1,
	}
}

// add reports whether so many parts are filled by now that the page cannot look blank.
func (s *spread) add(v float64) bool {
	part := min(max(int((v-s.black)*s.scale), 0), spreadParts-1)
	s.counts[part]++
	if s.counts[part] == s.enough {
		s.filled++
	}
	const spare = 3 // for the parts at the ends, and for a no-data value
	return s.filled >= blankSpan*spreadParts+spare
}
