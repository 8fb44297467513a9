package diff

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// shift is a displacement by parts of a pixel.
type shift struct{ x, y float32 }

func (s shift) whole() bool { return s.x == float32(int(s.x)) && s.y == float32(int(s.y)) }

func (s shift) rounded() shift {
	return shift{float32(math.Round(float64(s.x))), float32(math.Round(float64(s.y)))}
}

// shiftsUpTo lists the shifts within a reach of up to maxShift, in steps of a third of a pixel, the smallest first.
// The list is shared, and must not be changed.
func shiftsUpTo(reach int) []shift { return shiftsByReach()[reach] }

var shiftsByReach = sync.OnceValue(func() (lists [maxShift + 1][]shift) {
	for reach := range lists {
		lists[reach] = shiftGrid(reach, reach, 3)
	}
	return lists
})

// shiftGrid lists the shifts up to so many pixels across and down, in so many steps for each, the smallest first.
func shiftGrid(across, down, steps int) (shifts []shift) {
	for y := -steps * down; y <= steps*down; y++ {
		for x := -steps * across; x <= steps*across; x++ {
			shifts = append(shifts, shift{float32(x) / float32(steps), float32(y) / float32(steps)})
		}
	}
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(a.x*a.x+a.y*a.y, b.x*b.x+b.y*b.y) })
	return shifts
}

// bestShift is the one that leaves least of the difference in brightness. It searches whole pixels first.
func (p *patches) bestShift(window int, shifts []shift) (best shift, least float32) {
	least = p.residue(0, window, best).shape
	try := func(chosen func(shift) bool) {
		for _, by := range shifts {
			if least == 0 || !chosen(by) {
				continue
			}
			if shape := p.residue(0, window, by).shape; shape < least {
				best, least = by, shape
			}
		}
	}
	try(shift.whole)
	rough := best
	try(func(by shift) bool { return max(by.x-rough.x, rough.x-by.x, by.y-rough.y, rough.y-by.y) < 0.9 })
	return best, least
}

// residue is what is left of the difference in a window: its root mean square, and the size of its mean.
type residue struct{ shape, shade float32 }

// lessShade takes up to so much of the mean out of a residue.
func (r residue) lessShade(most float32) residue {
	if most == 0 {
		return r
	}
	shade := max(r.shade-most, 0)
	return residue{float32(math.Sqrt(float64(max(r.shape*r.shape-r.shade*r.shade, 0) + shade*shade))), shade}
}

// residue compares a window with that of the picture before, shifted.
func (p *patches) residue(channel, window int, by shift) residue {
	wholeX, wholeY := int(by.x+maxShift)-maxShift, int(by.y+maxShift)-maxShift
	partX, partY := by.x-float32(wholeX), by.y-float32(wholeY)
	w00, w01, w10, w11 := (1-partX)*(1-partY), partX*(1-partY), (1-partX)*partY, partX*partY
	var sum, squares float32
	for y := range windowSide {
		start := window + y*patchSide
		after := (*[windowSide]float32)(p.after[channel][start:])
		before := (*[patchSide + windowSide + 1]float32)(p.before[channel][start+wholeY*patchSide+wholeX:])
		for x, v := range after {
			d := v - w00*before[x] - w01*before[x+1] - w10*before[x+patchSide] - w11*before[x+patchSide+1]
			sum += d
			squares += d * d
		}
	}
	const samples = windowSide * windowSide
	return residue{shape: float32(math.Sqrt(float64(squares / samples))), shade: abs(sum) / samples}
}

// excess is the shape of a residue, less what moving each stroke on its own accounts for: by a third of a pixel
// sideways, and by rise up or down. Letters that are drawn anew jitter like that, while another letter has strokes
// where there were none. The peak is the most at any one pixel.
func (p *patches) excess(channel, window int, by shift, rise float32) (shape, peak float32) {
	middle := p.before.shifted(channel, window, by)
	left := p.before.shifted(channel, window, shift{by.x - jitter, by.y})
	right := p.before.shifted(channel, window, shift{by.x + jitter, by.y})
	up := p.before.shifted(channel, window, shift{by.x, by.y - rise})
	down := p.before.shifted(channel, window, shift{by.x, by.y + rise})
	var squares float32
	for i := range middle {
		v := p.after[channel][window+i/windowSide*patchSide+i%windowSide]
		low := min(middle[i], left[i], right[i], up[i], down[i])
		high := max(middle[i], left[i], right[i], up[i], down[i])
		beyond := max(0, v-high, low-v)
		squares += beyond * beyond
		peak = max(peak, beyond)
	}
	return float32(math.Sqrt(float64(squares / (windowSide * windowSide)))), peak
}

// shifted is a window of a patch, shifted.
func (p *patch) shifted(channel, window int, by shift) (samples [windowSide * windowSide]float32) {
	wholeX, wholeY := int(by.x+patchMargin)-patchMargin, int(by.y+patchMargin)-patchMargin
	partX, partY := by.x-float32(wholeX), by.y-float32(wholeY)
	for y := range windowSide {
		before := (*[patchSide + windowSide + 1]float32)(p[channel][window+(y+wholeY)*patchSide+wholeX:])
		for x := range windowSide {
			upper := before[x] + partX*(before[x+1]-before[x])
			lower := before[x+patchSide] + partX*(before[x+patchSide+1]-before[x+patchSide])
			samples[y*windowSide+x] = upper + partY*(lower-upper)
		}
	}
	return samples
}
