package layout

import (
	"cmp"
	"maps"
	"slices"
)

// Cell is the place in a table that a file gives to some words, which share it.
type Cell struct {
	Row         *Row
	Column, End int // its first column, and the one after its last
}

// Row is one that a file marks.
type Row struct {
	Table, Number int
	Columns       int // that its cells take; a browser does not count the empty ones
}

// takeTagged replaces the words of each table that the file marks as one with a token. Tags are often wrong, so the
// words must also stand as they say.
func (p *page) takeTagged(tokens []*token) []*token {
	const mostTables = 100
	byTable := map[int][]*token{}
	for _, t := range tokens {
		if cell := t.word.Cell; cell != nil {
			byTable[cell.Row.Table] = append(byTable[cell.Row.Table], t)
		}
	}
	if len(byTable) > mostTables {
		return tokens
	}
	for _, number := range slices.Sorted(maps.Keys(byTable)) {
		t := taggedTable(byTable[number], p.headAbove(byTable[number], tokens))
		isInside := func(other *token) bool { return t.holds(other.centre()) }
		isForeign := func(other *token) bool {
			cell := other.word.Cell
			return isInside(other) && (other.table != nil || cell != nil && cell.Row.Table != number)
		}
		if t == nil || slices.ContainsFunc(tokens, isForeign) {
			continue
		}
		for _, member := range t.tokens() {
			member.table = t
		}
		for _, other := range tokens {
			if isInside(other) && other.table == nil { // such as a field, a picture or a drawn box
				t.rowAt(other.centre().Y).add(slot(t.lefts, other.centre().X), other)
			}
		}
		tokens = append(slices.DeleteFunc(tokens, isInside), p.tokenOf(t))
	}
	return tokens
}

// headAbove gives the headings that a later page repeats over a table. Files leave those out of their tags.
func (p *page) headAbove(members, tokens []*token) (head []phrase) {
	area, reach := newPhrase(members).Rect, 2*p.bodySize
	above := slices.DeleteFunc(slices.Clone(tokens), func(t *token) bool {
		return t.centre().Y > area.Top || !t.overlapsAcross(area)
	})
	for _, l := range slices.Backward(p.lines(above)) {
		if area.Top-l.Bottom > reach || l.hasTable() || l.tokens[0].word.Cell != nil {
			break
		}
		head, area.Top, reach = append(head, l.phrases...), l.Top, 0.6*l.size
	}
	if !slices.ContainsFunc(head, func(ph phrase) bool { return !ph.overlapsAcross(head[0].Rect) }) {
		return nil // a caption or a paragraph
	}
	return head
}

// taggedCell is one with its words.
type taggedCell struct {
	Cell
	phrase
}

// taggedTable is nil if its cells do not stand in their rows and columns, or are too few for a table.
func taggedTable(tokens []*token, head []phrase) *table {
	byCell := map[*Cell][]*token{}
	for _, t := range tokens {
		byCell[t.word.Cell] = append(byCell[t.word.Cell], t)
	}
	var cells []taggedCell
	for cell, members := range byCell {
		cells = append(cells, taggedCell{*cell, newPhrase(members)})
	}
	headRow := &Row{Columns: 1}
	for _, heading := range head {
		cells = append(cells, taggedCell{Cell{Row: headRow, End: 1}, heading})
	}
	slices.SortFunc(cells, func(a, b taggedCell) int { return cmp.Or(a.Row.Number-b.Row.Number, a.Column-b.Column) })
	if !placeShortRows(cells) {
		return nil
	}
	starts, lefts := extentsOf(cells).columns()
	if lefts == nil {
		return nil
	}
	t := &table{Rect: cells[0].Rect, lefts: lefts}
	for i, c := range cells {
		if i == 0 || c.Row != cells[i-1].Row {
			t.rows = append(t.rows, row{top: c.Top})
		}
		last := &t.rows[len(t.rows)-1]
		t.Rect, last.top = t.union(c.Rect), min(last.top, c.Top)
		last.add(slices.Index(starts, c.Column), c.tokens...)
	}
	if t.fullRows() < 2 || !slices.IsSortedFunc(t.rows, func(a, b row) int { return cmp.Compare(a.top, b.top) }) {
		return nil
	}
	return t
}

// placeShortRows moves the cells of rows that lack some under those of the full rows. It fails if a place is unclear.
func placeShortRows(cells []taggedCell) bool {
	width := slices.MaxFunc(cells, func(a, b taggedCell) int { return a.Row.Columns - b.Row.Columns }).Row.Columns
	full := extentsOf(slices.DeleteFunc(slices.Clone(cells), func(c taggedCell) bool { return c.Row.Columns < width }))
	for i := range cells {
		c, shifts := &cells[i], []int(nil)
		if c.Row.Columns == width {
			continue
		}
		for shift := range width - c.Row.Columns + 1 {
			if full.holds(c.Column+shift, c.End+shift, c.Rect) {
				shifts = append(shifts, shift)
			}
		}
		if len(shifts) != 1 {
			return false
		}
		c.Column, c.End = c.Column+shifts[0], c.End+shifts[0]
	}
	return true
}

// extents are how far the words of cells reach, by the columns where those start and end.
type extents struct{ lefts, rights map[int]float32 }

func extentsOf(cells []taggedCell) extents {
	e := extents{map[int]float32{}, map[int]float32{}}
	for _, c := range cells {
		e.lefts[c.Column] = min(cmp.Or(e.lefts[c.Column], c.Left), c.Left)
		e.rights[c.End] = max(cmp.Or(e.rights[c.End], c.Right), c.Right)
	}
	return e
}

// holds reports whether some words meet those of some columns, and none of their neighbours'.
func (e extents) holds(column, end int, words Rect) bool {
	left, hasLeft := e.lefts[column]
	right, hasRight := e.rights[end]
	return hasLeft && hasRight && words.overlapsAcross(Rect{Left: left, Right: right}) &&
		cmp.Or(e.rights[column], words.Left) <= words.Left && words.Right <= cmp.Or(e.lefts[end], words.Right)
}

// columns gives those in which cells start, and their left edges. Those are nil if a word crosses one.
func (e extents) columns() (starts []int, lefts []float32) {
	const slack = 1
	starts = slices.Sorted(maps.Keys(e.lefts))
	for _, column := range starts {
		edge := e.lefts[column]
		for end, right := range e.rights {
			if end <= column && right > e.lefts[column]+slack {
				return starts, nil
			}
		}
		if right, isKnown := e.rights[column]; isKnown {
			edge = (edge + right) / 2
		}
		lefts = append(lefts, edge)
	}
	return starts, lefts
}
