package layout

import (
	"slices"
)

// sideLine is a line on one side of a gutter.
type sideLine struct {
	line
	isRight bool
	order   int // of the word that the file has first
}

// addProseTable adds the two sides of a gutter as a table, if the file has them row by row. By their places alone,
// cells of prose look like columns of text, but a file has those one after the other.
func (p *page) addProseTable(left, right []line, depth int) bool {
	var all []sideLine
	for i, l := range slices.Concat(left, right) {
		if l.hasTable() {
			return false
		}
		all = append(all, sideLine{l, i >= len(left), slices.MinFunc(l.tokens, byOrder).order})
	}
	rows := storedRows(all)
	full := count(rows, hasBothSides)
	wrapped := count(rows, func(r []sideLine) bool { return hasBothSides(r) && len(r) > 2 })
	// Some files have columns of text line by line, and notes in a margin after the line that they stand beside.
	if full < 2 || 2*wrapped < full || count(rows, isRowOfProse) < full {
		return false
	}
	// A heading above the table, or a short line below it, is on one side alone.
	first, end := slices.IndexFunc(rows, hasBothSides), len(rows)
	for !hasBothSides(rows[end-1]) {
		end--
	}
	inside := tokensOfRows(rows[first:end])
	t := &table{Rect: newPhrase(inside).Rect, lefts: clearEdges(inside)}
	if len(t.lefts) < 2 || len(t.lefts) > mostColumns {
		return false
	}
	for i := first; i < end; i++ {
		members := tokensOfRows(rows[i : i+1])
		r := row{top: newPhrase(members).Top}
		for _, member := range members {
			r.add(slot(t.lefts, member.Left), member)
		}
		t.rows = append(t.rows, r)
	}
	p.addColumns(p.lines(tokensOfRows(rows[:first])), depth+1)
	p.addTable(t)
	p.addColumns(p.lines(tokensOfRows(rows[end:])), depth+1)
	return true
}

// storedRows puts lines in the file's order, and cuts where it moves below all that came before and never comes back.
func storedRows(lines []sideLine) (rows [][]sideLine) {
	slices.SortFunc(lines, func(a, b sideLine) int { return a.order - b.order })
	highestFrom := make([]float32, len(lines))
	for i, l := range slices.Backward(lines) {
		if highestFrom[i] = l.Top; i+1 < len(lines) {
			highestFrom[i] = min(l.Top, highestFrom[i+1])
		}
	}
	var lowest float32
	start := 0
	for i, l := range lines {
		if i == 0 {
			lowest = l.baseline
		} else if highestFrom[i] > lowest && (l.isRight != lines[i-1].isRight || l.Top-lowest > l.size) {
			rows, start = append(rows, lines[start:i]), i
		}
		lowest = max(lowest, l.baseline)
	}
	return append(rows, lines[start:])
}

func hasBothSides(lines []sideLine) bool {
	right := count(lines, func(l sideLine) bool { return l.isRight })
	return right > 0 && right < len(lines)
}

// isRowOfProse reports whether two sides start level or are centred alike, and are no longer than cells are.
func isRowOfProse(lines []sideLine) bool {
	const mostLines = 20
	var left, right []line
	for _, l := range lines {
		if l.isRight {
			right = append(right, l.line)
		} else {
			left = append(left, l.line)
		}
	}
	if min(len(left), len(right)) == 0 || min(len(left), len(right)) > mostLines {
		return false
	}
	a, b := boundsOf(left), boundsOf(right)
	return min(abs(a.Top-b.Top), abs(a.centre().Y-b.centre().Y)) < left[0].size/2
}

func tokensOfRows(rows [][]sideLine) (tokens []*token) {
	for _, l := range slices.Concat(rows...) {
		tokens = append(tokens, l.tokens...)
	}
	return tokens
}

// clearEdges gives the left edges of the columns that white strips part from top to bottom.
func clearEdges(tokens []*token) (lefts []float32) {
	var right float32
	for _, t := range slices.SortedFunc(slices.Values(tokens), byLeft) {
		if lefts == nil || t.Left-right > 0.6*t.size {
			lefts, right = append(lefts, t.Left), t.Right
		}
		right = max(right, t.Right)
	}
	return lefts
}
