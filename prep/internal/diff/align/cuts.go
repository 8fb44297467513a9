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
