package compare

import (
	"image"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/revision"
)

// explainedOn is [revised.explained] for one page of a pair whose words have shifted, so that the other's boxes do not
// fit it.
func (r *revised) explainedOn(side int, p pair, renumbered bool) []image.Rectangle {
	own, other := p, p
	own[1-side], other[side] = absent, absent
	boxes, theirs := r.explained(own, renumbered), r.explained(other, renumbered)
	for _, i := range r.onPage[side][p[side]] {
		w := r.Words[side][i]
		if w.Partner != revision.None && slices.Contains(theirs, r.Words[1-side][w.Partner].Box) {
			boxes = append(boxes, w.Box)
		}
	}
	return boxes
}

// explained are the boxes, on either page of a pair, whose pixels the edits account for: the edited words, those that
// they have pushed sideways, and page numbers if pages have come or gone.
func (r *revised) explained(p pair, renumbered bool) (boxes []image.Rectangle) {
	for side, page := range p {
		if renumbered || r.isAsideEdited {
			boxes = append(boxes, r.reprinted[side][page]...)
		}
		for _, i := range r.onPage[side][page] {
			w := r.Words[side][i]
			if w.Edited || w.Partner == revision.None && (w.Role <= revision.Aside || renumbered) ||
				renumbered && w.CountsPages() || r.restyled[side][i] {
				boxes = append(boxes, w.Box)
			}
			if w.Edited && (w.Mark.Has(block.Deleted) || w.Mark.Has(block.Inserted)) {
				space := w.Box // which its line runs on through
				space.Min.X, space.Max.X = w.Box.Max.X, w.Box.Max.X+w.Box.Dy()/4
				boxes = append(boxes, space)
			}
		}
	}
	edited := slices.Clone(boxes)
	for side, page := range p {
		boxes = append(boxes, r.pushedBy(edited, side, page)...)
	}
	return boxes
}

// pushedBy gives the boxes of a page's words that some edits may have pushed: those that reach them along a line, those
// after them in their paragraph that have gone sideways, and those of columns that fit them.
func (r *revised) pushedBy(edited []image.Rectangle, side, page int) (boxes []image.Rectangle) {
	words, isPushed := r.onPage[side][page], map[int]bool{}
	isNear := func(a, b image.Rectangle) bool { return areLevel(a, b) && a.Overlaps(b.Inset(-3*b.Dy())) }
	spread := func(from, to int) {
		w, last := r.Words[side][to], r.Words[side][from]
		goesOn := to == from+1 && !last.EndsLine && r.hasGoneSideways(side, w)
		isPushed[to] = isPushed[to] || isPushed[from] && (goesOn || isNear(last.Box, w.Box))
	}
	for n, i := range words {
		w := r.Words[side][i]
		isPushed[i] = w.Partner != revision.None && r.hasOtherColumns(side, w) ||
			slices.ContainsFunc(edited, func(box image.Rectangle) bool {
				return isNear(box, w.Box) || w.Table != 0 && areLevel(box, w.Box) && r.hasGoneSideways(side, w)
			})
		spread(words[max(n-1, 0)], i)
	}
	for n, i := range slices.Backward(words) {
		if spread(words[min(n+1, len(words)-1)], i); isPushed[i] {
			boxes = append(boxes, r.Words[side][i].Box)
		}
	}
	return boxes
}

func (r *revised) hasGoneSideways(side int, w revision.Word) bool {
	return w.Partner != revision.None && w.Box.Min.X != r.Words[1-side][w.Partner].Box.Min.X
}

func areLevel(a, b image.Rectangle) bool { return a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y }
