package pdf

import (
	"slices"

	"viewimage/prep/internal/layout"
)

func (b box) isLevel() bool   { return b.width() > b.height() }
func (b box) length() float32 { return max(b.width(), b.height()) }

func (b box) holdsAny(words []layout.Word) bool {
	return slices.ContainsFunc(words, func(w layout.Word) bool { return b.holds(boxOf(w.Bounds).centre()) })
}

func (s shape) isColoured() bool { return s.filled && min(s.colour.R, s.colour.G, s.colour.B) <= 250 }
func (s shape) isSeenPath() bool { return s.kind == pathKind && (s.stroked || s.isColoured()) }

// isMark leaves out grounds, frames, fields, rules, and the signs in a line of text.
func (s shape) isMark(words []layout.Word) bool {
	const thinnestLevelBar, largestSign = 4, 16
	switch b := s.box; {
	case !s.isSeenPath():
		return false
	case b.length() <= largestSign:
		line := box{point{b.min.x - largestSign, b.min.y}, point{b.max.x + largestSign, b.max.y}}
		return !slices.ContainsFunc(words, func(w layout.Word) bool { return line.meets(boxOf(w.Bounds)) })
	case s.slanted > 1 && !s.mayBeFrame():
		return true
	case b.isLevel():
		return s.isColoured() && b.height() >= thinnestLevelBar && !b.holdsAny(words)
	}
	return s.points > 2 && !s.box.holdsAny(words)
}

// axes are the long rules that have three ticks or more, and those that they meet.
func axes(rules []box) []box {
	const longestTick, leastTicks = 8, 3
	var found, others []box
	ticks := slices.DeleteFunc(slices.Clone(rules), func(b box) bool { return b.length() > longestTick })
	for _, line := range rules {
		crossing, near := 0, line.grown(1)
		for i := 0; i < len(ticks) && line.length() >= smallestChart; i++ {
			crossing += count(ticks[i].isLevel() != line.isLevel() && near.meets(ticks[i]))
		}
		if crossing >= leastTicks {
			found = append(found, near)
		}
	}
	for _, line := range rules {
		if line.length() >= smallestChart && slices.ContainsFunc(found, line.meets) {
			others = append(others, line.grown(1))
		}
	}
	return append(found, others...)
}

// grids are three or more like rules that each point at the middle of a label. A line to write on lies lower.
func grids(rules []box, words []layout.Word) (found []box) {
	const leastLines, widestGap = 3, 15
	lines, around := map[[2]int]int{}, map[[2]int]box{}
	for _, line := range rules {
		if line.width() < smallestChart || !slices.ContainsFunc(words, func(w layout.Word) bool {
			label := boxOf(w.Bounds)
			gap := line.min.x - label.max.x
			return 0 < gap && gap < widestGap && abs(label.centre().y-line.centre().y) < label.height()/6
		}) {
			continue
		}
		ends := [2]int{int(line.min.x), int(line.max.x)}
		if lines[ends], around[ends] = lines[ends]+1, around[ends].union(line.grown(1)); lines[ends] >= leastLines {
			found = append(found, around[ends])
		}
	}
	return found
}

// links are the labelled boxes of a diagram: those that a line leaves from the middle of a side, if there are several.
func links(shapes []shape, rules []box, words []layout.Word) (found []box) {
	const near = 2
	for _, s := range shapes {
		b, middle := s.box, s.box.centre()
		i := slices.IndexFunc(rules, func(line box) bool {
			offCentre := abs(line.centre().x - middle.x)
			if line.isLevel() {
				offCentre = abs(line.centre().y - middle.y)
			}
			return offCentre < near && b.grown(near).meets(line) && !b.grown(near).holds(line.centre()) &&
				!line.grown(near).holds(middle)
		})
		if i >= 0 && s.isSeenPath() && b.holdsAny(words) {
			found = append(found, b.union(rules[i].grown(1)))
		}
	}
	if len(found) < 2 {
		return nil
	}
	return found
}
