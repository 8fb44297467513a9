package diff

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// maxChanges bounds the list. Beyond it, neighbours are joined.
const maxChanges = 20

// ranked bounds the list and puts the largest change first. Moves come last, since they mostly follow from others.
func ranked(changes []Change) []Change {
	place := func(change Change) image.Rectangle { return cmp.Or(change.After, change.Before) }
	for gap := wordGap; len(changes) > maxChanges; gap += gap / 2 {
		changes = joinAll(changes, join, func(a, b Change) bool {
			return (a.Kind == Moved) == (b.Kind == Moved) && place(a).Inset(-gap).Overlaps(place(b))
		})
	}
	rank := func(change Change) int {
		if change.Kind == Moved {
			return math.MaxInt - extent(change)
		}
		return -extent(change)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(rank(a), rank(b)) })
	return changes
}
