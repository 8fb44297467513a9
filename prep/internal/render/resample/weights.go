package resample

import (
	"math"

	"viewimage/prep/internal/codec/kernel"
)

// lobes is how many samples the Lanczos filter reaches to each side, when it does not shrink.
const lobes = 3

// axis is the filter that makes each output sample along one direction.
type axis struct {
	from, to int     // the input samples that are used
	count    int     // of output samples
	taps     int     // even; 0 if the input is only cropped
	firsts   []int   // the first input of each output sample, counted from from
	weights  []int16 // taps of them for each output sample
}

// newAxis scales the span that begins at start, in an input of n samples, to
// count samples. Each of them covers step input samples.
func newAxis(n int, start, step float64, count int) *axis {
	aligned := math.Abs(step-1) < 1e-9 && start == math.Trunc(start)
	if first := int(start); aligned && first >= 0 && first+count <= n {
		return &axis{from: first, to: first + count, count: count}
	}
	// To shrink, the filter is stretched, so that it removes the detail that the output cannot hold.
	stretch := max(step, 1)
	radius := lobes * stretch
	reach := func(i int) (centre float64, first, end int) {
		centre = min(max(start+(float64(i)+0.5)*step-0.5, -0.5), float64(n)-0.5)
		first = max(int(math.Floor(centre-radius))+1, 0)
		end = min(int(math.Ceil(centre+radius)), n)
		return centre, first, end
	}
	taps := min(int(math.Ceil(2*radius)), n)
	a := &axis{count: count, firsts: make([]int, count), taps: taps + taps%2}
	_, a.from, _ = reach(0)
	_, _, a.to = reach(count - 1)
	a.weights = make([]int16, count*a.taps)
	exact := make([]float64, a.taps)
	for i := range count {
		centre, first, end := reach(i)
		used := exact[:min(end-first, a.taps)]
		for k := range used {
			used[k] = lanczos((float64(first+k) - centre) / stretch)
		}
		a.firsts[i] = first - a.from
		quantise(a.at(i), used)
	}
	return a
}

func (a *axis) at(i int) []int16 { return a.weights[i*a.taps:][:a.taps] }

// lanczos is sinc(x) sinc(x/3). It needs one sine, since sin 3t = 3 sin t - 4 sin³ t.
func lanczos(x float64) float64 {
	if x == 0 {
		return 1
	}
	t := math.Pi * x / lobes
	sine := math.Sin(t)
	return sine * sine * (3 - 4*sine*sine) / (lobes * t * t)
}

// quantise rounds the running sum, so that flat areas keep their exact value.
func quantise(weights []int16, exact []float64) {
	var total, running float64
	for _, w := range exact {
		total += w
	}
	given := 0
	for k, w := range exact {
		running += w
		due := int(math.Floor(running/total*(1<<kernel.WeightBits) + 0.5))
		weights[k], given = int16(due-given), due
	}
}
