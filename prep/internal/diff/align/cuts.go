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

// withoutTornEdges undoes each short detour that follows only one side of a thing, such as the lower edge of a
// button that grew. A person sees the thing change, and nothing move.
func (p profiles) withoutTornEdges(runs path) (whole path) {
	for i := 0; i < len(runs); i++ {
		last := len(whole) - 1
		detour := last >= 0 && i+1 < len(runs) && whole[last].offset == runs[i+1].offset
		if detour && runs[i].length() < surroundings && p.oneSided(runs[i]) {
			i++
			whole[last].to = runs[i].to
		} else {
			whole = append(whole, runs[i])
		}
	}
	return whole
}

// oneSided reports whether the edges that match in a run mostly go one way. Those of a whole thing cancel out,
// since it has the same ground above and below.
func (p profiles) oneSided(r run) bool {
	steps, ink := make([]int, p.before.width*binsPerCell), 0
	p.eachCell(path{r}, func(line, _, index, agreed int) {
		c := p.before.line(line)[index]
		if agreed > int(c.ink) {
			ink += int(c.ink)
			for bin, edge := range c.bins {
				steps[index*binsPerCell+bin] += int(edge)
			}
		}
	})
	net := 0
	for _, step := range steps {
		net += abs(step)
	}
	return 2*net > ink
}
