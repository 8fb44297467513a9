package diff

import (
	"image"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// outline grows a box to its word, button or block: until plain background surrounds it in both pictures. On a photo it
// stays as it is.
func (c *comparison) outline(pair align.Pair, mark image.Rectangle) image.Rectangle {
	const mostGrowth = 320 // a larger thing is a panel that holds the change, and not what changed
	busy := func(left, top, right, bottom int) bool {
		return !c.blank(image.Rect(left, top, right, bottom).Intersect(pair.After), distance(pair), c.plainStep())
	}
	for box := mark; box.Dx() <= mark.Dx()+mostGrowth && box.Dy() <= mark.Dy()+mostGrowth/4; {
		grown := box
		if busy(box.Min.X-letterGap, box.Min.Y-1, box.Min.X, box.Max.Y+1) {
			grown.Min.X--
		}
		if busy(box.Max.X, box.Min.Y-1, box.Max.X+letterGap, box.Max.Y+1) {
			grown.Max.X++
		}
		if busy(box.Min.X-1, box.Min.Y-1, box.Max.X+1, box.Min.Y) {
			grown.Min.Y--
		}
		if busy(box.Min.X-1, box.Max.Y, box.Max.X+1, box.Max.Y+1) {
			grown.Max.Y++
		}
		if grown = grown.Intersect(pair.After); grown == box {
			return box
		}
		box = grown
	}
	return mark
}

func near(a, b image.Rectangle) bool {
	gap := image.Pt(wordGap, lineGap)
	return !a.Empty() && b.Overlaps(image.Rectangle{Min: a.Min.Sub(gap), Max: a.Max.Add(gap)})
}

// A thing is what some marks lie on. Both boxes are in the picture after.
type thing struct{ marked, outline image.Rectangle }

func (t thing) near(other thing) bool { return near(t.outline, other.outline) }

func (t thing) with(other thing) thing {
	return thing{marked: t.marked.Union(other.marked), outline: t.outline.Union(other.outline)}
}

// changeOf says what happened to a thing.
func (c *comparison) changeOf(pair align.Pair, t thing) Change {
	const far = 8 // times as much ink
	by := distance(pair)
	// What fills the picture has no background to stand out from, so it has no [ink].
	if all := bounds(c.after); t.outline == all && !plain(c.before, all.Sub(by), faint) && !plain(c.after, all, faint) {
		return Change{Kind: Changed, Before: all.Sub(by), After: all}
	}
	// Where the outline tells nothing, the marks may be a solid thing that touches its neighbours, as a badge does.
	for _, box := range []image.Rectangle{t.outline, t.marked} {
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
		switch {
		case inBoth:
		case far*was+least < is:
			return Change{Kind: Added, After: box}
		case far*is+least < was:
			return Change{Kind: Removed, Before: box.Sub(by)}
		}
		if move, ok := c.movedWithin(pair, box); ok {
			return move
		}
	}
	if change, ok := c.laidOver(t.marked, by); ok {
		return change
	}
	box := t.outline
	if grown := box.Size().Sub(t.marked.Size()); grown.X > 6*wordGap || grown.Y > 2*lineGap {
		box = t.marked // it is more than the rest of a word
	}
	return Change{Kind: Changed, Before: box.Sub(by), After: box}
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
