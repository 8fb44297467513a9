package layout

import (
	"math"
	"slices"
	"unicode/utf8"
)

// addCode adds the lines that start a run if they are in a typewriter's font and have indents, which code needs to keep
// its meaning. It says how many it took.
func (p *page) addCode(lines []line) (taken int) {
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
	const deepest = 80
	left := boundsOf(code).Left
	for i, l := range code {
		if i == 0 || l.Top-code[i-1].Bottom > l.size {
			p.parts = append(p.parts, part{})
		}
		l.indent = min(int(math.Round(steps(left, l.Left))), deepest)
		last := &p.parts[len(p.parts)-1]
		last.lines = append(last.lines, l)
	}
	return taken
}

func letterStep(t *token) float32 {
	return t.width() / float32(max(utf8.RuneCountInString(t.word.Text), 1))
}
