package layout

import (
	"math"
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
	if depth < deepest && p.addFlow(lines, depth) {
		return
	}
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
	p.addColumns(lines[:g.start], depth+1)
	if sides := [][]line{p.lines(first), p.lines(second)}; !p.addProseTable(sides[0], sides[1], depth) {
		if isRightToLeft(all) {
			slices.Reverse(sides)
		}
		for _, side := range sides {
			p.addColumns(side, depth+1)
		}
	}
	p.addColumns(lines[g.end:], depth+1)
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
	g.end = max(g.start+storedEnd(lines[g.start:g.end], x), from+1)
	// A heading just above the text that ends the columns belongs to that text.
	if last := g.end - 1; g.end < len(lines) && last > from && lines[last].Right < x &&
		lines[last].Top-lines[last-1].Bottom > max(lines[g.end].Top-lines[last].Bottom, lines[last].size) {
		g.end--
	}
	return g
}

// storedEnd gives the lines of a gutter that its columns take. Short lines below them leave it white too, but the file
// has those after both columns.
func storedEnd(lines []line, x float32) int {
	const none = math.MaxInt
	orders := make([][2]int, len(lines)) // the first on each side
	var last [2]int                      // the lowest line of each side
	for i, l := range lines {
		orders[i] = [2]int{none, none}
		for _, t := range l.tokens {
			side := 0
			if t.Left >= x {
				side = 1
			}
			orders[i][side], last[side] = min(orders[i][side], t.order), i
		}
	}
	longer, shorter := 0, 1
	if last[1] > last[0] {
		longer, shorter = 1, 0
	}
	earliest, latest := none, -1
	for _, order := range orders {
		if order[shorter] != none {
			earliest, latest = min(earliest, order[shorter]), max(latest, order[shorter])
		}
	}
	isLater := func(order [2]int) bool { return order[longer] != none && order[longer] > earliest }
	end := slices.IndexFunc(orders, isLater)
	if end > last[shorter] && orders[end][longer] > latest {
		return end
	}
	return len(lines)
}
