package layout

import (
	"slices"
	"sort"

	"viewimage/prep/internal/block"
)

// asideMark is the outermost mark that makes a word no part of the page's shape, or nil.
func asideMark(mark *block.Mark) (outermost *block.Mark) {
	for ; mark != nil; mark = mark.Within {
		if mark.Role == block.Comment || mark.Role == block.Picture || mark.Role == block.Hidden {
			outermost = mark
		}
	}
	return outermost
}

// tableAt gives the table that holds most of an area, or nil.
func tableAt(tables []*table, area Rect) *table {
	for _, t := range tables {
		if t.holds(area.centre()) && area.width() < t.width() && area.height() < t.height() {
			return t
		}
	}
	return nil
}

// tables gives the first of the page's, enough for any real page.
func (p *page) tables() (tables []*table) {
	const most = 100
	for _, part := range p.parts {
		if part.table != nil && len(tables) < most {
			tables = append(tables, part.table)
		}
	}
	return tables
}

// adoptTurned puts the words of one other direction into the cells that they stand in, and returns the rest.
func (p *page) adoptTurned(words []*Word) (rest []*Word) {
	tables := p.tables()
	var inside []*token
	for _, w := range words {
		if tableAt(tables, w.Bounds.turnedBack(p.turns)) == nil {
			rest = append(rest, w)
		} else {
			inside = append(inside, new(newToken(w, w.Turns)))
		}
	}
	for _, t := range tokensOf(new(page).lines(inside)) {
		area := t.word.Bounds.turnedBack(p.turns)
		tableAt(tables, area).adopt(area.centre(), t.word)
	}
	return rest
}

// placeAsides puts the words of each comment, picture and hidden run together, where the first of them stands.
func (p *page) placeAsides(words []*Word) {
	if len(words) == 0 {
		return
	}
	var groups [][]*Word
	indexes := map[*block.Mark]int{}
	for _, w := range words {
		mark := asideMark(w.Mark)
		if _, known := indexes[mark]; !known {
			indexes[mark], groups = len(groups), append(groups, nil)
		}
		groups[indexes[mark]] = append(groups[indexes[mark]], w)
	}
	tables := p.tables()
	slices.SortStableFunc(p.tokens, byBaseline)
	var atTop []*Word
	for _, group := range groups {
		area := group[0].Bounds.turnedBack(p.turns)
		if t := tableAt(tables, area); t != nil {
			t.adopt(area.centre(), group...)
			continue
		}
		switch anchor, inLine := p.anchor(area); {
		case anchor == nil:
			atTop = append(atTop, group...)
		case anchor.table != nil:
			anchor.table.below = append(anchor.table.below, group...)
		case inLine:
			anchor.beside = append(anchor.beside, group...)
		default:
			anchor.below = append(anchor.below, group...)
		}
	}
	p.parts = slices.Insert(p.parts, 0, part{asides: atTop})
}

// anchor is the word that an area follows: the nearest to its left in its line, or else the nearest above it.
func (p *page) anchor(area Rect) (best *token, inLine bool) {
	const mostLooks = 400
	isSmall := area.height() < 3*p.bodySize
	limit := area.Top + p.bodySize/2
	if isSmall {
		limit = area.Bottom + p.bodySize/4
	}
	end := sort.Search(len(p.tokens), func(i int) bool { return p.tokens[i].baseline > limit })
	var least float32
	for _, t := range slices.Backward(p.tokens[max(end-mostLooks, 0):end]) {
		isBeside := isSmall && t.baseline > area.Top
		distance := max(t.Left-area.Right, area.Left-t.Right, 0)
		switch {
		case isBeside && t.Left > area.centre().X:
			continue
		case isBeside:
			distance /= 4
		default:
			distance = 4*distance + area.Top - t.baseline + p.bodySize
		}
		if best == nil || distance < least {
			best, inLine, least = t, isBeside, distance
		}
	}
	return best, inLine
}

// extendOver takes an aside that follows a word in its line, whose place must not pass for the gap between two cells.
func (w *Word) extendOver(aside *Word) {
	own, next := w.Bounds.turnedBack(w.Turns), aside.Bounds.turnedBack(w.Turns)
	gap := next.Left - own.Right - w.trail
	if aside.Size > 0 && gap >= 0 && gap < w.Size/2 && own.Top < next.centre().Y && next.centre().Y < own.Bottom {
		w.trail = next.Right - own.Right
	}
}
