package diff

import (
	"math"
	"slices"
)

// unwarped is the share of a window's contrast that is left in its cell when each row may rise or sink on its own.
// Hinting does that to letters at another size, but it moves no stroke sideways, as another letter does.
func (p *patches) unwarped(window int) float32 {
	both := warpedResidue(&p.before, &p.after, window) + warpedResidue(&p.after, &p.before, window)
	return both / 2 / max(p.inkContrast(0, window, 0), strongInk/2)
}

// warpedResidue is what is left of the difference in brightness when the rows of one patch are fitted to the other. It
// is a mean of fourth powers, since a small digit differs from another in a pixel or two only, but there by much.
func warpedResidue(warped, fixed *patch, window int) float32 {
	const across, down = 4, 3*maxShift + 1 // thirds of a pixel, to each side
	least := float32(math.MaxFloat32)
	for x := -across; x <= across; x++ {
		var rises [2*down + 1][windowSide * windowSide]float32
		for y := range rises {
			rises[y] = warped.shifted(0, window, shift{float32(x) / 3, float32(y-down) / 3})
		}
		var totals [len(rises)]float32 // of the rows so far, if the last has this rise
		for row := 1; row <= cellSide; row++ {
			above := totals
			for y := range totals {
				totals[y] = min(above[max(y-1, 0)], above[y], above[min(y+1, 2*down)]) +
					rowMisfit(fixed[0][window+row*patchSide+1:][:cellSide], rises[y][row*windowSide+1:][:cellSide])
			}
		}
		least = min(least, slices.Min(totals[:]))
	}
	return float32(math.Pow(float64(least)/(cellSide*cellSide), 0.25))
}

// rowMisfit sums the fourth powers of the differences in a row.
func rowMisfit(a, b []float32) (sum float32) {
	const ownShade = 0.16 // hinting thickens a stroke, but more would let bold letters pass for regular ones
	var shade float32
	for i, v := range a {
		shade += (v - b[i]) / cellSide
	}
	for i, v := range a {
		d := v - b[i] - ownShade*shade
		sum += d * d * d * d
	}
	return sum
}

// isNoise reports whether noise explains a window. Across scales, one near the limit is decided by how much of the
// difference hinting can account for.
func (d detector) isNoise(p *patches, window int) bool {
	const (
		surely, possibly = 0.55, 1.7 // times the share
		inPhoto          = 2         // a browser shrinks it by another filter than we do
	)
	explainedAt := func(factor float32) bool {
		n := d.noise
		n.share *= factor
		return n.explains(p, window, float32(d.threshold), 0)
	}
	if !d.scaled {
		return explainedAt(1)
	}
	return explainedAt(surely) || p.textured(window) && explainedAt(inPhoto) ||
		explainedAt(possibly) && p.unwarped(window) <= d.noise.hinting*d.headroom(p, window)
}

// headroom is how much more a first look allows for hinting than a second. That is for small letters: large ones are
// hinted further, and another large letter differs by far more.
func (c *comparison) headroom(p *patches, window int) float32 {
	if c.strict && !p.bold(window) {
		return 1
	}
	return 1.17
}

// textured reports whether the surroundings of a window have next to no flat ground in either picture, as in a photo.
func (p *patches) textured(window int) bool {
	const margin = patchMargin - 1
	const side = windowSide + 2*margin
	flat := 0
	for y := range side - 1 {
		for x := range side - 1 {
			at := window + (y-margin)*patchSide + x - margin
			for _, samples := range []*patch{&p.sharpBefore, &p.sharpAfter} {
				if spread(samples[0][at:], 2) <= gradientStep {
					flat++
				}
			}
		}
	}
	return flat < side*side/4
}
