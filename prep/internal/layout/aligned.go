package layout

import (
	"iter"
	"slices"
)

const (
	mostColumns     = 100
	mostHeaderLines = 8
	widestRowGap    = 2.6
)

// addColumn adds the lines of one column of text: tables where their phrases line up, and paragraphs elsewhere.
func (p *page) addColumn(lines []line) {
	partTightCells(lines)
	done := 0
	take := func(start, end int) bool {
		limit := end // the last row may take in the lines below it, but no code
		for limit < len(lines) && limit < end+mostHeaderLines && !startsCode(lines[end-1], lines[limit:]) {
			limit++
		}
		if limit == end+mostHeaderLines {
			limit = len(lines)
		}
		t, first, last := p.alignedTable(lines[done:limit], start-done, end-done)
		if t != nil {
			p.addText(lines[done : done+first])
			p.addTable(t)
			done += last
		}
		return t != nil
	}
	for start := 0; start < len(lines); start++ {
		if len(lines[start].phrases) < 2 || lines[start].hasTable() {
			continue
		}
		end := p.endOfRun(lines, start)
		if !take(start, end) { // a table may have been taken together with other text near it
			for from, to := range unbrokenRuns(lines, start, end) {
				if from >= done && to-from < end-start {
					take(from, to)
				}
			}
		}
		start = max(end, done) - 1
	}
	p.addText(lines[done:])
}

// endOfRun finds the end of the lines that may be one table. Lines of one phrase may stand among them, unless they
// run across the columns as a caption or prose does.
func (p *page) endOfRun(lines []line, start int) (end int) {
	const mostSingles = 12
	area := lines[start].Rect
	end = start + 1
	for i := end; i < len(lines) && i-end <= mostSingles; i++ {
		l, above, full := lines[i], lines[i-1], lines[end-1]
		gap := (l.Top - above.Bottom) / max(l.size, above.size)
		if gap > widestRowGap || l.hasTable() || captionWords.MatchString(l.text()) && len(l.phrases) < 3 {
			break
		}
		if len(l.phrases) > 1 {
			if end-start > 2 && (gap > 1 && !agree(full, l) || !l.overlapsAcross(area)) {
				break
			}
			area, end = area.union(l.Rect), i+1
		} else if l.Left < full.phrases[0].Right && l.Right > full.phrases[1].Left && l.width() > 0.6*area.width() ||
			gap > 1 && (l.size > headingSize*full.size || l.Left < area.Left-l.size && !agree(lines[start], l)) {
			break
		}
	}
	if end < len(lines) && isLoneCell(lines[end], lines[end-1]) {
		end++
	}
	return end
}

// unbrokenRuns yields the start and end of each three or more lines in a row that have several short phrases.
// Each comes first with the lone cells that span two rows, which stand between their lines, and then cut at those.
func unbrokenRuns(lines []line, start, end int) iter.Seq2[int, int] {
	isRow := func(i int) bool { return i < end && len(lines[i].phrases) > 1 && lines[i].isTerse() }
	spans := func(i int) bool {
		return isRow(i-1) && isRow(i+1) && lines[i+1].Top-lines[i-1].Bottom < lines[i].size
	}
	return func(yield func(int, int) bool) {
		whole, piece := start, start
		var pieces [][2]int
		for i := start; i <= end; i++ {
			if isRow(i) {
				continue
			}
			pieces, piece = append(pieces, [2]int{piece, i}), i+1
			if i > start && spans(i) {
				continue
			}
			for _, run := range slices.Compact(slices.Insert(pieces, 0, [2]int{whole, i})) {
				if run[1]-run[0] > 2 && !yield(run[0], run[1]) {
					return
				}
			}
			whole, pieces = i+1, nil
		}
	}
}

// isLoneCell reports whether a line is a row whose first cell is empty: it lines up with a later phrase of the line
// above, and is no wrapped part of that.
func isLoneCell(l, above line) bool {
	gap := (l.Top - above.Bottom) / l.size
	if len(l.phrases) > 1 || l.hasTable() || !l.isTerse() || !above.isTerse() || l.Left < above.phrases[0].Right {
		return false
	}
	linesUp := func(ph phrase) bool { return ph.linesUpWith(l.Rect, 0.1*l.size) }
	return gap < 2 && (gap > 0.6 || isFigure(l.tokens...)) && slices.ContainsFunc(above.phrases[1:], linesUp)
}

// agree reports whether two lines can have the same columns: no phrase of one bridges two of the other.
func agree(a, b line) bool {
	bridges := func(a, b line) bool {
		return slices.ContainsFunc(a.phrases, func(ph phrase) bool {
			i := b.after(ph.Right) - 1
			return i > 0 && b.phrases[i-1].Right > ph.Left
		})
	}
	return !bridges(a, b) && !bridges(b, a)
}

// alignedTable makes a table of the lines from start to end, with the wrapped lines just above and below, and says
// which lines it took. It is nil if they are no table.
func (p *page) alignedTable(lines []line, start, end int) (t *table, first, last int) {
	if end-start < 2 {
		return nil, 0, 0
	}
	lefts := columnEdges(lines[start:end])
	if len(lefts) < 2 || len(lefts) > mostColumns {
		return nil, 0, 0
	}
	area := boundsOf(lines[start:end])
	isNear := func(below int, ems float32) bool {
		return lines[below].Top-lines[below-1].Bottom < ems*lines[below].size
	}
	fits := func(l line) bool { return !l.hasTable() && l.Right < area.Right+2*l.size && l.Left > area.Left-l.size }
	for first = start; first > max(start-mostHeaderLines, 0); first-- {
		if l := lines[first-1]; !fits(l) || !isNear(first, 1) || l.Left < lefts[1]-l.size ||
			p.rules.ruledShare(l, lines[first], area) > 0.95 {
			break
		}
	}
	for last = end; last < len(lines) && len(lines[last].phrases) == 1; last++ {
		l := lines[last]
		column := slot(lefts, l.Left)
		if !fits(l) || !isNear(last, 0.5) || column != slot(lefts, l.Right) ||
			p.rules.ruledShare(lines[last-1], l, area) > 0 ||
			column == 0 && !startsSmall(l.text()) && l.Left < lines[end-1].Left+l.size/4 {
			break
		}
	}
	t = &table{Rect: boundsOf(lines[first:last]), lefts: lefts}
	strips := make([]strip, last-first)
	var wideRules []int
	for i, l := range lines[first:last] {
		strips[i] = cutLine(l, lefts)
		if i > 0 {
			share := p.rules.ruledShare(strips[i-1].line, l, area)
			if strips[i].ruled = share > 0; share > 0.7 {
				wideRules = append(wideRules, i)
			}
		}
	}
	markStoredRows(strips, lines[first:last])
	head := headerLines(strips, wideRules)
	records := count(strips[head:], func(s strip) bool { return s.tokensIn(0) != nil && len(s.cells) > 1 })
	rulesPart := len(wideRules) > 1 &&
		(records <= len(wideRules)+1 || len(wideRules) > 2 && records <= 2*len(wideRules))
	t.rows = append(p.headerRows(strips[:head], t), joinStrips(strips[head:], rulesPart)...)
	if !isTable(t, strips, len(wideRules) > 0) || isChart(t, lines[first:last]) {
		return nil, 0, 0
	}
	return t, first, last
}

// cutLine puts each phrase into the column that it starts in. One that crosses an edge at a wide space is cut there.
func cutLine(l line, lefts []float32) strip {
	s := strip{line: l, row: row{top: l.Top}}
	for _, ph := range l.phrases {
		start := 0
		for i := 1; i <= len(ph.tokens); i++ {
			if i < len(ph.tokens) {
				a, b := ph.tokens[i-1], ph.tokens[i]
				if len(l.phrases) == 1 || b.Left-a.Right < 0.4*l.size ||
					slot(lefts, a.centre().X) == slot(lefts, b.centre().X) {
					continue
				}
			}
			column, _ := columnsUnder(newPhrase(ph.tokens[start:i]).Rect, lefts, l.size)
			s.add(column, ph.tokens[start:i]...)
			start = i
		}
	}
	return s
}
