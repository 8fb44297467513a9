package revision

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"viewimage/prep/internal/align"
)

// line is a row or a column that has cells.
type line struct {
	number   int      // from 1
	contents []uint64 // a hash of each cell; it only guides the matching
}

// axis is the numbers of the rows, or the columns, that correspond in two sheets. They rise on both sides.
type axis [][2]int

// matchLines pairs the lines that are equal, between those the ones that are alike, and the rest in their order.
func matchLines(ctx context.Context, lines [2][]line) (matched axis) {
	pair := func(before, after line) { matched = append(matched, [2]int{before.number, after.number}) }
	key := func(l line) string { return fmt.Sprintf("%x", l.contents) }
	var equal [][2]int
	align.Common(ctx, keysOf(lines[0], key), keysOf(lines[1], key), func(before, after int) {
		equal = append(equal, [2]int{before, after})
	})
	around(lines, equal, pair, func(unequal [2][]line) {
		around(unequal, alike(unequal), pair, func(rest [2][]line) {
			for i := range min(len(rest[0]), len(rest[1])) {
				pair(rest[0][i], rest[1][i])
			}
		})
	})
	return matched
}

// around visits, in order, some pairs of lines and the lines that lie around them.
func around(lines [2][]line, pairs [][2]int, pair func(before, after line), between func([2][]line)) {
	var at [2]int
	for _, p := range pairs {
		between([2][]line{lines[0][at[0]:p[0]], lines[1][at[1]:p[1]]})
		pair(lines[0][p[0]], lines[1][p[1]])
		at = [2]int{p[0] + 1, p[1] + 1}
	}
	between([2][]line{lines[0][at[0]:], lines[1][at[1]:]})
}

// alike pairs lines that share a quarter of their contents, or their heading. Fewer may be shared by chance.
func alike(lines [2][]line) [][2]int {
	if len(lines[0])*len(lines[1]) <= 1 {
		return nil
	}
	type holder struct {
		content     uint64
		side, index int32
	}
	var holders []holder
	var kinds [2][]int // how many different contents each line has
	for side := range lines {
		for i, l := range lines[side] {
			contents := slices.Compact(slices.Sorted(slices.Values(l.contents)))
			kinds[side] = append(kinds[side], len(contents))
			for _, content := range contents {
				holders = append(holders, holder{content, int32(side), int32(i)})
			}
		}
	}
	slices.SortFunc(holders, func(a, b holder) int {
		return cmp.Or(cmp.Compare(a.content, b.content), int(a.side-b.side), int(a.index-b.index))
	})
	shared := map[[2]int]int{}
	for len(holders) > 0 {
		var having [2][]int
		for content := holders[0].content; len(holders) > 0 && holders[0].content == content; holders = holders[1:] {
			having[holders[0].side] = append(having[holders[0].side], int(holders[0].index))
		}
		for i := 0; len(having[0]) == len(having[1]) && i < len(having[0]); i++ { // or it says little of who is who
			shared[[2]int{having[0][i], having[1][i]}]++
		}
	}
	maps.DeleteFunc(shared, func(p [2]int, count int) bool {
		return 4*count < min(kinds[0][p[0]], kinds[1][p[1]]) && lines[0][p[0]].contents[0] != lines[1][p[1]].contents[0]
	})
	return heaviestChain(shared, len(lines[1]))
}

// heaviestChain picks the pairs that rise on both sides and weigh most. Their second halves are below end.
func heaviestChain(weights map[[2]int]int, end int) (pairs [][2]int) {
	type chain struct {
		last   [2]int
		weight int
		rest   *chain
	}
	best := slices.Repeat([]*chain{{}}, end+1) // a Fenwick tree, by where the chains end
	heaviestBelow := func(end int) *chain {
		found := best[0]
		for i := end; i > 0; i -= i & -i {
			if best[i].weight > found.weight {
				found = best[i]
			}
		}
		return found
	}
	inTurn := func(a, b [2]int) int { return cmp.Or(a[0]-b[0], b[1]-a[1]) } // so that no line is taken twice
	for _, p := range slices.SortedFunc(maps.Keys(weights), inTurn) {
		rest := heaviestBelow(p[1])
		longer := &chain{p, rest.weight + weights[p], rest}
		for i := p[1] + 1; i <= end; i += i & -i {
			if longer.weight > best[i].weight {
				best[i] = longer
			}
		}
	}
	for c := heaviestBelow(end); c.rest != nil; c = c.rest {
		pairs = append(pairs, c.last)
	}
	slices.Reverse(pairs)
	return pairs
}

// find gives the place of a line among the pairs, or where it would be.
func (a axis) find(side, number int) (int, bool) {
	return slices.BinarySearchFunc(a, number, func(p [2]int, number int) int { return p[side] - number })
}

// follows reports whether a reference to a line has stayed, or has moved with it. One to a line that is empty or gone
// may move as far as either of its neighbours.
func (a axis) follows(before, after int) bool {
	at, isMatched := a.find(0, before)
	shifts := [2]int{}
	if at > 0 {
		shifts[0] = a[at-1][1] - a[at-1][0]
	}
	if shifts[1] = shifts[0]; at < len(a) {
		shifts[1] = a[at][1] - a[at][0]
	}
	if isMatched {
		shifts[0] = shifts[1]
	}
	return before == after || before+min(shifts[0], shifts[1]) <= after && after <= before+max(shifts[0], shifts[1])
}
