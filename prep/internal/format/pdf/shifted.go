package pdf

import (
	"cmp"
	"slices"
	"sort"
	"unicode"

	"viewimage/prep/internal/block"
)

const mostLooks = 200 // for the run that follows another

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
				if next = r.shiftedAfterSpace(order[i+1:]); next == nil {
					break
				}
				r.addSpace()
			}
			r.glyphs, next.glyphs = append(r.glyphs, next.glyphs...), nil
			r.end, r.spaceAfter = next.end, next.spaceAfter
		}
	}
	return slices.DeleteFunc(runs, func(r run) bool { return r.glyphs == nil })
}

// shiftedNext finds the run that starts where this one ends, in another size and a little higher or lower.
func (r *run) shiftedNext(byStart []*run) *run {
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
		if isShifted && r.mayTake(next, longestWord) {
			return next
		}
	}
	return nil
}

// shiftedAfterSpace finds the run that goes on with this one's power or index after a space, as in 2^(n + 1), or a
// raised number that stands a space after it.
func (r *run) shiftedAfterSpace(byStart []*run) *run {
	const space, leastRise = 0.45, 0.25
	last, main := &r.glyphs[len(r.glyphs)-1], &r.glyphs[0]
	for i := range r.glyphs {
		if r.glyphs[i].fontSize > main.fontSize {
			main = &r.glyphs[i]
		}
	}
	isShifted := last.fontSize < 0.9*main.fontSize && letter{glyph: last}.shiftFrom(letter{glyph: main}) != block.Level
	from := sort.Search(len(byStart), func(i int) bool { return byStart[i].start > r.end })
	for _, next := range byStart[from:min(from+mostLooks, len(byStart))] {
		if next.start > r.end+space*main.fontSize {
			break
		}
		if !r.mayTake(next, longestWord-1) { // the space is one more
			continue
		}
		rise, share := (last.origin.cross(r.along)-next.across)/last.fontSize, next.size/last.fontSize
		goesOn := isShifted && abs(rise) < samePlace && abs(share-1) < samePlace
		isMark := unicode.IsDigit(next.glyphs[0].code) && leastRise < rise && rise < mostRise &&
			0.5 < share && share < 0.85
		if goesOn || isMark {
			return next
		}
	}
	return nil
}

// mayTake reports whether another run may join this one, wherever it stands.
func (r *run) mayTake(next *run, mostGlyphs int) bool {
	last := &r.glyphs[len(r.glyphs)-1]
	return next.glyphs != nil && next.angle == r.angle && next.glyphs[0].hidden == last.hidden &&
		!isRightToLeft(last.code) && !isRightToLeft(next.glyphs[0].code) && // their shifts are not spelled
		len(r.glyphs)+len(next.glyphs) <= mostGlyphs
}

// addSpace ends a run with one that stands as high as its last letter.
func (r *run) addSpace() {
	g := r.glyphs[len(r.glyphs)-1]
	g.origin = point{g.origin.x + r.along.x*(r.end-g.start), g.origin.y + r.along.y*(r.end-g.start)}
	g.code, g.start, g.end = ' ', r.end, r.end
	r.glyphs = append(r.glyphs, g)
}
