package diff

import (
	"cmp"
	"slices"
)

// joined makes one change of the pieces of each thing.
func (c *comparison) joined(changes []Change) []Change {
	// Moves are joined first, since a small part of a large move is no piece of anything else.
	changes = joinAll(joinAll(changes, join, c.belongTogether), join, func(a, b Change) bool {
		return c.pieceOf(a, b) || c.pieceOf(b, a) || c.belongTogether(a, b) || c.inOneRow(a, b)
	})
	// Within a move, a thing may be found to have stayed.
	changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Kind == Moved && c.Before == c.After })
	for i, change := range changes {
		if by := distanceOf(change); change.Kind == Moved { // a part that went a pixel further may stick out
			changes[i].Before = change.Before.Intersect(bounds(c.before))
			changes[i].After = changes[i].Before.Add(by)
		}
	}
	return changes
}

// inOneRow reports whether two things came or went side by side where the other picture is empty, as a row's cells do.
func (c *comparison) inOneRow(a, b Change) bool {
	if a.Kind != b.Kind || a.Kind != Added && a.Kind != Removed {
		return false
	}
	one, another, empty := a.After, b.After, c.before
	if a.Kind == Removed {
		one, another, empty = a.Before, b.Before, c.after
	}
	both := one.Union(another)
	shareRows := both.Dy() < one.Dy()+another.Dy()
	return shareRows && both.In(bounds(empty)) && plain(empty, both, c.plainStep())
}

func touch(a, b Change) bool { return near(a.Before, b.Before) || near(a.After, b.After) }

func extent(change Change) int { return max(area(change.Before), area(change.After)) }

// belongTogether holds for moves by one distance, for like changes that touch, and for a block and its replacement.
func (c *comparison) belongTogether(a, b Change) bool {
	if a.Kind == Moved || b.Kind == Moved {
		apart := distanceOf(a).Sub(distanceOf(b))
		rounded := apart.X == 0 && abs(apart.Y) == 1 && abs(distanceOf(a).Y) > maxShift
		return a.Kind == b.Kind && (longerAxis(apart) <= min(c.noise.reach, 1) || rounded)
	}
	if a.Kind == b.Kind {
		// The strips at the right and at the bottom of a picture that grew are not all of it.
		strips := a.Kind != Changed &&
			(a.After.Union(b.After) == bounds(c.after) || a.Before.Union(b.Before) == bounds(c.before))
		return touch(a, b) && !strips
	}
	return a.Kind != Changed && b.Kind != Changed && a.Before.Union(a.After).Overlaps(b.Before.Union(b.After))
}

// pieceOf reports whether a change is only the edge or the inside of a larger thing that changed. When a button
// grows, its edge and its label move, and lines are added between them.
func (c *comparison) pieceOf(piece, whole Change) bool {
	if piece.Kind == Moved && whole.Kind != Moved && abs(distanceOf(piece).Y) <= maxShift {
		// When a word or a button gets longer, a part of it moves aside.
		within := piece.After.Overlaps(whole.After) || piece.Before.Overlaps(whole.Before)
		if within && piece.After.Dy() <= max(whole.Before.Dy(), whole.After.Dy())+lineGap {
			return true
		}
	}
	if whole.Kind != Changed || 2*extent(piece) > extent(whole) || !touch(piece, whole) {
		return false
	}
	box := cmp.Or(piece.After, piece.Before)
	edge := min(box.Dx(), box.Dy()) <= thin
	inside := piece.Before.In(whole.Before.Inset(-lineGap)) && piece.After.In(whole.After.Inset(-lineGap))
	return edge || inside
}

// joinAll replaces two items by one for as long as any two belong together.
func joinAll[T any](items []T, join func(a, b T) T, together func(a, b T) bool) (joined []T) {
	for _, item := range items {
		for {
			i := slices.IndexFunc(joined, func(other T) bool { return together(item, other) })
			if i < 0 {
				break
			}
			item = join(joined[i], item)
			joined = slices.Delete(joined, i, i+1)
		}
		joined = append(joined, item)
	}
	return joined
}

func join(a, b Change) Change {
	if extent(a) < extent(b) {
		a, b = b, a
	}
	// A block does not replace the one row that rounding left over where it came or went.
	opposite := a.Kind == Added && b.Kind == Removed || a.Kind == Removed && b.Kind == Added
	if row := cmp.Or(b.After, b.Before); opposite && row.Dy() == 1 && row.Overlaps(cmp.Or(a.After, a.Before)) {
		return a
	}
	both := Change{Kind: a.Kind, Before: a.Before.Union(b.Before), After: a.After.Union(b.After)}
	if a.Kind != b.Kind {
		both.Kind = Changed
	} else if a.Kind == Moved {
		both.Before = both.After.Sub(distanceOf(a)) // the larger tells the distance
	}
	return both
}
