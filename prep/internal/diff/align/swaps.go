package align

import (
	"cmp"
	"image"
	"slices"
)

// pairAlike pairs each removed block with an added one that looks the same, and returns the others. A path keeps
// the order of the lines, so it sees a block that overtook others as gone from one place and new in another.
func (s *search) pairAlike(removed, added []image.Rectangle) (stillRemoved, stillAdded []image.Rectangle) {
	// Two rows of one table are similar too, so nearly all must agree, or under noise nearly as much as in the
	// other things that moved. The best go first.
	enough := 0.9
	if s.noise != Exact {
		enough = max(enough*float64(s.movedAgreed)/float64(max(s.movedInk, 1)), 2.0/3)
	}
	type match struct {
		pair           Pair
		likeness       float64
		removed, added int
	}
	var matches []match
	for i := 0; i < len(removed) && !s.exhausted(); i++ {
		for j := range added {
			if pair, likeness := s.sameBlock(removed[i], added[j]); likeness >= enough {
				matches = append(matches, match{pair, likeness, i, j})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, m := range matches {
		if !removed[m.removed].Empty() && !added[m.added].Empty() {
			s.layout.Pairs = append(s.layout.Pairs, m.pair)
			removed[m.removed], added[m.added] = image.Rectangle{}, image.Rectangle{}
		}
	}
	return slices.DeleteFunc(removed, image.Rectangle.Empty), slices.DeleteFunc(added, image.Rectangle.Empty)
}

// sameBlock returns a pair that covers both blocks, and the part of its ink that agrees. Their boxes need not be
// of one size, since each may have been cut out at other lines.
func (s *search) sameBlock(removed, added image.Rectangle) (Pair, float64) {
	r := region{
		before: removed.Inset(-creep).Intersect(bounds(s.before)),
		after:  added.Inset(-creep).Intersect(bounds(s.after)),
	}
	if r.narrow() || s.exhausted() || max(area(r.before), area(r.after)) > 4*min(area(r.before), area(r.after)) {
		return Pair{}, 0
	}
	s.budget -= r.pixels()
	columns := likestRun(
		newProfile(newView(s.before, r.before, sideways), s.noise).ink,
		newProfile(newView(s.after, r.after, sideways), s.noise).ink,
	)
	r = r.slice(sideways, columns.span, columns.after())
	p := s.profiles(r, down)
	rows, most := run{}, 0
	for _, offset := range p.offsets() {
		this := p.clip(run{span{0, p.before.lines()}, offset})
		if agreed, _ := p.fit(this); agreed > most {
			rows, most = this, agreed
		}
	}
	r = r.slice(down, rows.span, rows.after())
	distance := r.after.Min.Sub(r.before.Min)
	whole := region{before: removed.Union(added.Sub(distance)), after: added.Union(removed.Add(distance))}
	if most == 0 || !whole.before.In(bounds(s.before)) || !whole.after.In(bounds(s.after)) {
		return Pair{}, 0
	}
	p = s.profiles(whole, down)
	agreed, ink := p.fit(p.still()[0])
	pair := Pair{Before: whole.before, After: whole.after, Moved: distance != image.Point{}}
	return pair, float64(agreed) / float64(max(ink, 1))
}

// likestRun returns where two lists of ink overlap best. They overlap by at least half, and shifts are few.
func likestRun(before, after []int) run {
	reach := min(min(len(before), len(after))/2, 2*cellWidth)
	best, most := run{span: span{0, min(len(before), len(after))}}, 0
	for offset := -reach; offset <= reach; offset++ {
		this := run{span{max(-offset, 0), min(len(before), len(after)-offset)}, offset}
		shared := 0
		for i := this.from; i < this.to; i++ {
			shared += min(before[i], after[i+offset])
		}
		if shared > most {
			best, most = this, shared
		}
	}
	return best
}
