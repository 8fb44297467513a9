package layout

import (
	"slices"
	"sort"
)

// partTightCells cuts phrases between cells that stand only a space apart, as the widest do in a table with no padding.
// Prose and merged cells stay whole, since the file has spaces between their words.
func partTightCells(lines []line) {
	const reach = 3 // in lines, up and down
	pieces := make([][]phrase, len(lines))
	for i, l := range lines {
		pieces[i] = cutBefore(l.phrases, func(t *token) bool { return t.word.Detached })
	}
	for i, l := range lines {
		if len(pieces[i]) == len(l.phrases) {
			continue
		}
		near := slices.Concat(pieces[max(i-reach, 0):i], pieces[i+1:min(i+1+reach, len(lines))])
		starts := map[*token]bool{}
		for j, piece := range pieces[i][1:] {
			starts[piece.tokens[0]] = !isPrefix(pieces[i][j], piece, j) && !isTypedSpace(pieces[i][j], piece) &&
				slices.ContainsFunc(near, func(row []phrase) bool { return hasCellLike(row, piece) })
		}
		lines[i].phrases = cutBefore(l.phrases, func(t *token) bool { return starts[t] })
	}
}

func cutBefore(phrases []phrase, starts func(*token) bool) (pieces []phrase) {
	for _, ph := range phrases {
		start := 0
		for i := 1; i <= len(ph.tokens); i++ {
			if i == len(ph.tokens) || starts(ph.tokens[i]) {
				pieces, start = append(pieces, newPhrase(ph.tokens[start:i:i])), i
			}
		}
	}
	return pieces
}

// hasCellLike reports whether a piece of a row, other than its first, has just the same start, end or centre.
func hasCellLike(row []phrase, piece phrase) bool {
	const tolerance = 0.02
	i := sort.Search(len(row), func(i int) bool { return row[i].Right > piece.Left })
	if i == 0 || i == len(row) {
		return false
	}
	other := row[i]
	off := min(abs(other.Left-piece.Left), abs(other.centre().X-piece.centre().X))
	if isFigure(other.tokens...) { // any line of justified prose ends where the others do
		off = min(off, abs(other.Right-piece.Right))
	}
	return off < tolerance*piece.tokens[0].size
}

// isPrefix reports whether the piece at an index of its line belongs to the next, as the marker of an item or
// a footnote does.
func isPrefix(piece, next phrase, index int) bool {
	text, isSmall := piece.text(), piece.height() < 0.85*next.height()
	return len(piece.tokens) == 1 && (isCurrency(text) || isBullet(text) || index == 0 && (isSmall || isMarker(text)))
}

// isTypedSpace reports whether two pieces stand one letter apart in a typewriter's font. Coloured code has such spaces
// as objects of their own, which are lost.
func isTypedSpace(piece, next phrase) bool {
	a, b := piece.tokens[len(piece.tokens)-1], next.tokens[0]
	step := letterStep(a)
	return abs(letterStep(b)-step) < 0.02*step && abs(b.Left-a.Right-step) < 0.05*step
}
