package layout

import (
	"cmp"
	"slices"
)

// strip is one line of a table, cut into cells.
type strip struct {
	line
	row
	ruled  bool // a rule parts it from the line above
	stored storedPlace
}

// storedPlace is what the file's order tells of a line of a table, if anything.
type storedPlace uint8

const (
	startsRow storedPlace = iota + 1
	withinRow
)

// clashesWith reports whether two rows cannot be one, as both have a figure in the same column after the first.
func (r *row) clashesWith(other row) bool {
	const mostWords = 500 // of a cell, which keeps the work linear
	return slices.ContainsFunc(other.cells, func(c cell) bool {
		held := r.tokensIn(c.column)
		return len(held) > mostWords || held != nil && c.column > 0 && isFigure(c.tokens...) && isFigure(held...)
	})
}

// recordPitch is the least distance from one line with a label and a figure to the next, or 0 if no two are neighbours.
func recordPitch(strips []strip) (least float32) {
	for i := 1; i < len(strips); i++ {
		if pitch := strips[i].baseline - strips[i-1].baseline; strips[i].isRecord() && strips[i-1].isRecord() {
			least = min(cmp.Or(least, pitch), pitch)
		}
	}
	return least
}

// readsOn reports whether a line starts as the rest of a label would.
func (s *strip) readsOn() bool { return startsSmall(s.text()) || firstRune(s.text()) == '(' }

// joinStrips makes rows, of which a wrapped one has several lines. If rulesPart, each row is known to end at a rule.
func joinStrips(strips []strip, rulesPart bool) (rows []row) {
	var labelEnd float32
	for _, s := range strips {
		if label := s.tokensIn(0); label != nil && len(s.cells) > 1 {
			labelEnd = max(labelEnd, label[len(label)-1].Right)
		}
	}
	pitch := recordPitch(strips)
	for i := range strips {
		s := &strips[i]
		if i == 0 || s.ruled || !continuesRow(&rows[len(rows)-1], strips[i-1:], labelEnd, pitch, rulesPart) {
			rows = append(rows, row{top: s.top})
		}
		rows[len(rows)-1].absorb(s.row)
	}
	return rows
}

// continuesRow reports whether the second of the strips belongs to the row that the first is in.
func continuesRow(r *row, strips []strip, labelEnd, pitch float32, rulesPart bool) bool {
	above, s := &strips[0], &strips[1]
	gap := (s.Top - above.Bottom) / s.size
	label, rowLabel := s.tokensIn(0), r.tokensIn(0)
	switch {
	case r.clashesWith(s.row):
		return rulesPart && (label == nil || s.readsOn()) && s.figures() > 0 && r.figures() > 0 && isBracketed(s)
	case rulesPart, s.stored == withinRow,
		gap < -0.15: // a cell that is centred beside a wrapped one overlaps its lines
		return true
	case isWrapped(strips, pitch) && (r.figures() == 0 || s.figures() == 0):
		return true
	case s.stored == startsRow && len(r.cells) > 1:
		return false
	case gap > 0.6:
		return false
	case label == nil:
		return continuesUnlabelled(r, s) && (len(r.cells) > 1 || s.figures() > 0 && !above.bold)
	case rowLabel == nil:
		return false
	}
	last := rowLabel[len(rowLabel)-1]
	if last.word.Bold != label[0].word.Bold || endsWithAny(last.word.Text, ":") {
		return false
	}
	isFull := last.Right+label[0].width() > labelEnd && len(rowLabel) > 1
	isCut := endsWithAny(last.word.Text, ",-/&")
	if len(r.cells) == 1 { // the row's values may stand in its last line
		return s.readsOn() || isCut || isFull && len(s.cells) > 1 && !isIndentedAlike(strips[1:])
	}
	if len(s.cells) == 1 {
		indent := (label[0].Left - rowLabel[0].Left) / s.size
		hangs := indent > 0.25 && indent < 2 && (len(strips) == 2 || strips[2].Left < s.Left-1)
		return s.readsOn() && !startsSmall(rowLabel[0].word.Text) || isCut || hangs
	}
	return s.readsOn() && !startsSmall(rowLabel[0].word.Text) && s.figures() == 0 && firstRune(s.text()) != '('
}

// isWrapped reports whether the second strip is nearer to the first than rows are to each other, and no nearer to the
// third.
func isWrapped(strips []strip, rowPitch float32) bool {
	above, s := &strips[0], &strips[1]
	pitch := s.baseline - above.baseline
	isNearerNext := s.figures() == 0 && len(strips) > 2 && strips[2].baseline-s.baseline < 1.1*pitch &&
		strips[2].figures() > 0
	isHeading := len(s.cells) == 1 && s.Left < above.Left-1
	return pitch < 0.8*rowPitch && s.size == above.size && s.bold == above.bold && !isNearerNext && !isHeading
}

// continuesUnlabelled tells wrapped cells from a row that leaves out a label, such as a date, that has not changed.
func continuesUnlabelled(r *row, s *strip) bool {
	hasOwnFigure := slices.ContainsFunc(s.cells, func(c cell) bool {
		return r.tokensIn(c.column) == nil && isFigure(c.tokens...)
	})
	startsAfresh := len(s.cells) > 1 && !slices.ContainsFunc(s.cells, func(c cell) bool {
		return r.tokensIn(c.column) == nil || startsSmall(c.tokens[0].word.Text)
	})
	return !startsAfresh && (!hasOwnFigure || r.figures() == 0)
}

// isIndentedAlike reports whether the first two strips start at the same place, as the rows under a heading do.
func isIndentedAlike(strips []strip) bool {
	return len(strips) > 1 && abs(strips[0].Left-strips[1].Left) < 1
}

// isBracketed reports whether a line's last cell is a remark on the figure above it, such as its error.
func isBracketed(s *strip) bool {
	return firstRune(s.cells[len(s.cells)-1].tokens[0].word.Text) == '('
}
