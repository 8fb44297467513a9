package compare

import (
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/revision"
)

// The words in a line with an edit are painted out with it, since it may push them by any part of a pixel. So each is
// held against its partner here, for what its ink alone does not tell: a slant, a font or a line through or below it.

// compareShapes marks those among some boxes that have changed. It reports whether any other differs at all.
func (r *revised) compareShapes(p pair, sides [2]drawn, boxes []image.Rectangle) (anyPushed bool) {
	pixels := [2]*image.NRGBA{sides[Before].pixels.NRGBA(), sides[After].pixels.NRGBA()}
	for _, i := range r.onPage[After][p[After]] {
		w := r.Words[After][i]
		if w.Edited || w.Partner == revision.None || !r.isPlaced(After, w) || !slices.Contains(boxes, w.Box) ||
			r.Words[Before][w.Partner].Page != p[Before] || w.CountsPages() {
			continue
		}
		if !r.hasOwnBox(After, i) || !r.hasOwnBox(Before, w.Partner) {
			anyPushed = true
			continue
		}
		var shapes [2]shape
		for side, word := range []revision.Word{r.Words[Before][w.Partner], w} {
			shown := sides[side]
			shapes[side] = shapeOf(pixels[side], shown.toPixels(word.Box), shown.toPixels(word.Box.Inset(-2)))
		}
		grown := w.Box.Dx() - r.Words[Before][w.Partner].Box.Dx()
		if max(grown, -grown) > 1+w.Box.Dx()/30 || shapes[Before].differs(shapes[After]) {
			r.restyled[After][i] = true
		} else if w.Box != r.Words[Before][w.Partner].Box ||
			!slices.Equal(shapes[Before].ink.Pix, shapes[After].ink.Pix) {
			anyPushed = true
		}
	}
	return anyPushed
}

// hasOwnBox is false for a word whose box takes in others, or the letters of an edit.
func (r *revised) hasOwnBox(side, index int) bool {
	own := r.Words[side][index]
	return !r.isBroken(side, index) && !slices.ContainsFunc(r.onPage[side][own.Page], func(i int) bool {
		w := r.Words[side][i]
		return (w.Edited || w.Partner == revision.None) && w.Box.Overlaps(own.Box.Inset(1))
	})
}

// shape is how far each pixel of a word is from its paper.
type shape struct {
	ink          *image.Gray
	middle       image.Point // of the ink
	isUnderlined bool        // a line as wide as the word lies just below its box
}

func shapeOf(m *image.NRGBA, box, around image.Rectangle) shape {
	s, ground := shape{ink: image.NewGray(box)}, paper(m, around)
	inkAt := func(x, y int) (most int) {
		for channel, value := range m.Pix[m.PixOffset(x, y):][:3] {
			most = max(most, apart(value, ground[channel]))
		}
		return most
	}
	var sum image.Point
	mass := 0
	for y := box.Min.Y; y < around.Max.Y; y++ {
		least := math.MaxUint8
		for x := box.Min.X; x < box.Max.X; x++ {
			ink := inkAt(x, y)
			if y < box.Max.Y {
				s.ink.Pix[s.ink.PixOffset(x, y)], mass, sum = uint8(ink), mass+ink, sum.Add(image.Pt(x, y).Mul(ink))
			} else if x > box.Min.X+1 && x < box.Max.X-2 {
				least = min(least, ink)
			}
		}
		s.isUnderlined = s.isUnderlined || y >= box.Max.Y && box.Dx() > box.Dy() && least > 64
	}
	s.middle = sum.Add(image.Pt(mass/2, mass/2)).Div(max(mass, 1))
	return s
}

// differs allows each pixel to lie one further off, once the middles meet.
func (s shape) differs(other shape) bool {
	const few, italic = 3, 0.08
	return s.isUnderlined != other.isUnderlined || math.Abs(s.lean()-other.lean()) > italic ||
		s.strays(other)+other.strays(s) > few
}

// lean is how much more of its strokes go up to the right than to the left, from -1 to 1. Small italics stay within a
// pixel of upright letters.
func (s shape) lean() float64 {
	const rise = 4
	right, left := 0, 0
	for y := s.ink.Rect.Min.Y; y < s.ink.Rect.Max.Y; y++ {
		for x := s.ink.Rect.Min.X; x < s.ink.Rect.Max.X; x++ {
			right += int(s.ink.GrayAt(x, y).Y) * int(s.ink.GrayAt(x+1, y-rise).Y)
			left += int(s.ink.GrayAt(x, y).Y) * int(s.ink.GrayAt(x-1, y-rise).Y)
		}
	}
	const little = 30 * 255 * 255 // so that a sign or a letter, which has few strokes, counts for less
	return float64(right-left) / float64(right+left+little)
}

// strays counts the pixels that have much more ink than any near their place in another shape.
func (s shape) strays(other shape) (count int) {
	visible := max(int(slices.Max(append([]uint8{0}, s.ink.Pix...)))/2, 48)
	by := other.middle.Sub(s.middle)
	for y := s.ink.Rect.Min.Y; y < s.ink.Rect.Max.Y; y++ {
		for x := s.ink.Rect.Min.X; x < s.ink.Rect.Max.X; x++ {
			most := uint8(0)
			for i := range 9 {
				most = max(most, other.ink.GrayAt(x+by.X+i%3-1, y+by.Y+i/3-1).Y)
			}
			if int(s.ink.GrayAt(x, y).Y)-int(most) > visible {
				count++
			}
		}
	}
	return count
}
