package align

import (
	"context"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/raster"
)

// A flow is the cards of a grid in both pictures, after some were added or removed and the later ones made way.
// They wrap from row to row, which no shift of whole rows or columns describes.
type flow struct {
	before, after raster.Plane
	margin        int // of background round each card, which holds its shadow

	cards Layout
	// What the cards and their margins cover.
	coveredBefore, coveredAfter []image.Rectangle
}

// findWithCards is find, but first takes out the cards of a grid if they flowed.
func findWithCards(ctx context.Context, before, after raster.Plane, differs []bool, noise Noise) Layout {
	f, ok := findFlow(before, after, differs)
	if !ok || ctx.Err() != nil {
		return find(ctx, before, after, differs, noise)
	}
	before, after = erased(before, f.coveredBefore), erased(after, f.coveredAfter)
	return f.withRest(find(ctx, before, after, differingRows(before, after), noise), before, after)
}

func findFlow(before, after raster.Plane, differs []bool) (_ *flow, ok bool) {
	tall := func(rows span) bool { return rows.length() >= leastCard+2*binWidth }
	if differs != nil && !slices.ContainsFunc(stretches(differs, binWidth), tall) {
		return nil, false
	}
	boxes := outlines(before)
	size := cardSize(boxes)
	if size == (image.Point{}) {
		return nil, false
	}
	was, is := cardsOf(before, boxes, size), cardsOf(after, outlines(after), size)
	if len(is) < 2 || max(len(was), len(is)) > mostCards {
		return nil, false
	}
	usual := usualUnlikeness(was, is)
	matches := matchCards(was, is, usual)
	if !flowed(was, is, matches, usual) {
		return nil, false
	}
	f := &flow{before: before, after: after, margin: min(halfGutter(was), halfGutter(is))}
	if f.margin < 1 {
		return nil, false
	}
	f.lay(was, is, matches)
	return f, f.onOneBackground()
}

// usualUnlikeness is how much two different cards of this grid differ: the median among neighbours.
func usualUnlikeness(grids ...[]card) float64 {
	var all []float64
	for _, cards := range grids {
		for i := 1; i < len(cards); i++ {
			all = append(all, unlikeness(cards[i-1], cards[i]))
		}
	}
	slices.Sort(all)
	return all[len(all)/2]
}

// A cardMatch is the numbers of one card in both pictures.
type cardMatch struct{ before, after int }

// matchCards pairs cards in their order, as a text diff pairs lines.
func matchCards(before, after []card, usual float64) (matches []cardMatch) {
	// A card that was replaced pairs with its successor, but two in a row are better told as a shift.
	skip := 0.7 * usual
	// rest[i][j] is the least cost of matching before[i:] with after[j:].
	rest := make([][]float64, len(before)+1)
	paired := func(i, j int) float64 { return min(unlikeness(before[i], after[j]), usual) + rest[i+1][j+1] }
	for i := len(before); i >= 0; i-- {
		rest[i] = make([]float64, len(after)+1)
		for j := len(after); j >= 0; j-- {
			if i == len(before) || j == len(after) {
				rest[i][j] = skip * float64(len(before)-i+len(after)-j)
			} else {
				rest[i][j] = min(paired(i, j), skip+rest[i+1][j], skip+rest[i][j+1])
			}
		}
	}
	for i, j := 0, 0; i < len(before) && j < len(after); {
		switch {
		case paired(i, j) <= skip+min(rest[i+1][j], rest[i][j+1]):
			matches = append(matches, cardMatch{i, j})
			i++
			j++
		case rest[i+1][j] <= rest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return matches
}

// flowed reports whether cards went to other columns because others came or went, and most of those are recognised.
func flowed(before, after []card, matches []cardMatch, usual float64) bool {
	shifted, recognised := 0, 0
	for _, m := range matches {
		was, is := before[m.before], after[m.after]
		topsOnly := was.cutOff && is.cutOff // and those of all cards are alike
		if m.before != m.after && !topsOnly && abs(was.box.Min.X-is.box.Min.X) >= leastCard {
			shifted++
			if unlikeness(was, is) < usual/2 {
				recognised++
			}
		}
	}
	return 2*recognised > shifted
}

// halfGutter is half the least distance between two cards.
func halfGutter(cards []card) int {
	least := leastCard
	for i, a := range cards {
		for _, b := range cards[:i] {
			acrossColumns := max(a.box.Min.X-b.box.Max.X, b.box.Min.X-a.box.Max.X)
			least = min(least, max(acrossColumns, a.box.Min.Y-b.box.Max.Y))
		}
	}
	return least / 2
}

// lay gives each match a pair, and calls the other cards removed or added.
func (f *flow) lay(before, after []card, matches []cardMatch) {
	matchedBefore, matchedAfter := make([]bool, len(before)), make([]bool, len(after))
	for _, m := range matches {
		matchedBefore[m.before], matchedAfter[m.after] = true, true
		was, is := before[m.before], after[m.after]
		by := f.distance(was.box, is.box)
		whole := was.box.Union(is.box.Sub(by)).Inset(-f.margin)
		seen := whole.Intersect(bounds(f.before)).Intersect(bounds(f.after).Sub(by))
		f.cards.Pairs = append(f.cards.Pairs, Pair{Before: seen, After: seen.Add(by), Moved: by != image.Point{}})
		f.coveredBefore = append(f.coveredBefore, whole.Intersect(bounds(f.before)))
		f.coveredAfter = append(f.coveredAfter, whole.Add(by).Intersect(bounds(f.after)))
	}
	last := matches[len(matches)-1]
	unmatched := func(p raster.Plane, cards []card, matched []bool, last int) (blocks, covered []image.Rectangle) {
		for i, c := range cards {
			if matched[i] {
				continue
			}
			covered = append(covered, c.box.Inset(-f.margin).Intersect(bounds(p)))
			if pastViewport := c.cutOff && i > last; !pastViewport {
				blocks = append(blocks, c.box)
			}
		}
		return blocks, covered
	}
	removed, covered := unmatched(f.before, before, matchedBefore, last.before)
	f.cards.Removed, f.coveredBefore = removed, append(f.coveredBefore, covered...)
	added, covered := unmatched(f.after, after, matchedAfter, last.after)
	f.cards.Added, f.coveredAfter = added, append(f.coveredAfter, covered...)
}

// distance is how far a card went, to the pixel.
func (f *flow) distance(before, after image.Rectangle) image.Point {
	size := image.Pt(min(before.Dx(), after.Dx()), min(before.Dy(), after.Dy()))
	before.Max, after.Max = before.Min.Add(size), after.Min.Add(size)
	bestOffset := func(ax axis) (best int) {
		a, b := lineSums(f.before, before, ax), lineSums(f.after, after, ax)
		least := math.MaxInt
		for by := -meshStep; by <= meshStep; by++ {
			cost := abs(by) // decides a tie
			for i := meshStep + 1; i < len(a)-meshStep; i++ {
				cost += abs(a[i] - a[i-1] - (b[i+by] - b[i+by-1]))
			}
			if cost < least {
				best, least = by, cost
			}
		}
		return best
	}
	return after.Min.Sub(before.Min).Add(image.Pt(bestOffset(sideways), bestOffset(down)))
}

// onOneBackground reports whether the cards have the same background wherever they lie, so that it can move with them.
func (f *flow) onOneBackground() bool {
	return !slices.ContainsFunc(f.cards.Pairs, func(p Pair) bool {
		before, after := newView(f.before, p.Before, down), newView(f.after, p.After, down)
		return abs(before.brightness(0, 0)-after.brightness(0, 0)) > outlineStep
	})
}
