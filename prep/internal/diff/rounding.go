package diff

import (
	"context"
	"image"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// A JPEG file says exactly what compression may have done to it: each coefficient of each block was rounded to the
// nearest step. Most encoders do nothing else, and then two pictures that lie further apart have changed.

// heldToRounding corrects the marks of windows, which can only guess what compression does. A mark stays if its block
// differs by more than rounding, and a group of such blocks that no window noticed is added.
func heldToRounding(marks, changed []image.Rectangle) []image.Rectangle {
	var held []image.Rectangle
	for _, group := range grouped(changed) {
		count := len(held)
		for _, mark := range marks {
			if near(mark, group) {
				held = append(held, mark)
			}
		}
		if len(held) == count {
			held = append(held, group)
		}
	}
	return held
}

// beyondRounding gives the blocks that differ by more than rounding accounts for. It is not ok unless a picture is a
// JPEG, and the pair itself shows that only rounding was done to it.
func (c *comparison) beyondRounding(ctx context.Context) (changed []image.Rectangle, ok bool) {
	const (
		leastDetails = 12  // coefficients in a block of text or of a photo, where any other loss shows first
		mostInexact  = 100 // one such block in so many
	)
	files := c.filesAndPixels()
	if files == nil {
		return nil, false
	}
	var exact, inexact int
	err := jpeg.Blocks(ctx, files, func(box image.Rectangle, chroma bool, blocks []jpeg.Block) {
		before, after := reading{blocks[0], blocks[2]}, reading{blocks[1], blocks[3]}
		switch {
		case c.touchesIgnored(box):
		case before.differs(after, chroma, int(c.rules.Threshold)):
			changed = append(changed, box)
		case chroma || min(before.details(), after.details()) < leastDetails:
		case gap(before.asStored(), after.asStored(), kernel.Zigzag[:]) == 0:
			exact++
		default:
			inexact++
		}
	})
	return changed, err == nil && exact >= leastSamples && mostInexact*inexact <= exact
}

// filesAndPixels gives each picture's JPEG file, and then its pixels in one that loses next to nothing. That also
// stands for a file of another format.
func (c *comparison) filesAndPixels() (files [][]byte) {
	files = make([][]byte, 4)
	fullChroma, anyFile := false, false
	for side, file := range c.jpegs {
		if file != nil {
			files[side] = file()
			fullChroma, anyFile = jpeg.HasFullChroma(files[side]), true
		}
	}
	if !anyFile {
		return nil
	}
	for side, p := range []raster.Plane{c.before, c.after} {
		if files[2+side] = jpeg.Encode(asImage(p), 100, fullChroma); files[side] == nil {
			files[side] = files[2+side]
		}
	}
	return files
}

// A reading is a block as its file stores it, and as it is shown. They differ since decoding clips colours, and the
// other picture may have been made from either.
type reading struct{ stored, shown jpeg.Block }

func (r reading) asStored() reading { return reading{r.stored, r.stored} }

// differs reports whether two blocks lie too far apart for rounding, and for the threshold.
func (r reading) differs(other reading, chroma bool, threshold int) bool {
	const (
		level = 8 // what a flat change by one level adds to the first coefficient
		slack = 3 // for the rounding of samples, which can also shift their mean by a level
		broad = 6 // coefficients
	)
	judged, allowed := kernel.Zigzag[:], level*threshold+slack
	if chroma { // encoders halve it in ways that agree only on its broad shape, and on that to an eighth
		judged, allowed = judged[:broad], allowed+min(r.peak(), other.peak())/8
	}
	return gap(r, other, judged[:1]) > allowed+level || gap(r, other, judged[1:]) > allowed
}

// limits are twice the least and the most that a coefficient may have been before it was rounded.
func (r reading) limits(k uint8) (low, high int) {
	stored, shown, step := int(r.stored.Coefficients[k]), int(r.shown.Coefficients[k]), int(r.stored.Steps[k])
	return 2*min(stored, shown) - step, 2*max(stored, shown) + step
}

// gap is the most by which some coefficients of two blocks lie further apart than rounding can have put them.
func gap(a, b reading, coefficients []uint8) (most int) {
	for _, k := range coefficients {
		lowA, highA := a.limits(k)
		lowB, highB := b.limits(k)
		most = max(most, (lowA-highB+1)/2, (lowB-highA+1)/2)
	}
	return most
}

// details counts the coefficients, besides the mean, that rounding has left.
func (r reading) details() (count int) {
	for _, v := range r.stored.Coefficients[1:] {
		if v != 0 {
			count++
		}
	}
	return count
}

func (r reading) peak() (most int) {
	for _, v := range r.stored.Coefficients[1:] {
		most = max(most, abs(int(v)))
	}
	return most
}
