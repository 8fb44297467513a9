package align

import (
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// erased returns a copy of p in which each box has the colour of its corner.
func erased(p raster.Plane, boxes []image.Rectangle) raster.Plane {
	out := p
	out.Pix = slices.Clone(p.Pix)
	for _, box := range boxes {
		left, right := box.Min.X*p.Channels, box.Max.X*p.Channels
		background := slices.Repeat(p.Row(box.Min.Y)[left:left+p.Channels], box.Dx())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			copy(out.Row(y)[left:right], background)
		}
	}
	return out
}

// withRest adds the layout of the pictures without their cards to that of the cards.
func (f *flow) withRest(rest Layout, before, after raster.Plane) Layout {
	layout := f.cards
	removed, added := rest.Removed, rest.Added
	for _, pair := range rest.Pairs {
		by := pair.After.Min.Sub(pair.Before.Min)
		coveredAfter := make([]image.Rectangle, len(f.coveredAfter))
		for i, box := range f.coveredAfter {
			coveredAfter[i] = box.Sub(by)
			// Whatever lies where the other picture has a card is compared with nothing else.
			removed = append(removed, coveredAfter[i].Intersect(pair.Before))
		}
		for _, box := range f.coveredBefore {
			added = append(added, box.Add(by).Intersect(pair.After))
		}
		for _, part := range without(pair.Before, slices.Concat(f.coveredBefore, coveredAfter)) {
			moved := pair.Moved && !inkIn(before, part).Empty()
			layout.Pairs = append(layout.Pairs, Pair{Before: part, After: part.Add(by), Moved: moved})
		}
	}
	layout.Pairs = joinPairs(layout.Pairs)
	layout.Removed = append(layout.Removed, inkInEach(before, removed)...)
	layout.Added = append(layout.Added, inkInEach(after, added)...)
	return layout
}

// without returns the parts of r that lie in none of the holes.
func without(r image.Rectangle, holes []image.Rectangle) []image.Rectangle {
	if r.Empty() {
		return nil
	}
	first := slices.IndexFunc(holes, r.Overlaps)
	if first < 0 {
		return []image.Rectangle{r}
	}
	hole, others := holes[first].Intersect(r), holes[first+1:]
	return slices.Concat(
		without(image.Rect(r.Min.X, r.Min.Y, r.Max.X, hole.Min.Y), others),
		without(image.Rect(r.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y), others),
		without(image.Rect(hole.Max.X, hole.Min.Y, r.Max.X, hole.Max.Y), others),
		without(image.Rect(r.Min.X, hole.Max.Y, r.Max.X, r.Max.Y), others),
	)
}

func inkInEach(p raster.Plane, boxes []image.Rectangle) (blocks []image.Rectangle) {
	for _, box := range boxes {
		if ink := inkIn(p, box); !ink.Empty() {
			blocks = append(blocks, ink)
		}
	}
	return blocks
}

// inkIn returns the box around all in r that stands out from its corner.
func inkIn(p raster.Plane, r image.Rectangle) (ink image.Rectangle) {
	if r.Empty() {
		return ink
	}
	v := newView(p, r, down)
	background := v.brightness(0, 0)
	for y := range v.lines {
		for x := range v.positions {
			if abs(v.brightness(y, x)-background) > outlineStep {
				ink = ink.Union(image.Rect(x, y, x+1, y+1).Add(r.Min))
			}
		}
	}
	return ink
}
