package layout

import (
	"math"
	"slices"
	"unicode/utf8"
)

// countCode counts the lines that start a run if they are in a typewriter's font and have indents, which code needs to
// keep its meaning.
func countCode(lines []line) (taken int) {
	const narrowest, widest = 0.45, 0.65 // ems to a letter
	step := letterStep(lines[0].tokens[0])
	if step < narrowest*lines[0].size || step > widest*lines[0].size {
		return 0
	}
	steps := func(from, to float32) float64 { return float64((to - from) / step) }
	isOffGrid := func(t *token) bool {
		place := steps(lines[0].Left, t.Left)
		return abs(letterStep(t)-step) > 0.02*step || math.Abs(place-math.Round(place)) > 0.15
	}
	for taken < len(lines) && !slices.ContainsFunc(lines[taken].tokens, isOffGrid) {
		taken++
	}
	code := lines[:taken]
	if !slices.ContainsFunc(code, func(l line) bool { return abs(l.Left-code[0].Left) > step/2 }) ||
		isFigure(tokensOf(code)...) {
		return 0
	}
	return taken
}

// startsCode is for code with no gap between it and a line in another font. Two short lines may be alike by chance.
func startsCode(above line, lines []line) bool {
	step := letterStep(lines[0].tokens[0])
	return slices.ContainsFunc(above.tokens, func(t *token) bool { return abs(letterStep(t)-step) > 0.1*step }) &&
		len(tokensOf(lines[:countCode(lines)])) > 2
}

func (p *page) addCode(code []line) {
	const deepest = 80
	left, step := boundsOf(code).Left, letterStep(code[0].tokens[0])
	for i, l := range code {
		if i == 0 || l.Top-code[i-1].Bottom > l.size {
			p.parts = append(p.parts, part{})
		}
		l.indent = min(int(math.Round(float64((l.Left-left)/step))), deepest)
		last := &p.parts[len(p.parts)-1]
		last.lines = append(last.lines, l)
	}
}

func letterStep(t *token) float32 {
	return t.width() / float32(max(utf8.RuneCountInString(t.word.Text), 1))
}
