package layout

import (
	"slices"

	"viewimage/prep/internal/block"
)

// headingSize is how much larger than the body a line must be to be a heading by its size alone.
const headingSize = 1.15

// addText adds lines as paragraphs, headings and items, and the ruled tables that stand among them.
func (p *page) addText(lines []line) {
	start := 0
	for i, l := range lines {
		if !l.hasTable() {
			continue
		}
		words := slices.DeleteFunc(slices.Clone(l.tokens), func(t *token) bool { return t.table != nil })
		p.addParagraphs(append(lines[start:i:i], p.lines(words)...))
		for _, t := range l.tokens {
			if t.table != nil {
				t.table = p.addTable(t.table)
			}
		}
		start = i + 1
	}
	p.addParagraphs(lines[start:])
}

func (p *page) addParagraphs(lines []line) {
	if len(lines) == 0 {
		return
	}
	right := boundsOf(lines).Right
	var indents []float32 // of the lists that are open
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		if taken := countCode(lines[start:]); taken > 0 {
			p.addCode(lines[start:][:taken])
			end, indents = start+taken, nil
			continue
		}
		for end < len(lines) && !p.startsParagraph(lines, start, end, right) &&
			!startsCode(lines[end-1], lines[end:]) {
			end++
		}
		first, next := lines[start], part{lines: lines[start:end]}
		switch {
		case p.isHeading(next.lines):
			next.kind, next.level, indents = block.Heading, p.headingLevel(first), nil
		case startsItem(first):
			for len(indents) > 0 && indents[len(indents)-1] > first.Left-first.size {
				indents = indents[:len(indents)-1]
			}
			next.kind, next.level, next.marked = block.Item, len(indents), true
			indents = append(indents, first.Left)
		default:
			indents = nil
		}
		p.parts = append(p.parts, next)
	}
}

func startsItem(l line) bool {
	if len(l.tokens) < 2 || !isMarker(l.text()) || isRightToLeft(l.tokens) {
		return false
	}
	marker, next := l.tokens[0].word, l.tokens[1]
	isMinus := isDash(marker.Text) && isFigure(next)
	return !isMinus && (marker.Mark == nil || marker.Mark == next.word.Mark && marker.Mark.Role == block.Link)
}

// isFollowedByItem tells a list from a number that a line's end has left at the start of the next.
func isFollowedByItem(l line, below []line) bool {
	return len(below) > 0 && startsItem(l) && startsItem(below[0]) && abs(l.Left-below[0].Left) < l.size
}

// startsParagraph reports whether line i leaves the paragraph that began at start.
func (p *page) startsParagraph(lines []line, start, i int, right float32) bool {
	above, l := lines[i-1], lines[i]
	pitch := func(below int) float32 { return lines[below].baseline - lines[below-1].baseline }
	size := max(l.size, above.size)
	usual := 2.1 * size
	for _, near := range [...]int{i - 1, i + 1} {
		if near > 0 && near < len(lines) && abs(lines[near].size-lines[near-1].size) < 0.1*size &&
			pitch(near) > 0.9*size {
			usual = min(usual, pitch(near))
		}
	}
	hadRoom := above.Right+l.tokens[0].width()+size < right
	switch {
	case pitch(i) > 1.2*usual,
		abs(l.size-above.size) > 0.12*size && !startsSmall(l.text()),
		above.size-l.size > 0.12*size && p.isHeading(lines[start:i]):
		return true
	case startsItem(l):
		return isBullet(l.text()) || hadRoom || startsItem(lines[start]) && l.Left < lines[start].Left+size ||
			endsWithAny(above.lastText(), ".:;") ||
			isFollowedByItem(l, lines[i+1:]) || isFollowedByItem(above, lines[i:])
	case startsSmall(l.text()):
		return false
	case l.bold != above.bold:
		return hadRoom || endsWithAny(above.lastText(), ".:")
	case startsItem(lines[start]):
		return hadRoom && l.Left < lines[start].Left+size/2
	}
	return l.Left > above.Left+0.8*size && l.Left < above.Left+5*size && endsWithAny(above.lastText(), ".?!:”\"")
}

func (p *page) isHeading(lines []line) bool {
	const mostLines, mostWords = 3, 20
	first, last := lines[0], lines[len(lines)-1]
	if len(lines) > mostLines || len(first.phrases) > 2 || isBullet(first.text()) {
		return false
	}
	isLarge, isBold := first.size >= headingSize*p.bodySize, first.bold && last.bold && first.size > 0.95*p.bodySize
	if !isLarge && !isBold || endsWithAny(last.lastText(), ".,;") || first.tokens[0].word.Size == 0 {
		return false
	}
	tokens := tokensOf(lines)
	return len(tokens) <= mostWords && !isFigure(tokens...) &&
		slices.ContainsFunc(tokens, func(t *token) bool { return hasLetter(t.word.Text) })
}

// headingLevel goes by size alone, so that pages which are laid out one by one agree.
func (p *page) headingLevel(l line) int {
	switch ratio := l.size / p.bodySize; {
	case ratio >= 1.5:
		return 0
	case ratio >= headingSize:
		return 1
	}
	return 2
}
