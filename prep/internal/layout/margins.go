package layout

import (
	"slices"

	"viewimage/prep/internal/block"
)

// splitMargins sets apart a running header and footer: a line or two at the page's edge, well clear of the rest.
func (p *page) splitMargins(lines []line) (header, body, footer []line) {
	const mostLines, margin = 2, 0.14
	gap := func(below int) float32 {
		if below < 1 || below >= len(lines) {
			return 0
		}
		return lines[below].Top - lines[below-1].Bottom
	}
	isClear := func(below, next int) bool { return gap(below) > max(p.bodySize, 1.5*min(gap(next), 2*p.bodySize)) }
	const largestFooter = 1.6 // times the body's size; no heading ends a page
	isPlain := func(l line, largest float32) bool {
		return l.size < largest*p.bodySize && len(l.phrases) <= 3 && !l.hasTable() && !isBullet(l.text())
	}
	start, end := 0, len(lines)
	for i := 0; i < min(mostLines, end) && start == 0; i++ {
		l := lines[i]
		if l.Bottom > p.Top+margin*p.height() || !isPlain(l, headingSize) || l.bold && len(l.phrases) == 1 {
			break
		}
		if isClear(i+1, i+2) && !headsColumns(lines[i], lines[i+1]) {
			start = i + 1
		}
	}
	for i := end - 1; i >= max(len(lines)-mostLines, start); i-- {
		if lines[i].Top < p.Bottom-margin*p.height() || !isPlain(lines[i], largestFooter) {
			break
		}
		isPageNumber := len(lines[i].tokens) == 1 && isDigits(lines[i].text()) && gap(i) > p.bodySize/2
		if isClear(i, i-1) || isPageNumber {
			end = i
			break
		}
	}
	// A page number may stand far above the edge of the paper.
	if last := end - 1; end == len(lines) && last > start && len(lines[last].tokens) == 1 &&
		isDigits(lines[last].text()) && lines[last].Top > p.Bottom-p.height()/4 && isClear(last, last-1) {
		end = last
	}
	return lines[:start], lines[start:end], lines[end:]
}

// headsColumns reports whether a line is the head of a table, of which the next is a row.
func headsColumns(head, next line) bool {
	return len(next.phrases) > 1 && !slices.ContainsFunc(next.phrases, func(cell phrase) bool {
		isAbove := func(ph phrase) bool { return abs(ph.Left-cell.Left) < 0.1*head.size }
		return !slices.ContainsFunc(head.phrases, isAbove)
	})
}

func (p *page) addNote(lines []line) {
	if len(lines) > 0 {
		p.parts = append(p.parts, part{kind: block.Note, lines: lines})
	}
}

// markFootnotes takes what ends a page out of the running text, if it starts with a number or a sign, and is small
// print or stands under a short rule.
func (p *page) markFootnotes() {
	first, isSmall := len(p.parts), true
	for i := first - 1; i > 0; i-- {
		lines := p.parts[i].lines
		if len(lines) == 0 || lines[0].size > 1.05*p.bodySize || lines[0].Top < p.centre().Y {
			break
		}
		isSmall = isSmall && lines[0].size <= 0.92*p.bodySize
		if startsWithNoteMark(lines[0].text()) && (isSmall || p.isUnderShortRule(lines[0])) {
			first = i
		}
	}
	for i := first; i < len(p.parts); i++ {
		p.parts[i].kind, p.parts[i].marked = block.Note, false
	}
}

func (p *page) isUnderShortRule(l line) bool {
	return slices.ContainsFunc(p.rules.level.between(l.Top-1.5*l.size, l.Top+l.size/4), func(s stroke) bool {
		return abs(s.from-l.Left) < 2*l.size && s.to-s.from > 4*l.size && s.to-s.from < p.width()/3
	})
}
