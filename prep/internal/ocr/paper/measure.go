package paper

import (
	"image"
	"math"
	"slices"
)

// marks returns the box of each connected patch of ink.
func marks(ink *image.Gray) (boxes []image.Rectangle) {
	left := slices.Clone(ink.Pix)
	var stack []image.Point
	take := func(p image.Point) {
		if p.In(ink.Rect) && left[p.Y*ink.Stride+p.X] >= inked {
			left[p.Y*ink.Stride+p.X] = 0
			stack = append(stack, p)
		}
	}
	for i := range left {
		if left[i] < inked {
			continue
		}
		var box image.Rectangle
		for take(image.Pt(i%ink.Stride, i/ink.Stride)); len(stack) > 0; {
			p := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			for _, step := range [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				take(p.Add(step))
			}
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// letters keeps the marks that may be letters or words, and not specks, rules or frames.
func letters(marks []image.Rectangle) []image.Rectangle {
	return slices.DeleteFunc(marks, func(box image.Rectangle) bool {
		short, long := min(box.Dx(), box.Dy()), max(box.Dx(), box.Dy())
		return short < 3 || long < 6 || long > 12*short
	})
}

// usual is a length that the taller letters have. Small pieces of broken print do not pull it down.
func usual(letters []image.Rectangle, length func(image.Rectangle) int) int {
	lengths := make([]int, len(letters))
	for i, box := range letters {
		lengths[i] = length(box)
	}
	slices.Sort(lengths)
	return lengths[len(lengths)*7/10]
}

// isSideways reports whether lines run down the page. Letters are closer than lines are, so ink that is smeared
// along the lines leaves fewer patches.
func isSideways(ink *image.Gray, letters []image.Rectangle) bool {
	reach := usual(letters, func(box image.Rectangle) int { return min(box.Dx(), box.Dy()) })/4 + 1
	return len(marks(down(ink, reach)))*5 < len(marks(across(ink, reach)))*4
}

// skew finds the angle, near to turn, at which the letters fall into the sharpest lines. Angles are in radians.
func skew(letters []image.Rectangle, height int, turn float64) float64 {
	const steps, step = 100, 0.1 * math.Pi / 180
	const enough = 20 // fewer letters line up by chance
	if len(letters) < enough {
		return turn
	}
	best, bestScore := turn, 0
	for i := range 2*steps + 1 {
		angle := turn + float64((i+1)/2*(i%2*2-1))*step // outwards, so that a tie goes to the least
		sin, cos := math.Sincos(angle)
		offsets := make([]float64, len(letters))
		for j, box := range letters {
			centre := box.Min.Add(box.Max)
			offsets[j] = (float64(centre.Y)*cos - float64(centre.X)*sin) / 2
		}
		if score := closePairs(offsets, float64(height)/4); score > bestScore {
			best, bestScore = angle, score
		}
	}
	return best
}

// closePairs counts the pairs of values that are within reach of each other.
func closePairs(values []float64, reach float64) (pairs int) {
	slices.Sort(values)
	first := 0
	for i, v := range values {
		for v-values[first] > reach {
			first++
		}
		pairs += i - first
	}
	return pairs
}
