package diff

import (
	"math"
	"slices"
)

// unwarped is the share of a window's contrast that is left when each row may rise or sink on its own, and have its own
// shade. Hinting does that to letters at another size, but it moves no stroke sideways, as another letter does.
func (p *patches) unwarped(window int) float32 {
	const across, down = 4, 3*maxShift + 1 // thirds of a pixel, to each side
	const ownShade = 0.7                   // but not all of it, or bold letters would pass for regular ones
	least := float32(math.MaxFloat32)
	for x := -across; x <= across; x++ {
		var rises [2*down + 1][windowSide * windowSide]float32
		for y := range rises {
			rises[y] = p.shifted(0, window, shift{float32(x) / 3, float32(y-down) / 3})
		}
		var totals [len(rises)]float32 // of the rows so far, if the last has this rise
		for row := range windowSide {
			above := totals
			for y := range totals {
				var sum, squares float32
				for i, v := range p.after[0][window+row*patchSide:][:windowSide] {
					d := v - rises[y][row*windowSide+i]
					sum, squares = sum+d, squares+d*d
				}
				totals[y] = min(above[max(y-1, 0)], above[y], above[min(y+1, 2*down)]) +
					squares - ownShade*sum*sum/windowSide
			}
		}
		least = min(least, slices.Min(totals[:]))
	}
	return float32(math.Sqrt(float64(least))) / windowSide / max(p.inkContrast(0, window, 1), strongInk/2)
}

// isNoise reports whether noise explains a window. Across scales, one near the limit is decided by how much of the
// difference hinting can account for.
func (d detector) isNoise(p *patches, window int) bool {
	const (
		strictest, mildest = 0.65, 1.25 // times the share
		usualUnwarped      = 0.049
		inPhoto            = 2 // a browser shrinks it by another filter than we do
	)
	explainedAt := func(factor float32) bool {
		n := d.noise
		n.share *= factor
		return n.explains(p, window, float32(d.threshold), 0)
	}
	if !d.scaled {
		return explainedAt(1)
	}
	least := float32(1)
	if d.strict {
		least = strictest
	}
	return explainedAt(least) || p.textured(window) && explainedAt(inPhoto) ||
		explainedAt(mildest) && explainedAt(min(max(usualUnwarped/p.unwarped(window), least), mildest))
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
