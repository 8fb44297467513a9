package layout

import (
	"slices"
	"sort"
)

// gutter is a white strip just left of x, through the lines from start up to end.
type gutter struct {
	x          float32
	start, end int
}

// addColumns cuts lines at the longest gutter between columns of text, and goes on with each piece.
func (p *page) addColumns(lines []line, depth int) {
	const deepest = 12
	g, found := p.longestGutter(lines)
	if !found || depth == deepest {
		p.addColumn(lines)
		return
	}
	var first, second []*token
	all := tokensOf(lines[g.start:g.end])
	for _, t := range all {
		if t.Left < g.x {
			first = append(first, t)
		} else {
			second = append(second, t)
		}
	}
	if isRightToLeft(all) {
		first, second = second, first
	}
	for _, piece := range [][]line{lines[:g.start], p.lines(first), p.lines(second), lines[g.end:]} {
		p.addColumns(piece, depth+1)
	}
}

func (p *page) longestGutter(lines []line) (best gutter, found bool) {
	const mostTries = 100
	if len(lines) < 2 {
		return best, false
	}
	var tried []gutter
	left := boundsOf(lines).Left
	for i, l := range lines {
		for _, ph := range l.phrases {
			x := ph.Left - l.size/4
			if x < left+5*l.size || len(ph.tokens) == 1 && isFigure(ph.tokens...) ||
				slices.ContainsFunc(tried, func(g gutter) bool { return i < g.end && abs(g.x-x) < l.size/2 }) {
				continue
			}
			g := p.gutterAt(lines, i, x)
			if g.end-g.start > best.end-best.start && p.partsColumns(lines, g) {
				best, found = g, true
			}
			if g.end-g.start < 2 {
				continue
			}
			if tried = append(tried, g); len(tried) == mostTries {
				return best, found
			}
		}
	}
	return best, found
}

// gutterAt follows the white strip at x up and down from a line, as far as words and rules let it.
func (p *page) gutterAt(lines []line, from int, x float32) gutter {
	isFree := func(l line) bool {
		i := sort.Search(len(l.tokens), func(i int) bool { return l.tokens[i].Left > x })
		return i == 0 || l.tokens[i-1].Right < x-min(l.size, p.bodySize)/3
	}
	isRuled := func(below int) bool { return p.rules.level.crosses(lines[below-1].baseline, lines[below].baseline, x) }
	g := gutter{x, from, from + 1}
	for g.start > 0 && isFree(lines[g.start-1]) && !isRuled(g.start) {
		g.start--
	}
	for g.end < len(lines) && isFree(lines[g.end]) && !isRuled(g.end) {
		g.end++
	}
	// A heading just above the text that ends the columns belongs to that text.
	if last := g.end - 1; g.end < len(lines) && last > from && lines[last].Right < x &&
		lines[last].Top-lines[last-1].Bottom > max(lines[g.end].Top-lines[last].Bottom, lines[last].size) {
		g.end--
	}
	return g
}

// side is what stands next to a gutter on one side.
type side struct {
	lines   int
	flowing int // lines that are full and are followed by more, as in a paragraph
	small   int // of those, the ones followed by a small letter
	items   int
	tables  int
}

func measureSide(phrases []phrase) (s side) {
	var widths []float32
	for _, ph := range phrases {
		widths = append(widths, ph.width())
	}
	slices.Sort(widths)
	s.lines = len(phrases)
	for i, ph := range phrases {
		size := ph.tokens[0].size
		switch {
		case ph.tokens[0].table != nil:
			s.tables++
			continue
		case isBullet(ph.text()) && len(ph.tokens) > 1:
			s.items++
		}
		if i+1 == len(phrases) || isLeader(ph.lastText()) {
			continue
		}
		next, full := phrases[i+1], widths[len(widths)*3/4]
		if ph.width() > 8*size && ph.width() > 0.75*full && next.Top-ph.Bottom < 1.2*size && !isFigure(ph.tokens...) {
			s.flowing++
			if r := firstRune(
				next.text(),
			); startsSmall(next.text()) ||
				r >= firstCaseless && startsWithLetter(next.text()) {
				s.small++
			}
		}
	}
	return s
}

// firstCaseless is where the scripts that have no capitals begin.
const firstCaseless = 0x0590

func (s side) hasProse() bool {
	return s.small >= 2 && 4*s.flowing >= s.lines || s.flowing >= 8 && 2*s.flowing > s.lines
}
func (s side) isProse() bool {
	return s.small >= 3 && 5*s.small >= 2*s.lines && 5*s.flowing >= 3*s.lines
}

// partsColumns tells a gutter between texts that are read one after the other from one between a table's columns.
func (p *page) partsColumns(lines []line, g gutter) bool {
	var before, after []phrase
	shared, entriesBefore, entriesAfter := 0, 0, 0
	for _, l := range lines[g.start:g.end] {
		i := l.after(g.x)
		if i > 1 && endsLeader(l.phrases[i-2].tokens) {
			entriesBefore++
		}
		if i+1 < len(l.phrases) && endsLeader(l.phrases[i].tokens) && hasLetter(l.phrases[i].text()) {
			entriesAfter++
		}
		if i > 0 {
			before = append(before, l.phrases[i-1])
		}
		if i < len(l.phrases) {
			after = append(after, l.phrases[i])
		}
		if i > 0 && i < len(l.phrases) && abs(l.phrases[i-1].tokens[0].baseline-l.phrases[i].tokens[0].baseline) < 0.5 {
			shared++
		}
	}
	if len(before) == 0 || len(after) == 0 || p.isRowOfCells(lines, g) {
		return false
	}
	left, right := measureSide(before), measureSide(after)
	inStep := 3*shared > 2*min(left.lines, right.lines)
	switch {
	case left.hasProse() && right.hasProse(), left.items > 1 && right.items > 1, left.tables > 0 && right.tables > 0:
		return true
	case entriesBefore > 2 && entriesAfter > 2: // an index
		return true
	case left.isProse():
		return !inStep || left.lines > 7 && left.small > right.lines/2 || right.tables > 0 || right.flowing > 0
	case right.isProse():
		return !inStep || left.tables > 0
	}
	return left.flowing >= 2 && right.flowing >= 2 && left.small+right.small >= 2 && g.end-g.start < 6
}

// isRowOfCells reports whether a short gutter runs from one rule to the next.
func (p *page) isRowOfCells(lines []line, g gutter) bool {
	const mostLines = 12
	first, last := lines[g.start], lines[g.end-1]
	return g.end-g.start <= mostLines && p.rules.level.crosses(first.Top-1.5*first.size, first.baseline, g.x) &&
		p.rules.level.crosses(last.baseline, last.Bottom+1.5*last.size, g.x)
}
