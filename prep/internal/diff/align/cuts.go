package align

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
// since it has the same background above and below.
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

// settleGaps slides each gap to where it leaves the fewest pixels unexplained. Edges say nothing of what lies between
// them, so the best path may put a gap in the calm beside a banner, and pair some of the banner with empty ground.
func settleGaps(runs path, before, after view) {
	for i := 1; i < len(runs); i++ {
		upper, lower := &runs[i-1], &runs[i]
		reach := abs(lower.offset-upper.offset) + surroundings
		inUpper := func(by int) misfit { return misfitOf(before, after, upper.to+by, upper.offset) }
		inLower := func(by int) misfit { return misfitOf(before, after, lower.from+by, lower.offset) }
		rise, riseGain := bestSlide(min(reach, upper.length()-1), func(i int) (was, is misfit) {
			return inUpper(-1 - i), inLower(-1 - i)
		})
		by, gain := bestSlide(min(reach, lower.length()-1), func(i int) (was, is misfit) {
			return inLower(i), inUpper(i)
		})
		if riseGain > gain {
			by, gain = -rise, riseGain
		}
		if gain > before.positions/2 {
			upper.to, lower.from = upper.to+by, lower.from+by
		}
	}
}

// bestSlide is how many lines a gap should pass, given how each fits in the run that it leaves and the one it joins.
func bestSlide(reach int, passed func(i int) (was, is misfit)) (lines, most int) {
	gain := 0
	for i := range reach {
		was, is := passed(i)
		if is.strong > 2*was.strong { // words count for more than the stripes of a table
			break
		}
		if gain += was.clear - 2*is.clear; gain > most { // twice, so that noise alone moves nothing
			lines, most = i+1, gain
		}
	}
	return lines, most
}

// A misfit counts the pixels of a line that differ from those of its partner.
type misfit struct{ clear, strong int }

func misfitOf(before, after view, line, offset int) (m misfit) {
	const clearly, strongly = 8, 64 // levels: more than ripples but less than a pale banner has, and as much as words
	for position := range before.positions {
		a, b := before.at(line, position), after.at(line+offset, position)
		apart := max(abs(int(a[0])-int(b[0])), abs(int(a[1])-int(b[1])), abs(int(a[2])-int(b[2])))
		if apart > clearly {
			m.clear++
		}
		if apart > strongly {
			m.strong++
		}
	}
	return m
}
