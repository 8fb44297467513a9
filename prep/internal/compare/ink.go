package compare

import (
	"image"
	"math"
	"slices"
)

// paper is the commonest colour in a box.
func paper(m *image.NRGBA, box image.Rectangle) (commonest [4]byte) {
	if box = box.Intersect(m.Rect); box.Empty() {
		return commonest
	}
	corner := [4]byte(m.Pix[m.PixOffset(box.Min.X, box.Min.Y):])
	if 2*countOf(corner, m, box) > box.Dx()*box.Dy() { // as it mostly is, and far sooner known
		return corner
	}
	counts, most := map[[4]byte]int{}, 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for pixel := range slices.Chunk(rowOf(m, box, y), 4) {
			colour := [4]byte(pixel)
			if counts[colour]++; counts[colour] > most {
				commonest, most = colour, counts[colour]
			}
		}
	}
	return commonest
}

// rim is the commonest colour along the top and the bottom of a box within m.
func rim(m *image.NRGBA, box image.Rectangle) (commonest [4]byte) {
	if box.Empty() {
		return commonest
	}
	top, bottom := rowOf(m, box, box.Min.Y), rowOf(m, box, box.Max.Y-1)
	rows := &image.NRGBA{Pix: slices.Concat(top, bottom), Stride: len(top), Rect: image.Rect(0, 0, box.Dx(), 2)}
	return paper(rows, rows.Rect)
}

func countOf(colour [4]byte, m *image.NRGBA, box image.Rectangle) (count int) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for row := rowOf(m, box, y); len(row) >= 4; row = row[4:] {
			if [4]byte(row) == colour {
				count++
			}
		}
	}
	return count
}

func rowOf(m *image.NRGBA, box image.Rectangle, y int) []byte {
	return m.Pix[m.PixOffset(box.Min.X, y):m.PixOffset(box.Max.X, y)]
}

// ink is how a word looks, in terms that do not depend on where it falls among the pixels.
type ink struct {
	paper [4]byte
	mass  [3]float64 // how far its pixels are from the paper, in all, for each channel
	peak  [3]int     // how far the furthest is
}

// measureInk counts a line that crosses all of a box only where it lies in a part of it.
func measureInk(m *image.NRGBA, box, linesCount image.Rectangle) (found ink) {
	if box = box.Intersect(m.Rect); box.Empty() {
		return found
	}
	found.paper = paper(m, box.Inset(-1))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for channel := range found.mass {
			sum, least := 0, 255
			for row, x := rowOf(m, box, y), channel; x < len(row); x += 4 {
				gap := apart(row[x], found.paper[channel])
				sum, least, found.peak[channel] = sum+gap, min(least, gap), max(found.peak[channel], gap)
			}
			if y < linesCount.Min.Y || y >= linesCount.Max.Y {
				sum -= least * box.Dx()
			}
			found.mass[channel] += float64(sum) / 255
		}
	}
	return found
}

func apart(a, b byte) int { return int(max(a, b) - min(a, b)) }

// These allow for the edges of a word's neighbours, which its box may take in.
const strayShare, strayPixels = 0.15, 25

func (a ink) differs(b ink) bool {
	most := max(slices.Max(a.mass[:]), slices.Max(b.mass[:]))
	for channel := range a.mass {
		if gap := a.mass[channel] - b.mass[channel]; max(gap, -gap) > strayShare*most+strayPixels {
			return true
		}
	}
	return a.paper != b.paper && coloursDiffer(a.paper[:3], b.paper[:3])
}

// isShadeOf reports whether two inks cover as much, and their colours and papers are within some levels.
func (a ink) isShadeOf(b ink, levels int) bool {
	for channel := range a.peak {
		gap := a.peak[channel] - b.peak[channel]
		if max(gap, -gap, apart(a.paper[channel], b.paper[channel])) > levels {
			return false
		}
	}
	covered := func(i ink) float64 { return 255 * slices.Max(i.mass[:]) / float64(max(slices.Max(i.peak[:]), 1)) }
	return levels > 0 && math.Abs(covered(a)-covered(b)) <= strayShare*covered(a)+strayPixels
}

func coloursDiffer(a, b []byte) bool {
	const visible = 24
	for i := range a {
		if apart(a[i], b[i]) > visible {
			return true
		}
	}
	return false
}
