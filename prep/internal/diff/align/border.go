package align

import (
	"bytes"
	"math"
)

const (
	borderReach = 2 * cellWidth // a strip's last cell may be shared with its neighbour, and the one before that plain
	borderLines = 768           // enough to ask, and the same cost for any length
)

// A divide is two ways for the lines of a region to go, as each line's offset.
type divide struct {
	before, after   view
	inside, outside []int
}

// border returns where a strip ends on one side: the position about near that best divides the pixels that go its
// way from the others, and cuts through least. Outwards is -1 or 1.
func (d divide) border(near, outwards int) int {
	if near <= 0 || near >= d.before.positions {
		return min(near, d.before.positions)
	}
	window := span{max(near-borderReach, 0), min(near+borderReach, d.before.positions)}
	ink, lead := d.survey(window)
	best, leastCost, loss := near, math.MaxInt, 0
	for step := wordSpace / 2; step < window.length()-wordSpace/2; step++ {
		i := step
		if outwards < 0 {
			i = window.length() - 1 - step
		}
		crossed := sum(ink[max(i-wordSpace/2, 0):min(i+wordSpace/2, len(ink))])  // so never between two letters
		detour := abs(window.from+i-near) * min(d.before.lines, borderLines) / 8 // outweighs only noise
		if cost := loss + crossed + detour; cost < leastCost {
			best, leastCost = window.from+i+(1-outwards)/2, cost
		}
		loss += lead[i]
	}
	return best
}

// survey returns the ink at each position, and how much better it agrees outside the strip than inside.
func (d divide) survey(window span) (ink, lead []int) {
	ink, lead = make([]int, window.length()), make([]int, window.length())
	agreed := func(a, b int) int { return max(abs(a)+abs(b)-2*abs(a-b), 0) }
	for _, line := range spread(d.after.lines) {
		if d.after.repeats(line, window) {
			continue
		}
		for i := range ink {
			ink[i] += abs(d.after.edge(line, window.from+i))
		}
	}
	for _, line := range spread(d.before.lines) {
		if d.before.repeats(line, window) {
			continue
		}
		inside, outside := d.inside[line], d.outside[line]
		for i := range ink {
			position := window.from + i
			edge := d.before.edge(line, position)
			ink[i] += abs(edge)
			if edge != 0 && inside != noPartner && outside != noPartner {
				lead[i] += agreed(edge, d.after.edge(line+outside, position))
				lead[i] -= agreed(edge, d.after.edge(line+inside, position))
			}
		}
	}
	return ink, lead
}

// repeats is a quick test that part of a row equals the row above. It says no for columns.
func (v view) repeats(line int, positions span) bool {
	if line == 0 || v.positionStep > v.lineStep {
		return false
	}
	start, size := line*v.lineStep+positions.from*v.positionStep, positions.length()*v.positionStep
	return bytes.Equal(v.pix[start:][:size], v.pix[start-v.lineStep:][:size])
}

// spread returns all of the first lines, where a side bar has its items, and about as many of the rest.
func spread(lines int) (some []int) {
	step := 1
	for line := 0; line < lines; line += step {
		some = append(some, line)
		if len(some) == borderLines {
			step = (lines-line)/borderLines | 1
		}
	}
	return some
}
