package layout

import (
	"slices"
	"strconv"
	"strings"
)

// isTable tells a table from other text whose phrases line up.
func isTable(t *table, strips []strip, ruled bool) bool {
	full, records, cells := t.fullRows(), 0, 0
	for _, r := range t.rows {
		if len(r.cells) > 1 {
			cells += len(r.cells)
		}
		if r.figures() > 0 {
			records++
		}
	}
	hasFigures, columns := 2*records >= full, len(t.lefts)
	switch {
	case full < 2, full == 2 && (columns < 3 || !hasFigures && !ruled):
		return false
	case columns == 2 && !hasFigures && !ruled:
		return false
	case 5*cells < 2*full*columns:
		return false
	}
	return linesUp(strips, columns) && !isContents(t) && !hasAxis(t)
}

// linesUp reports whether most cells share an edge or their centre with the cell above.
func linesUp(strips []strip, columns int) bool {
	above := make([]Rect, columns)
	aligned, all := 0, 0
	for _, s := range strips {
		for _, c := range s.cells {
			a, b := above[c.column], newPhrase(c.tokens).Rect
			if above[c.column] = b; a == (Rect{}) || c.column == 0 {
				continue
			}
			all++
			if min(abs(a.Left-b.Left), abs(a.Right-b.Right), abs(a.centre().X-b.centre().X)) < 0.3*s.size {
				aligned++
			}
		}
	}
	return all > 0 && 2*aligned >= all
}

// isContents reports whether a table is titles, perhaps numbered, with page numbers that never fall.
func isContents(t *table) bool {
	if len(t.lefts) > 3 {
		return false
	}
	previous, pages := 0, 0
	for i, r := range t.rows {
		if len(r.cells) < 2 {
			continue
		}
		last, title := r.cells[len(r.cells)-1].tokens, r.cells[len(r.cells)-2].tokens
		text := last[len(last)-1].word.Text
		number, err := strconv.Atoi(text)
		switch {
		case err != nil && (strings.Trim(text, "ivx") == "" || i == 0 && strings.EqualFold(text, "page")):
		case err != nil && len(r.cells) == 2 && len(t.lefts) == 3 && r.cells[1].column == 1: // a wrapped title
		case err != nil || number < previous || isFigure(title...):
			return false
		default:
			previous, pages = number, pages+1
		}
	}
	return pages > 1
}

// hasAxis reports whether the first column is a chart's scale: figures that fall in even steps, other than years.
func hasAxis(t *table) bool {
	const leastTicks = 3
	var ticks []float64
	for _, r := range t.rows {
		if label := r.tokensIn(0); len(label) == 1 {
			text := strings.Trim(strings.ReplaceAll(label[0].word.Text, ",", ""), "%$€£")
			if value, err := strconv.ParseFloat(text, 64); err == nil {
				ticks = append(ticks, value)
			}
		}
	}
	if len(ticks) < leastTicks || 2*len(ticks) < t.fullRows() {
		return false
	}
	step := ticks[0] - ticks[1]
	for i := 2; i < len(ticks); i++ {
		if ratio := (ticks[i-1] - ticks[i]) / step; ratio < 0.99 || ratio > 1.01 {
			return false
		}
	}
	isDense := !slices.ContainsFunc(t.rows, func(r row) bool { return len(r.cells) < len(t.lefts) })
	return step > 0 && (!isDense || isFigure(t.rows[0].cells[0].tokens...)) &&
		(step != 1 || ticks[0] < 1900)
}
