package diff

import (
	"image"
	"slices"
	"sync"
)

// At another scale, hinting moves the level strokes of letters by more than one small digit differs from the next. It
// leaves upright strokes alone, and those tell 3 from 0 and 6 from 8, so they are also judged by themselves.

const (
	spotWidth, spotHeight = 5, 6 // most of a small digit, and little of its neighbours
	spotStep              = 2
)

// strokeShifts go by quarters of a pixel, as a browser places letters.
var strokeShifts = sync.OnceValue(func() []shift { return shiftGrid(1, maxShift, 4) })

// changedStrokes gives the spots of a block whose upright strokes differ, counted from its corner.
func (d detector) changedStrokes(p *patches) (spots []image.Rectangle) {
	const (
		around   = 4   // pixels, within which the contrast is taken
		most     = 0.1 // of that contrast, that hinting leaves
		sharpRow = 3   // less blur from row to row keeps the short stroke that closes a loop
	)
	var before, after plate
	blur(&before, &p.sharpBefore[0], sharpRow)
	blur(&after, &p.sharpAfter[0], sharpRow)
	for spot := range squares(image.Rect(0, 0, blockSide, blockSide), spotStep) {
		at := (spot.Min.Y+patchMargin)*patchSide + spot.Min.X + patchMargin
		if abs(before[at]-after[at]) < gradientStep {
			continue
		}
		corner, side := at-around*patchSide-around, 2*around+1
		contrast := max(spread(p.sharpBefore[0][corner:], side), spread(p.sharpAfter[0][corner:], side), strongInk/4)
		limit := most*d.headroom(p, corner)*contrast + d.noise.ripple/2 + float32(d.threshold)
		fits := func(by shift) bool {
			return strokesFit(&before, &after, at, by, limit) || strokesFit(&after, &before, at, by, limit)
		}
		if !slices.ContainsFunc(strokeShifts(), fits) {
			spots = append(spots, spot)
		}
	}
	return spots
}

// strokesFit reports whether the spot round a sample differs by no more than a limit once one patch is shifted. What
// differs all along a row is a level stroke, and does not count. The mean is of fourth powers, as in [warpedResidue].
func strokesFit(shifted, fixed *plate, at int, by shift, limit float32) bool {
	wholeX, wholeY := int(by.x+patchMargin)-patchMargin, int(by.y+patchMargin)-patchMargin
	partX, partY := by.x-float32(wholeX), by.y-float32(wholeY)
	left := spotWidth * spotHeight * limit * limit * limit * limit
	for y := 0; y < spotHeight && left >= 0; y++ {
		start := at + (y-spotHeight/2)*patchSide - spotWidth/2
		from := shifted[start+wholeY*patchSide+wholeX:]
		var row [spotWidth]float32
		var mean float32
		for x := range row {
			upper := from[x] + partX*(from[x+1]-from[x])
			lower := from[x+patchSide] + partX*(from[x+patchSide+1]-from[x+patchSide])
			row[x] = fixed[start+x] - upper - partY*(lower-upper)
			mean += row[x] / spotWidth
		}
		for _, v := range row {
			left -= (v - mean) * (v - mean) * (v - mean) * (v - mean)
		}
	}
	return left >= 0
}
