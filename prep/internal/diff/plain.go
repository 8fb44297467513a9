package diff

import (
	"bytes"
	"image"

	"viewimage/prep/internal/raster"
)

const (
	gradientStep = 3  // between neighbours in a gradient, which is dithered
	rippleStep   = 16 // between neighbours where compression ripples a background
)

// plainStep is how much neighbours may differ in a background, which may be a gradient.
func (c *comparison) plainStep() int {
	if c.noise.ripple > 0 {
		return rippleStep
	}
	return gradientStep
}

// flatStep is how much neighbours may differ in one flat colour.
func (n noise) flatStep() int {
	if n.ripple > 0 {
		return rippleStep
	}
	return 0
}

// alike reports whether each sample in a part of the picture after is close to the one that it came from.
func (c *comparison) alike(part image.Rectangle, by image.Point, tolerance int) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		before := span(c.before, part.Min.X-by.X, part.Max.X-by.X, y-by.Y)
		after := span(c.after, part.Min.X, part.Max.X, y)
		if !bytes.Equal(before, after) && !within(before, after, tolerance) {
			return false
		}
	}
	return true
}

// blank reports whether a part of the picture after is plain, and so is the one that it came from.
func (c *comparison) blank(part image.Rectangle, by image.Point, step int) bool {
	return plain(c.after, part, step) && plain(c.before, part.Sub(by), step)
}

// plain reports whether a part has no step between neighbours that is larger than the given one.
func plain(p raster.Plane, part image.Rectangle, step int) bool {
	part = part.Intersect(bounds(p))
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := span(p, part.Min.X, part.Max.X, y)
		above := span(p, part.Min.X, part.Max.X, max(y-1, part.Min.Y))
		if y > part.Min.Y && bytes.Equal(row, above) {
			continue
		}
		if !within(row[p.Channels:], row, step) || !within(row, above, step) {
			return false
		}
	}
	return true
}

// content is a box without the plain background at its sides. It is empty if there is nothing else.
func content(p raster.Plane, box image.Rectangle, step int) image.Rectangle {
	box = box.Intersect(bounds(p))
	around := box.Inset(-1)
	for !box.Empty() && plain(p, image.Rect(around.Min.X, box.Min.Y, around.Max.X, box.Min.Y+1), step) {
		box.Min.Y++
	}
	for !box.Empty() && plain(p, image.Rect(around.Min.X, box.Max.Y-1, around.Max.X, box.Max.Y), step) {
		box.Max.Y--
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	// Columns are judged row by row too, since that is how they lie in memory.
	left, right := box.Max.X, box.Min.X
	for y := max(box.Min.Y, 1); y <= min(box.Max.Y, p.Height-1); y++ {
		steps := func(from, to int) bool {
			row, above := span(p, from, to, y), span(p, from, to, y-1)
			return !bytes.Equal(row, above) && !within(row, above, step)
		}
		if steps(box.Min.X, left) {
			for left = box.Min.X; !steps(left, left+1); {
				left++
			}
		}
		if steps(right, box.Max.X) {
			for right = box.Max.X; !steps(right-1, right); {
				right--
			}
		}
	}
	return box.Intersect(image.Rectangle{Min: image.Pt(left, box.Min.Y), Max: image.Pt(right, box.Max.Y)})
}
