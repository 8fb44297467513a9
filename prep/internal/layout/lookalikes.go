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
	aligned, all := alignedCells(strips, columns)
	switch {
	case (full < 2 || columns == 2) && all > 0 && aligned == all && hasEmptyFirstCell(strips, columns):
		return !isContents(t)
	case columns == 2 && full > 1 && aligned == all && isPairs(t):
		return !isContents(t)
	case full < 2, full == 2 && columns < 3:
		return false
	case full == 2 && !hasFigures && !ruled:
		return len(t.rows[0].cells) == columns && all > 0 && aligned == all
	case columns == 2 && !hasFigures && !ruled && !hasWrappedEntries(t, strips):
		return false
	case 5*cells < 2*full*columns:
		return false
	}
	return all > 0 && 2*aligned >= all && !isContents(t)
}

// isPairs reports whether each row has a name, which is no list's marker or section's number, and an entry beside it.
// Those start alike or stand far off, unlike the wide spaces of justified prose.
func isPairs(t *table) bool {
	const far = 4 // ems
	return !slices.ContainsFunc(t.rows, func(r row) bool {
		if len(r.cells) != 2 {
			return true
		}
		label, entry := newPhrase(r.cells[0].tokens), newPhrase(r.cells[1].tokens)
		size, first := entry.tokens[0].size, t.rows[0].cells[len(t.rows[0].cells)-1].tokens[0]
		return len(label.tokens) == 1 && (isMarker(label.text()) || !hasLetter(label.text())) ||
			abs(entry.Left-first.Left) > 0.02*size && entry.Left-label.Right < far*size
	})
}

// hasEmptyFirstCell reports whether short entries stand under named columns, and a line has none in the first.
// Read as lines, its next entry would seem to stand there.
func hasEmptyFirstCell(strips []strip, columns int) bool {
	return len(strips[0].cells) == columns && startsWithLetter(strips[0].text()) &&
		count(strips, func(s strip) bool { return s.isTerse() }) == len(strips) &&
		count(strips, func(s strip) bool { return s.tokensIn(0) == nil }) > 0
}

// hasWrappedEntries reports whether named rows take several lines, which would be garbled if read straight across.
func hasWrappedEntries(t *table, strips []strip) bool {
	named := count(t.rows, func(r row) bool {
		label := r.tokensIn(0)
		return len(r.cells) > 1 && label != nil && !isMarker(label[0].word.Text) && startsWithLetter(label[0].word.Text)
	})
	return named > 2 && len(strips) > len(t.rows)+named/2
}

// alignedCells counts those that share an edge or their centre with the cell above, and all that have one above.
func alignedCells(strips []strip, columns int) (aligned, all int) {
	above := make([]Rect, columns)
	for _, s := range strips {
		for _, c := range s.cells {
			a, b := above[c.column], newPhrase(c.tokens).Rect
			if above[c.column] = b; a == (Rect{}) || c.column == 0 {
				continue
			}
			all++
			if a.linesUpWith(b, 0.3*s.size) {
				aligned++
			}
		}
	}
	return aligned, all
}

// isContents reports whether a table is titles, perhaps numbered, with page numbers that never fall or, as in an
// index, that dots lead to.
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
		case err != nil || (number < previous || isFigure(title...)) && (len(t.lefts) > 2 || !endsLeader(title)):
			return false
		default:
			previous, pages = number, pages+1
		}
	}
	return pages > 1
}

// isChart reports whether what looks like a table is a chart's labels: stray figures, or a scale and what is beside it.
func isChart(t *table, lines []line) bool {
	hasWords := slices.ContainsFunc(lines, func(l line) bool { return !isFigure(l.tokens...) })
	isComplete := t.density() > 0.8 && !isFigure(lines[0].tokens[0])
	return !hasWords && t.density() < 0.5 || !isComplete && hasScale(lines)
}

// hasScale reports whether three lines start with figures that fall in even steps, other than years.
func hasScale(lines []line) bool {
	type tick struct{ value, right, baseline float32 }
	var a, b tick
	for _, l := range lines {
		value, err := strconv.ParseFloat(strings.Trim(strings.ReplaceAll(l.text(), ",", ""), "%$€£"), 32)
		c := tick{float32(value), l.tokens[0].Right, l.tokens[0].baseline}
		if err != nil || b != (tick{}) && c.right > b.right+l.size {
			continue
		}
		step, isYear := b.value-c.value, 1900 < c.value && a.value < 2100
		if a != (tick{}) && step > 0 && abs(a.value-b.value-step) < step/100 && !isYear &&
			abs(a.baseline+c.baseline-2*b.baseline) < 1.5 {
			return true
		}
		a, b = b, c
	}
	return false
}
