package align

// sharpen moves each jump of a path to the nearby line at which the pixels themselves agree best. Under noise the
// edges are spread over several lines, which is too coarse where a block touches its neighbour.
func (runs path) sharpen(before, after view) {
	for i := 1; i < len(runs); i++ {
		upper, lower := &runs[i-1], &runs[i]
		if min(upper.length(), lower.length()) <= creep {
			continue
		}
		best, leastCost, cost := 0, 0, 0
		for by := -creep; by <= creep; by++ {
			if by == -creep || cost < leastCost || cost == leastCost && by <= 0 {
				best, leastCost = by, cost
			}
			if by < creep {
				cost += unlike(before, after, upper.to+by, upper.offset)
				cost -= unlike(before, after, lower.from+by, lower.offset)
			}
		}
		upper.to += best
		lower.from += best
	}
}

// unlike counts the pixels of a line that differ from their partners by more than noise does on a plain ground.
func unlike(before, after view, line, offset int) (count int) {
	const ripple = 3 * 16
	if line < 0 || line >= before.lines || line+offset < 0 || line+offset >= after.lines {
		return before.positions
	}
	for position := range before.positions {
		if abs(before.brightness(line, position)-after.brightness(line+offset, position)) > ripple {
			count++
		}
	}
	return count
}
