package diff

import (
	"image"
	"slices"
)

// A hairline fills too little of a window to be told from noise there, so lines are also judged along their length.

// changedLines gives the rows and the columns of a block whose brightness differs all along it, counted from its
// corner.
func (d detector) changedLines(p *patches) (lines []image.Rectangle) {
	for _, along := range []image.Point{{1, 0}, {0, 1}} {
		across := image.Pt(along.Y, along.X)
		for _, i := range d.changedAlong(p, along, across) {
			start := across.Mul(i)
			lines = append(lines, image.Rectangle{Min: start, Max: start.Add(across).Add(along.Mul(blockSide))})
		}
	}
	return lines
}

// changedAlong numbers the lines that differ in each part of the block. A part is longer than a letter.
func (d detector) changedAlong(p *patches, along, across image.Point) (changed []int) {
	const length = 2 * cellSide
	n, threshold := d.noise, float32(d.threshold)
	for i := range blockSide {
		changed = append(changed, i)
	}
	for start := 0; start < blockSide && len(changed) > 0; start += length {
		var before, after [patchSide]float32 // the mean of each line
		for i := 1; i < patchSide-1; i++ {
			first := along.Mul(patchMargin + start).Add(across.Mul(i))
			at, step := first.Y*patchSide+first.X, along.Y*patchSide+along.X
			var was, is float32
			for range length {
				was, is, at = was+p.before[0][at], is+p.after[0][at], at+step
			}
			before[i], after[i] = was/length, is/length
		}
		changed = slices.DeleteFunc(changed, func(i int) bool {
			line := patchMargin + i
			if abs(after[line]-before[line]) <= n.floor() {
				return true
			}
			if d.strict && n.doubling(before[:], after[:], line) > n.floor()+threshold {
				return false
			}
			beyond := max(n.standsOut(after[:], before[:], line), n.standsOut(before[:], after[:], line)) - threshold
			window := windowAt(
				along.Mul(start + cellSide/2).Add(across.Mul(min(max(i-cellSide/2, 0), blockSide-cellSide))),
			)
			return beyond <= n.floor() || beyond <= n.limits(p, window)[0].shade
		})
	}
	return changed
}

// standsOut is by how much a line of one picture is lighter or darker than any that it may have come from.
func (n noise) standsOut(one, other []float32, line int) float32 {
	reach := min(n.reach, 1) // the blur carries a line one pixel further
	near, around := other[line-reach:line+reach+1], one[line-maxShift-1:line+maxShift+2]
	share := float32(0.1) // of its contrast, which compression smooths away
	if n.reach > 0 {
		share = 0.5 // its width is rounded to whole pixels
	}
	return max(one[line]-slices.Max(near), slices.Min(near)-one[line]) - share*(slices.Max(around)-slices.Min(around))
}

// doubling is how much more ink a line on plain ground has in one picture than rounding its width could give it, as
// where one of two borders that touch is gone.
func (n noise) doubling(before, after []float32, line int) float32 {
	const reach, rounding = patchMargin - 1, 1.6 // a line of 1.5 pixels may be drawn in one
	ground := before[line-reach]
	ink := func(lines []float32, reach int) (sum float32) {
		for _, v := range lines[line-reach : line+reach+1] {
			sum += abs(v - ground)
		}
		return sum
	}
	if max(abs(before[line+reach]-ground), abs(after[line-reach]-ground), abs(after[line+reach]-ground)) > n.floor() ||
		min(ink(before, reach), ink(after, reach)) <= 2*n.floor() {
		return 0
	}
	return max(ink(before, maxShift)-rounding*ink(after, reach), ink(after, maxShift)-rounding*ink(before, reach))
}
