package diff

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// withoutAftermath leaves out what a move does to its surroundings, and the moves that a browser makes by itself.
func (c *comparison) withoutAftermath(changes []Change) []Change {
	for _, move := range slices.Clone(changes) {
		if move.Kind == Moved {
			changes = slices.DeleteFunc(changes, func(other Change) bool {
				return c.isGroundOf(move, other) || c.isRimOf(move, other)
			})
		}
	}
	return slices.DeleteFunc(changes, c.isRoundedBaseline)
}

// isRoundedBaseline reports whether text lies as far off as another scale can put it. Windows reach only just that far.
func (c *comparison) isRoundedBaseline(move Change) bool {
	by := distanceOf(move)
	return c.scaled && move.Kind == Moved && abs(by.X) <= 1 && abs(by.Y) == maxShift && move.After.Dy() > thin &&
		len(c.detector(align.Pair{Before: move.Before, After: move.After}).marks(move.After)) == 0
}

// isRimOf reports whether a change is only the shadow, or a faint corner, of a thing that moved.
func (c *comparison) isRimOf(move, change Change) bool {
	box := cmp.Or(change.After, change.Before)
	isCrumb := longerAxis(box.Size()) <= thin || min(box.Dx(), box.Dy()) <= maxShift
	if change.Kind == Moved || change.Kind != Changed && !isCrumb {
		return false
	}
	onRim := func(thing image.Rectangle) bool {
		return box.In(thing.Inset(-2*wordGap)) && !box.Overlaps(thing.Inset(wordGap))
	}
	isFaint := func(by image.Point) bool {
		to := cmp.Or(change.After, change.Before.Add(by))
		return to.In(bounds(c.after)) && to.Sub(by).In(bounds(c.before)) && c.alike(to, by, faint+int(2*c.noise.ripple))
	}
	return (onRim(move.Before) || onRim(move.After)) && (isFaint(image.Point{}) || isFaint(distanceOf(move)))
}

// isGroundOf reports whether a change is only a stretch of upright lines that a sideways move covered or laid bare.
func (c *comparison) isGroundOf(move, change Change) bool {
	picture, box, place := c.before, change.Before, move.After
	if change.Kind == Added {
		picture, box, place = c.after, change.After, move.Before
	} else if change.Kind != Removed {
		return false
	}
	if abs(distanceOf(move).Y) > c.noise.reach || !box.Overlaps(place) || box.Dy() > place.Dy()+2*wordGap {
		return false
	}
	lines := image.Rect(box.Min.X, place.Min.Y-thin/2, box.Max.X, place.Max.Y+thin/2).Intersect(bounds(picture))
	for y := lines.Min.Y + 1; y < lines.Max.Y; y++ {
		if !within(span(picture, box.Min.X, box.Max.X, y), span(picture, box.Min.X, box.Max.X, y-1), c.plainStep()) {
			return false
		}
	}
	return true
}
