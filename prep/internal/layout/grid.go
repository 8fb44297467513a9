package layout

import (
	"cmp"
	"slices"
	"sort"
)

// takeGrids replaces the words of each table that is drawn as a grid with one token.
func (p *page) takeGrids(tokens []*token) []*token {
	var grids []grid
	for _, network := range p.rules.networks() {
		b := network.bounds()
		g := grid{ruling: network, Rect: b}
		g.lefts, g.tops = network.upright.edges(b.Left, b.Right), network.level.edges(b.Top, b.Bottom)
		if len(g.lefts) > 1 && len(g.tops) > 1 {
			grids = append(grids, g)
		}
	}
	if len(grids) == 0 {
		return tokens
	}
	// The smallest come first, so that a frame around a table does not swallow it.
	slices.SortFunc(grids, func(a, b grid) int { return cmp.Compare(a.width()*a.height(), b.width()*b.height()) })
	slices.SortStableFunc(tokens, byBaseline)
	var tables []*token
	tries := 4 * len(tokens) // frames within frames cannot make the work grow
	for _, g := range grids {
		start := sort.Search(len(tokens), func(i int) bool { return tokens[i].baseline >= g.Top })
		var inside []*token
		for _, t := range tokens[start:] {
			if t.Top > g.Bottom {
				break
			}
			if t.table == nil && g.holds(t.centre()) {
				inside = append(inside, t)
			}
		}
		if tries -= len(inside); tries < 0 {
			break
		}
		if t := p.gridTable(g, inside); t != nil {
			for _, member := range t.tokens() {
				member.table = t
			}
			tables = append(tables, p.tokenOf(t))
		}
	}
	return append(slices.DeleteFunc(tokens, func(t *token) bool { return t.table != nil }), tables...)
}

func (t *table) tokens() (all []*token) {
	for _, r := range t.rows {
		for _, c := range r.cells {
			all = append(all, c.tokens...)
		}
	}
	return all
}

// grid is a network of rules, and the columns and rows that they make.
type grid struct {
	ruling
	Rect
	lefts, tops []float32
}

// owners gives for each place in the grid, row by row, the first place of the cell that it is merged into.
func (g grid) owners() []int {
	middle := func(edges []float32, i int, end float32) float32 {
		if i+1 < len(edges) {
			end = edges[i+1]
		}
		return (edges[i] + end) / 2
	}
	const reach = 2*touching + 0.1
	width := len(g.lefts)
	owners := make([]int, width*len(g.tops))
	for i := range owners {
		r, c := i/width, i%width
		switch {
		case c > 0 && !g.upright.crosses(g.lefts[c], g.lefts[c]+reach, middle(g.tops, r, g.Bottom)):
			owners[i] = owners[i-1]
		case r > 0 && owners[i-width]%width == c &&
			!g.level.crosses(g.tops[r], g.tops[r]+reach, middle(g.lefts, c, g.Right)):
			owners[i] = owners[i-width]
		default:
			owners[i] = i
		}
	}
	return owners
}

// gridTable is nil if the grid is a chart or a frame, or if it leaves most columns undivided.
func (p *page) gridTable(g grid, tokens []*token) *table {
	const mostPlacesPerWord = 20
	width := len(g.lefts)
	if len(tokens) < 3 || width*len(g.tops) > mostPlacesPerWord*len(tokens) {
		return nil
	}
	owners, bands := g.owners(), make([]row, len(g.tops))
	for i, top := range g.tops {
		bands[i].top = top
	}
	placeOf := func(t *token) int { return slot(g.tops, t.centre().Y)*width + slot(g.lefts, t.centre().X) }
	freeStackedFigures(owners, tokens, placeOf, width)
	for _, t := range tokens {
		owner := owners[placeOf(t)]
		bands[owner/width].add(owner%width, t)
	}
	t := &table{Rect: g.Rect, lefts: g.lefts}
	// A title or notes inside the frame are not rows.
	isCaption := func(i int) bool {
		return owners[i*width+width-1] == i*width && (len(bands[i].cells) == 0 || len(bands[i].cells[0].tokens) > 4)
	}
	first, end := 0, len(bands)
	for ; first < end-1 && isCaption(first); first++ {
		t.Top = g.tops[first+1]
	}
	for ; end > first+1 && isCaption(end-1); end-- {
		t.Bottom = g.tops[end-1]
	}
	cells, filled, lumped := 0, 0, 0
	for i := first * width; i < end*width; i++ {
		if owners[i] == i {
			cells++
		}
	}
	for _, band := range bands[first:end] {
		filled += len(band.cells)
		t.rows = append(t.rows, p.splitBand(band)...)
	}
	for _, r := range t.rows {
		if slices.ContainsFunc(r.cells, p.holdsColumns) {
			lumped++
		}
	}
	if full := t.fullRows(); full < 2 || 4*filled < cells || 2*lumped > full || isChart(t, p.lines(tokens)) {
		return nil
	}
	return t
}

// freeStackedFigures parts the cells of a column that has no rules of its own, where each row has its own entry.
func freeStackedFigures(owners []int, tokens []*token, placeOf func(*token) int, width int) {
	const leastEntries = 3
	entries, seen := map[int]int{}, map[int]bool{}
	for _, t := range tokens {
		if place := placeOf(t); !seen[place/width*len(owners)+owners[place]] && isFigure(t) {
			seen[place/width*len(owners)+owners[place]] = true
			entries[owners[place]]++
		}
	}
	for place, owner := range owners {
		if entries[owner] >= leastEntries {
			owners[place] = place/width*width + owner%width
		}
	}
}

// holdsColumns reports whether a cell has figures that stand well apart from what precedes them.
func (p *page) holdsColumns(c cell) bool {
	if len(c.tokens) < 2 {
		return false
	}
	for _, l := range p.lines(c.tokens) {
		if n := len(
			l.phrases,
		); n > 1 && isFigure(l.phrases[n-1].tokens...) &&
			l.phrases[n-1].Left-l.phrases[n-2].Right > l.size {
			return true
		}
	}
	return false
}

// splitBand finds the rows between two rules: there are several if each has its own label and figures, or if blank
// lines part them.
func (p *page) splitBand(band row) []row {
	columns := map[*token]int{}
	var tokens []*token
	for _, c := range band.cells {
		for _, t := range c.tokens {
			columns[t], tokens = c.column, append(tokens, t)
		}
	}
	lines := p.lines(tokens)
	if len(lines) < 2 {
		return []row{band}
	}
	strips, allFigures := make([]strip, len(lines)), 0
	for i, l := range lines {
		strips[i] = strip{line: l, row: row{top: l.Top}}
		for _, t := range l.tokens {
			strips[i].add(columns[t], t)
		}
		if strips[i].isRecord() {
			if 2*strips[i].figures() >= len(band.cells)-1 {
				allFigures++
			}
		}
	}
	strips[0].top = band.top
	if allFigures > 2 || allFigures == 2 && !continuesLabel(strips) {
		return joinStrips(strips, false)
	}
	rows := []row{{top: band.top}}
	for i, s := range strips {
		if i > 0 && s.Top-strips[i-1].Bottom > 0.9*s.size && len(s.cells) > 1 && s.tokensIn(0) != nil &&
			len(s.cells) == len(band.cells) && rows[len(rows)-1].tokensIn(0) != nil && !startsSmall(s.text()) {
			rows = append(rows, row{top: s.top})
		}
		rows[len(rows)-1].absorb(s.row)
	}
	return rows
}

// continuesLabel reports whether the last record's label reads on from the line above.
func continuesLabel(strips []strip) bool {
	for _, s := range slices.Backward(strips) {
		if s.isRecord() {
			return s.readsOn()
		}
	}
	return false
}
