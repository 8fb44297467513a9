package pdf

import (
	"cmp"
	"slices"
	"sort"
	"unicode"
)

// joinShifted puts a power, an index or a footnote's mark into the word that it touches, with what follows it at once.
// A file may store it after the rest of the page, and PDFium may take it for a new line.
func joinShifted(runs []run) []run {
	order := make([]*run, len(runs))
	for i := range runs {
		order[i] = &runs[i]
	}
	slices.SortFunc(order, func(a, b *run) int { return cmp.Compare(a.start, b.start) })
	for i, r := range order {
		for r.glyphs != nil {
			next := r.shiftedNext(order[i+1:])
			if next == nil {
				break
			}
			r.glyphs, next.glyphs = append(r.glyphs, next.glyphs...), nil
			r.end, r.spaceAfter = next.end, next.spaceAfter
		}
	}
	return slices.DeleteFunc(runs, func(r run) bool { return r.glyphs == nil })
}

// shiftedNext finds the run that starts where this one ends, in another size and a little higher or lower.
func (r *run) shiftedNext(byStart []*run) *run {
	const mostLooks = 200
	last := &r.glyphs[len(r.glyphs)-1]
	across, reach := last.origin.cross(r.along), touching*last.fontSize
	from := sort.Search(len(byStart), func(i int) bool { return byStart[i].start > r.end-reach })
	for _, next := range byStart[from:min(from+mostLooks, len(byStart))] {
		if next.start > r.end+reach {
			break
		}
		small, large, rise := min(last.fontSize, next.size), max(last.fontSize, next.size), abs(next.across-across)
		highest, largest := mostRise*large, 2*small
		if unicode.IsDigit(last.code) && next.glyphs != nil && unicode.IsDigit(next.glyphs[0].code) {
			highest, largest = 0.75*large, 4*small // as the cents of a price are
		}
		isShifted := samePlace*small < rise && rise < highest && small < 0.9*large && large < largest
		if isShifted && next.glyphs != nil && next.angle == r.angle && next.glyphs[0].hidden == last.hidden &&
			!isRightToLeft(last.code) && !isRightToLeft(next.glyphs[0].code) && // their shifts are not spelled
			len(r.glyphs)+len(next.glyphs) <= longestWord {
			return next
		}
	}
	return nil
}
