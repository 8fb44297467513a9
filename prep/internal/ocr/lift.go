package ocr

import (
	"image"
	"slices"
)

// lifted is the marks of a screenshot without what they stand on: black on white, whatever their colours were.
type lifted struct {
	*image.Gray
	heights []int // of the marks that may be letters
}

// faintest is the lowest contrast that becomes black.
const faintest = 56

// lift measures each mark against the ground around it. Borders, which lie between two grounds, are left out, since
// Tesseract skips words in boxes.
func lift(s shot) lifted {
	l := lifted{Gray: image.NewGray(image.Rect(0, 0, s.width, s.height))}
	grounds, isMark := s.grounds(), make([]bool, len(s.pixels))
	for i, ground := range grounds {
		isMark[i] = ground == 0
	}
	medians := map[image.Point]int{}
	s.patches(isMark, func(_, _ rgb) bool { return true }, func(mark []int32, bounds image.Rectangle) {
		if behind, ok := s.groundAround(mark, grounds); ok && bounds.Dy() <= tallestLetter {
			if isLine(len(mark), bounds.Size()) {
				return
			}
			if highlight, ok := s.highlightOf(mark, bounds); ok {
				behind = highlight
			}
			peak := faintest
			for _, i := range mark {
				peak = max(peak, s.pixels[i].contrast(behind))
			}
			for _, i := range mark {
				l.Pix[i] = uint8(255 * s.pixels[i].contrast(behind) / peak)
			}
			if bounds.Dy() >= 5 {
				l.heights = append(l.heights, bounds.Dy())
			}
			return
		}
		for _, i := range mark {
			if nearest, isBorder := s.groundBeside(i, grounds); isBorder {
				continue
			} else if nearest >= 0 { // such as a letter that touches a border
				l.Pix[i] = uint8(s.pixels[i].contrast(s.pixels[nearest]))
				continue
			}
			at := s.point(i).Div(cellSide)
			median, ok := medians[at]
			if !ok {
				median = s.medianAround(at)
				medians[at] = median
			}
			difference := s.pixels[i].luma() - median
			l.Pix[i] = uint8(max(difference, -difference))
		}
	})
	l.blacken()
	return l
}

// highlightOf is the colour of a filled rectangle that fits its words too tightly to be a ground, as a selection does.
func (s shot) highlightOf(mark []int32, bounds image.Rectangle) (colour rgb, ok bool) {
	width, height := bounds.Dx(), bounds.Dy()
	if height < 10 || width < 3*height/2 || 100*len(mark) < 93*width*height {
		return rgb{}, false
	}
	colour = s.pixels[bounds.Min.Y*s.width+bounds.Min.X+width/2]
	alike := 0
	for _, i := range mark {
		if s.pixels[i].isLike(colour) {
			alike++
		}
	}
	return colour, 3*alike > len(mark)
}

// isLine reports whether a mark of so many pixels is a rule or an outline, which are long and thin.
func isLine(pixels int, size image.Point) bool {
	return size.X > 40 && (size.Y <= 3 || size.Y > 16 && 5*pixels < size.X*size.Y && pixels < 5*(size.X+size.Y))
}

// groundAround is the mean colour around a mark, if nearly all of that is one ground.
func (s shot) groundAround(mark []int32, grounds []int32) (colour rgb, ok bool) {
	var ground int32
	var sum [3]int
	count, others := 0, 0
	for _, i := range mark {
		for _, n := range s.neighbours(i) {
			if ground == 0 {
				ground = grounds[n]
			}
			switch grounds[n] {
			case 0:
			case ground:
				count++
				for c, value := range s.pixels[n] {
					sum[c] += int(value)
				}
			default:
				others++
			}
		}
	}
	if count <= 4*others {
		return rgb{}, false
	}
	return rgb{uint8(sum[0] / count), uint8(sum[1] / count), uint8(sum[2] / count)}, true
}

// groundBeside looks a few pixels each way for one of a ground, and gives -1 if there is none. A border has two.
func (s shot) groundBeside(i int32, grounds []int32) (nearest int32, isBorder bool) {
	const reach = 4
	nearest = -1
	for way, at := range s.neighbours(i) {
		for step := 1; step < reach && grounds[at] == 0; step++ {
			at = s.neighbours(at)[way]
		}
		if grounds[at] == 0 {
			continue
		}
		if nearest >= 0 && grounds[nearest] != grounds[at] {
			return nearest, true
		}
		nearest = at
	}
	return nearest, false
}

// cellSide is that of the squares of pixels that share what is measured around them.
const cellSide = 8

func (s shot) medianAround(cell image.Point) int {
	const reach = 3 * cellSide
	centre := cell.Mul(cellSide).Add(image.Pt(cellSide/2, cellSide/2))
	var counts [256]int
	total := 0
	for y := max(centre.Y-reach, 0); y < min(centre.Y+reach, s.height); y += 2 {
		for x := max(centre.X-reach, 0); x < min(centre.X+reach, s.width); x += 2 {
			counts[s.pixels[y*s.width+x].luma()]++
			total++
		}
	}
	median := 0
	for below := counts[0]; 2*below < total; below += counts[median] {
		median++
	}
	return median
}

// blacken turns contrasts into greys, of which the strongest nearby is black, so that pale words count like any other.
func (l lifted) blacken() {
	size := l.Rect.Size()
	columns := size.X/cellSide + 3
	cellAt := func(x, y int) int { return (y/cellSide+1)*columns + x/cellSide + 1 }
	peaks := make([]uint8, columns*(size.Y/cellSide+3))
	for i, contrast := range l.Pix {
		if contrast > 0 {
			cell := cellAt(i%size.X, i/size.X)
			peaks[cell] = max(peaks[cell], contrast)
		}
	}
	for i, contrast := range l.Pix {
		l.Pix[i] = 255
		if contrast == 0 {
			continue
		}
		peak, cell := uint8(faintest), cellAt(i%size.X, i/size.X)
		for _, row := range [3]int{cell - columns, cell, cell + columns} {
			peak = max(peak, peaks[row-1], peaks[row], peaks[row+1])
		}
		l.Pix[i] -= uint8(255 * int(contrast) / int(peak))
	}
}

// enlargement brings the smaller letters to the size that Tesseract reads best.
func (l lifted) enlargement() float64 {
	const bestHeight, usual, most = 22, 2, 3
	if len(l.heights) == 0 {
		return usual
	}
	slices.Sort(l.heights)
	return min(max(bestHeight/float64(l.heights[len(l.heights)/2]), 1), most)
}
