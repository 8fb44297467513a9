package layout

import "slices"

// addFlow looks for prose that the file has column by column, and adds all the lines if it finds some. A few lines of
// such columns, or a gutter that is hardly wider than a space, cannot be told from a table's row by their places.
func (p *page) addFlow(lines []line, depth int) bool {
	for start, end := 0, 0; start < len(lines); start = end {
		if end = endOfBand(lines, start); end-start < 2 {
			continue
		}
		stacks := p.storedStacks(lines[start:end])
		if !isFlow(stacks) || !isStoredWhole(lines, start, end) ||
			p.isRowOfCells(lines, gutter{boundsOf(stacks[1]).Left, start, end}) ||
			start > 0 && isRowBeside(lines[start-1], stacks) || end < len(lines) && isRowBeside(lines[end], stacks) {
			continue
		}
		for _, piece := range slices.Concat([][]line{lines[:start]}, stacks, [][]line{lines[end:]}) {
			p.addColumns(piece, depth+1)
		}
		return true
	}
	return false
}

// isStoredWhole reports whether the file has no word of the other lines among those from start up to end.
func isStoredWhole(lines []line, start, end int) bool {
	inside := tokensOf(lines[start:end])
	first, last := slices.MinFunc(inside, byOrder).order, slices.MaxFunc(inside, byOrder).order
	return count(tokensOf(lines), func(t *token) bool { return first <= t.order && t.order <= last }) == len(inside)
}

// storedStacks cuts the words where the file goes back up.
func (p *page) storedStacks(lines []line) (stacks [][]line) {
	tokens := slices.SortedFunc(slices.Values(tokensOf(lines)), byOrder)
	start := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].baseline < tokens[i-1].baseline-0.9*max(tokens[i].size, tokens[i-1].size) {
			stacks, start = append(stacks, p.lines(tokens[start:i])), i
		}
	}
	return stacks
}

// isFlow reports whether stacks stand side by side and are prose. The last may have only the end of a sentence.
func isFlow(stacks [][]line) bool {
	for i := 1; i < len(stacks); i++ {
		isProse := isParagraph(stacks[i]) || i+1 == len(stacks) && runsOn(stacks[i-1], stacks[i])
		if !isParagraph(stacks[i-1]) || !isProse || boundsOf(stacks[i-1]).overlapsAcross(boundsOf(stacks[i])) {
			return false
		}
	}
	return len(stacks) > 1
}

func isParagraph(lines []line) bool {
	var whole []phrase
	for _, l := range lines {
		whole = append(whole, l.phrase)
	}
	isOpen := func(l line) bool { return len(l.phrases) > 1 }
	return !slices.ContainsFunc(lines, isOpen) && 2*measureSide(whole).flowing >= len(lines)
}

// runsOn reports whether a sentence goes on from the full last line of one stack to the next stack.
func runsOn(from, to []line) bool {
	last := from[len(from)-1]
	return last.width() > 0.75*boundsOf(from).width() && !endsWithAny(last.lastText(), ".:?!") &&
		mayGoOn(to[0].text()) && len(to[0].phrases) == 1
}

// isRowBeside reports whether a line near the stacks makes them the cells of a table, by having the same columns.
func isRowBeside(l line, stacks [][]line) bool {
	reach := float32(widestRowGap)
	for i := 1; i < len(stacks); i++ {
		if runsOn(stacks[i-1], stacks[i]) {
			reach = 1
		}
	}
	first, second := boundsOf(stacks[0]), boundsOf(stacks[1])
	startsAlike := func(ph phrase) bool { return abs(ph.Left-second.Left) < l.size/4 }
	isBeside := func(ph phrase, stack []line) bool { return ph.overlapsAcross(boundsOf(stack)) }
	return max(first.Top-l.Bottom, l.Top-max(first.Bottom, second.Bottom)) < reach*l.size &&
		(slices.ContainsFunc(l.phrases, startsAlike) || slices.EqualFunc(l.phrases, stacks, isBeside))
}
