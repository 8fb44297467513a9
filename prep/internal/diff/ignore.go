package diff

import (
	"cmp"
	"image"
	"slices"
)

// withoutIgnored drops the changes that lie wholly in ignored parts.
func (c *comparison) withoutIgnored(changes []Change) []Change {
	return slices.DeleteFunc(changes, func(change Change) bool {
		return covered(cmp.Or(change.After, change.Before), c.rules.Ignore)
	})
}

// covered reports whether the parts together hide all of r.
func covered(r image.Rectangle, parts []image.Rectangle) bool {
	first := slices.IndexFunc(parts, r.Overlaps)
	if first < 0 {
		return r.Empty()
	}
	hidden, others := parts[first].Intersect(r), parts[first+1:]
	return covered(image.Rect(r.Min.X, r.Min.Y, r.Max.X, hidden.Min.Y), others) &&
		covered(image.Rect(r.Min.X, hidden.Max.Y, r.Max.X, r.Max.Y), others) &&
		covered(image.Rect(r.Min.X, hidden.Min.Y, hidden.Min.X, hidden.Max.Y), others) &&
		covered(image.Rect(hidden.Max.X, hidden.Min.Y, r.Max.X, hidden.Max.Y), others)
}
