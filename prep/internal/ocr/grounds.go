package ocr

import (
	"image"

	"viewimage/prep/internal/raster"
)

// shot is the pixels of a screenshot, row after row.
type shot struct {
	width, height int
	pixels        []rgb
}

type rgb [3]uint8

func newShot(m *raster.Image) shot {
	size := m.Size()
	s := shot{size.X, size.Y, make([]rgb, 0, size.X*size.Y)}
	row := make([]byte, 4*size.X)
	for y := range size.Y {
		m.RGBARow(row, y)
		for x := range size.X {
			s.pixels = append(s.pixels, rgb(row[4*x:]))
		}
	}
	return s
}

func (c rgb) luma() int { return (77*int(c[0]) + 150*int(c[1]) + 29*int(c[2])) >> 8 }

// contrast is the difference in brightness, or in hue where that is much greater.
func (c rgb) contrast(o rgb) int {
	if c == o {
		return 0
	}
	apart := func(a, b int) int { return max(a-b, b-a) }
	most := 0
	for i := range c {
		most = max(most, apart(int(c[i]), int(o[i])))
	}
	return max(apart(c.luma(), o.luma()), most/2)
}

// isLike allows for gradients, shadows and the noise of JPEG.
func (c rgb) isLike(o rgb) bool { return c.contrast(o) <= 7 }

// neighbours are the pixels beside, above and below one. At an edge, it stands in for the one that is missing.
func (s shot) neighbours(i int32) [4]int32 {
	width := int32(s.width)
	around := [4]int32{i, i, i, i}
	if i%width > 0 {
		around[0]--
	}
	if i%width < width-1 {
		around[1]++
	}
	if i >= width {
		around[2] -= width
	}
	if int(i+width) < len(s.pixels) {
		around[3] += width
	}
	return around
}

func (s shot) point(i int32) image.Point { return image.Pt(int(i)%s.width, int(i)/s.width) }

// patches calls found with each connected set of member pixels, and its bounds. It must not keep the slice.
func (s shot) patches(isMember []bool, joins func(a, b rgb) bool, found func([]int32, image.Rectangle)) {
	seen := make([]bool, len(s.pixels))
	var patch []int32
	for start := range int32(len(s.pixels)) {
		if seen[start] || !isMember[start] {
			continue
		}
		patch, seen[start] = append(patch[:0], start), true
		first, last := s.point(start), s.point(start)
		for next := 0; next < len(patch); next++ {
			i := patch[next]
			p := s.point(i)
			first.X, last.X, last.Y = min(first.X, p.X), max(last.X, p.X), max(last.Y, p.Y)
			for _, n := range s.neighbours(i) {
				if !seen[n] && isMember[n] && joins(s.pixels[i], s.pixels[n]) {
					patch, seen[n] = append(patch, n), true
				}
			}
		}
		found(patch, image.Rectangle{first, last.Add(image.Pt(1, 1))})
	}
}

// flatPixels are those in a square of four that are alike, which the strokes of small letters are too thin for.
func (s shot) flatPixels() []bool {
	flat := make([]bool, len(s.pixels))
	for y := range s.height - 1 {
		for x := range s.width - 1 {
			i, below := y*s.width+x, (y+1)*s.width+x
			if c := s.pixels[i]; c.isLike(s.pixels[i+1]) && c.isLike(s.pixels[below]) && c.isLike(s.pixels[below+1]) {
				flat[i], flat[i+1], flat[below], flat[below+1] = true, true, true, true
			}
		}
	}
	return flat
}

// grounds numbers the areas that words may stand on, such as the page, a card or a button. Other pixels get 0.
func (s shot) grounds() []int32 {
	flat, numbers := s.flatPixels(), make([]int32, len(s.pixels))
	s.patches(flat, rgb.isLike, func(patch []int32, bounds image.Rectangle) {
		if s.isGround(patch, bounds, flat) {
			for _, i := range patch {
				numbers[i] = patch[0] + 1
			}
		}
	})
	return numbers
}

// tallestLetter is in pixels. Anything larger is taken for a shape.
const tallestLetter = 200

// isGround tells a flat area from a thick letter. A button or a badge is convex, and what it encloses is fine detail,
// whereas the inside of an O is flat.
func (s shot) isGround(patch []int32, bounds image.Rectangle, flat []bool) bool {
	width, height := bounds.Dx(), bounds.Dy()
	switch {
	case max(width, height) > tallestLetter, width == s.width, height == s.height:
		return true
	case min(width, height) < 10:
		return false
	}
	rows, columns := make([]span, height), make([]span, width)
	for _, i := range patch {
		p := s.point(i).Sub(bounds.Min)
		rows[p.Y].include(p.X)
		columns[p.X].include(p.Y)
	}
	// Of a convex shape, the rows and the columns span the same pixels.
	least, most := min(lengthOf(rows), lengthOf(columns)), max(lengthOf(rows), lengthOf(columns))
	if 10*least < 7*width*height || 100*least < 96*most {
		return false
	}
	enclosed, enclosedFlat := lengthOf(rows)-len(patch), -len(patch)
	for y, row := range rows {
		for _, isFlat := range flat[(bounds.Min.Y+y)*s.width+bounds.Min.X:][row.from:row.to] {
			if isFlat {
				enclosedFlat++
			}
		}
	}
	return width > 2*height || height >= 14 && 10*width > 9*height && 5*enclosedFlat < 2*enclosed
}

type span struct{ from, to int }

func (s *span) include(at int) {
	if s.to == 0 {
		s.from = at
	}
	s.from, s.to = min(s.from, at), max(s.to, at+1)
}

func lengthOf(spans []span) (length int) {
	for _, s := range spans {
		length += s.to - s.from
	}
	return length
}
