package layout

import "slices"

// endOfBand gives the end of the lines from start on among which the file goes back and forth.
func endOfBand(lines []line, start int) (end int) {
	latest := -1
	for end = start; end < len(lines); end++ {
		if end > start && slices.MinFunc(lines[end].tokens, byOrder).order > latest {
			break
		}
		latest = max(latest, slices.MaxFunc(lines[end].tokens, byOrder).order)
	}
	return end
}

// markStoredRows finds the rows of several lines that the file has cell by cell. Where cells are centred or stand on
// the row's foot, the places of their lines do not tell which row they belong to.
func markStoredRows(strips []strip, lines []line) {
	const mostLines = 12
	for start, end := 0, 0; start < len(strips); start = end {
		end = endOfBand(lines, start)
		if n := end - start; n < 2 || n > mostLines || n == len(strips) || !isOneRow(strips[start:end]) {
			continue
		}
		strips[start].stored = startsRow
		for i := start + 1; i < end; i++ {
			strips[i].stored = withinRow
		}
	}
}

// isOneRow reports whether the file has each column of some lines after the last, with no two figures in any.
func isOneRow(strips []strip) bool {
	var whole row
	for _, s := range strips {
		if whole.clashesWith(s.row) || isFigure(whole.tokensIn(0)...) && isFigure(s.tokensIn(0)...) {
			return false
		}
		whole.absorb(s.row)
	}
	for i := 1; i < len(whole.cells); i++ {
		before, cell := whole.cells[i-1].tokens, whole.cells[i].tokens
		if slices.MinFunc(cell, byOrder).order < slices.MaxFunc(before, byOrder).order {
			return false
		}
	}
	return true
}
