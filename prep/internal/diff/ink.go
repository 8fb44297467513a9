package diff

import (
	"image"

	"viewimage/prep/internal/raster"
)

// cameOrWent tells of a thing if one of its two boxes holds next to nothing in one of the pictures.
func (c *comparison) cameOrWent(t thing, box image.Rectangle, by image.Point) (_ Change, ok bool) {
	const far = 8 // times as much ink
	if c.keepsLabel(box, by) || isStroke(box, t.outline) {
		return Change{}, false
	}
	least := int(gradientStep*c.noise.floor()) * longerAxis(box.Size()) // the ink of the faintest line
	if box != t.outline && 2*area(box) > area(t.outline) {
		least = faint * area(box)
	}
	was, wasPeak := ink(c.before, box.Sub(by), c.noise)
	is, isPeak := ink(c.after, box, c.noise)
	// A thin icon has little ink beside a bold one, but is there. A solid thing may hide a bit of its neighbour.
	inBoth := min(wasPeak, isPeak) > max(faint, max(wasPeak, isPeak)/2) && abs(was-is) < strongInk*area(box)/2
	if around := box.Inset(-maxShift); c.strict && c.scaled { // a second look may mark one row of a thing
		inBoth = !plain(c.before, around.Sub(by), rippleStep) && !plain(c.after, around, rippleStep)
	}
	if was < is {
		return Change{Kind: Added, After: box}, !inBoth && far*was+least < is
	}
	return Change{Kind: Removed, Before: box.Sub(by)}, !inBoth && far*is+least < was
}

// keepsLabel reports whether both pictures have strong edges in the middle of a box, as where only a fill changed.
func (c *comparison) keepsLabel(box image.Rectangle, by image.Point) bool {
	middle := box.Inset(min(box.Dx(), box.Dy()) / 4)
	return min(box.Dx(), box.Dy()) > 2*cellSide &&
		!plain(c.before, middle.Sub(by), 2*faint) && !plain(c.after, middle, 2*faint)
}

// isStroke reports whether a box may be one stroke of a large word. Without it, that is another word.
func isStroke(box, word image.Rectangle) bool {
	return word.Dy() <= 2*blockSide && 2*box.Dy() < word.Dy() && box.Dx() <= word.Dy()
}

// ink is how much a box stands out from what lies on both of its long sides. Where two backgrounds meet, there is none.
func ink(p raster.Plane, box image.Rectangle, n noise) (sum, peak int) {
	around := box.Inset(-1).Intersect(bounds(p))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			one, other := span(p, x, x+1, around.Min.Y), span(p, x, x+1, around.Max.Y-1)
			if box.Dy() > box.Dx() {
				one, other = span(p, around.Min.X, around.Min.X+1, y), span(p, around.Max.X-1, around.Max.X, y)
			}
			for i, v := range span(p, x, x+1, y) {
				beyond := max(int(v)-int(max(one[i], other[i])), int(min(one[i], other[i]))-int(v))
				sum, peak = sum+max(beyond-int(n.ripple), 0), max(peak, beyond)
			}
		}
	}
	return sum, peak
}
