package align

import (
	"image"
	"slices"
)

// pairAlike pairs each removed block with an added one that looks the same, and returns the others. A path keeps
// the order of the lines, so it sees a block that overtook others as gone from one place and new in another.
func (s *search) pairAlike(removed, added []image.Rectangle) (stillRemoved, stillAdded []image.Rectangle) {
	removed = slices.DeleteFunc(removed, func(block image.Rectangle) bool {
		for i, other := range added {
			if pair, ok := s.sameBlock(block, other); ok {
				s.layout.Pairs = append(s.layout.Pairs, pair)
				added = slices.Delete(added, i, i+1)
				return true
			}
		}
		return false
	})
	return removed, added
}

// sameBlock returns a pair that covers both blocks, if one is the other in a new place. Their boxes need not be
// of one size, since each may have been cut out at other lines.
func (s *search) sameBlock(removed, added image.Rectangle) (Pair, bool) {
	r := region{
		before: removed.Inset(-creep).Intersect(bounds(s.before)),
		after:  added.Inset(-creep).Intersect(bounds(s.after)),
	}
	if r.narrow() || s.exhausted() || max(area(r.before), area(r.after)) > 4*min(area(r.before), area(r.after)) {
		return Pair{}, false
	}
	s.budget -= r.pixels()
	columns := likestRun(
		newProfile(newView(s.before, r.before, sideways), s.noisy).ink,
		newProfile(newView(s.after, r.after, sideways), s.noisy).ink,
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
		return Pair{}, false
	}
	p = s.profiles(whole, down)
	return Pair{Before: whole.before, After: whole.after, Moved: distance != image.Point{}}, p.alike()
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

// alike reports whether two sides of one size show the same. Two rows of one table are similar too, so all must
// agree but a tenth, or two fifths under noise.
func (p profiles) alike() bool {
	agreed, ink := p.fit(p.still()[0])
	if p.noisy {
		return ink > 0 && ink-agreed <= ink*2/5
	}
	return ink > 0 && ink-agreed <= ink/10
}
