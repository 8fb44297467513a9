package effect

import (
	"context"
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

// Blur is a Gaussian's standard deviation along each axis. Neither is negative.
type Blur geom.Point

const (
	// Below this many pixels of deviation, a neighbour's weight rounds to nothing.
	leastDeviation = 0.25

	// From this many pixels of deviation, the specification allows three boxes in place of a Gaussian.
	boxDeviation = 2
)

func (b Blur) reach() geom.Point { return geom.Point(b).Times(3) }
func (Blur) floods() bool        { return false }

func (b Blur) apply(ctx context.Context, j job) error {
	size := j.layer.Rect.Size()
	return separably(ctx, j.layer, gaussian(b.X*j.scale.X, size.X), gaussian(b.Y*j.scale.Y, size.Y))
}

func gaussian(deviation float64, length int) lineFilter {
	switch {
	case deviation >= boxDeviation:
		return threeBoxes(deviation, length)
	case deviation >= leastDeviation:
		return trueKernel(deviation)
	default:
		return lineFilter{}
	}
}

func trueKernel(deviation float64) lineFilter {
	radius := int(math.Ceil(3 * deviation))
	weights := make([]float32, radius+1) // by distance
	total := float32(-1)                 // the middle counts once
	for i := range weights {
		weights[i] = float32(math.Exp(-float64(i*i) / (2 * deviation * deviation)))
		total += 2 * weights[i]
	}
	return lineFilter{radius, func(line []sample) []sample {
		for i := range len(line) - 2*radius {
			middle := i + radius
			sum := line[middle]
			for k := 1; k <= radius; k++ {
				sum = sum.plus(line[middle-k].plus(line[middle+k]).times(weights[k]))
			}
			line[i] = sum.times(1 / total)
		}
		return line
	}}
}

func threeBoxes(deviation float64, length int) lineFilter {
	// A far wider bell is flat all along the line, so more width only makes it fainter. That bounds the margins.
	capped := min(deviation, 4*float64(length))
	width := int(capped*3*math.Sqrt(2*math.Pi)/4 + 0.5)
	lastWidth := width | 1 // two even boxes and an odd one have a middle
	return lineFilter{width - 1 + lastWidth/2, func(line []sample) []sample {
		return box(box(box(line, width, 1), width, 1), lastWidth, float32(capped/deviation))
	}}
}

// box replaces each sample with the mean of width samples from there on, times gain. The line gets shorter.
func box(line []sample, width int, gain float32) []sample {
	var sum sample
	for _, s := range line[:width-1] {
		sum = sum.plus(s)
	}
	entering, weight := line[width-1:], gain/float32(width)
	line = line[:len(entering)]
	for i, s := range entering {
		leaving := line[i]
		line[i] = sum.plus(s).times(weight)
		sum = sum.plus(s.minus(leaving))
	}
	return line
}
