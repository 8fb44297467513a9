package layout

import "slices"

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
			if mayGoOn(next.text()) {
				s.small++
			}
		}
	}
	return s
}

// firstCaseless is where the scripts that have no capitals begin.
const firstCaseless = 0x0590

// mayGoOn reports whether a word starts with a letter that is no capital.
func mayGoOn(text string) bool {
	return startsSmall(text) || firstRune(text) >= firstCaseless && startsWithLetter(text)
}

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
	case standAsBoxes(lines[g.start:g.end], before, after):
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

// standAsBoxes reports whether two stacks of short lines, such as two addresses, are texts of their own. Their places
// cannot tell them from labels and values, so this alone goes by the order in which the file has them.
func standAsBoxes(lines []line, before, after []phrase) bool {
	isText := func(phrases []phrase) bool {
		keys := count(phrases, func(ph phrase) bool {
			return endsWithAny(ph.lastText(), ":") ||
				slices.ContainsFunc(ph.tokens, func(t *token) bool { return !hasLetter(t.word.Text) })
		})
		return len(phrases) > 1 && 3*keys < 2*len(phrases)
	}
	precedes := func(a, b []phrase) bool {
		byFirstWord := func(a, b phrase) int { return byOrder(a.tokens[0], b.tokens[0]) }
		return slices.IsSortedFunc(slices.Concat(a, b), byFirstWord)
	}
	return !slices.ContainsFunc(lines, func(l line) bool { return len(l.phrases) > 2 }) &&
		isText(before) && isText(after) && (precedes(before, after) || precedes(after, before))
}
