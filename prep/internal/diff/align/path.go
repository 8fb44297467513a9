package align

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"viewimage/prep/internal/raster"
)

const (
	// jumpCost is the agreement that a change of offset must earn: that of two or three letters.
	jumpCost = 20_000

	// These bound the work for each line, and so keep the time linear.
	probes      = 24 // lines of each side whose partner is sought everywhere
	probeCells  = 12 // cells of such a line that are compared
	mostOffsets = 16 // offsets from which a path is built
)

// A run is lines of the picture before whose partners all lie offset lines further on.
type run struct {
	span
	offset int
}

func (r run) after() span { return span{r.from + r.offset, r.to + r.offset} }

// A path is runs in the order of both pictures.
type path []run

// offsets returns, in rising order, the offsets that are worth trying: none, that of the far ends, and those at
// which a few telling lines find their best partners.
func (p profiles) offsets() []int {
	votes := map[int]int{}
	for _, offset := range p.probe() {
		votes[offset]++
	}
	for _, offset := range (profiles{p.after, p.before, p.noise}).probe() {
		votes[-offset]++
	}
	offsets := slices.SortedFunc(maps.Keys(votes), func(a, b int) int {
		return cmp.Or(votes[b]-votes[a], abs(a)-abs(b), a-b)
	})
	offsets = append(offsets[:min(len(offsets), mostOffsets)], 0, p.after.lines()-p.before.lines())
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

// probe takes the most telling line from each stretch of the side before, and returns the offsets of their best
// partners. Of equal partners, as in a table, the nearest wins.
func (p profiles) probe() []int {
	var inked []int
	for line, ink := range p.before.ink {
		if ink > 0 {
			inked = append(inked, line)
		}
	}
	stretch := max((len(inked)+probes-1)/probes, binWidth)
	offsets := make([]int, (len(inked)+stretch-1)/stretch)
	raster.Bands(len(inked), stretch, func(from, to int) {
		probe, most := 0, 0
		for _, line := range inked[from:to] {
			if telling := p.telling(line); telling > most {
				probe, most = line, telling
			}
		}
		if most > 0 {
			offsets[from/stretch] = p.bestPartner(probe) - probe
		}
	})
	return offsets
}

// telling is how much a line can say about a shift: nothing if it fits where it is, and little if it is the same
// all along, since one rule is like another.
func (p profiles) telling(line int) int {
	misfit, detail := 2*p.before.ink[line], 0
	if line < p.after.lines() {
		misfit -= p.agreement(line, line)
	}
	for _, i := range p.before.inked[line] {
		detail += variation(p.before.line(line)[i].bins[:])
	}
	return min(misfit, detail+1)
}

// bestPartner looks outwards from a line. A good partner is usually near, and then most others can be given up
// after a cell or two.
func (p profiles) bestPartner(line int) int {
	cells, strictness := p.before.line(line), p.strictness()
	asked := p.worstFitting(line)
	best, leastLoss := line, 0
	for _, i := range asked {
		leastLoss += 2 * int(cells[i].ink)
	}
	for distance := 0; distance <= max(line, p.after.lines()-line) && leastLoss > 0; distance++ {
		for _, partner := range [2]int{line + distance, line - distance} {
			if partner < 0 || partner >= p.after.lines() || p.after.ink[partner] == 0 {
				continue
			}
			others, loss := p.after.line(partner), 0
			for _, i := range asked {
				loss += max(2*int(cells[i].ink)-agreement(&cells[i], &others[i], strictness), 0)
				if loss >= leastLoss {
					break
				}
			}
			if loss < leastLoss {
				best, leastLoss = partner, loss
			}
		}
	}
	return best
}

// worstFitting returns the cells of a line that fit worst where they are, and so say most about its partner.
func (p profiles) worstFitting(line int) []int32 {
	misfit := func(i int32) int {
		c := &p.before.line(line)[i]
		if line >= p.after.lines() {
			return 2 * int(c.ink)
		}
		return 2*int(c.ink) - agreement(c, &p.after.line(line)[i], p.strictness())
	}
	cells := slices.Clone(p.before.inked[line])
	slices.SortStableFunc(cells, func(a, b int32) int { return misfit(b) - misfit(a) })
	return cells[:min(len(cells), probeCells)]
}

// agreements returns, for each line before and each offset, how well the line matches its partner.
func (p profiles) agreements(offsets []int) []int32 {
	table := make([]int32, p.before.lines()*len(offsets))
	raster.Bands(p.before.lines(), linesPerJob, func(top, bottom int) {
		for line := top; line < bottom; line++ {
			for k, offset := range offsets {
				if partner := line + offset; partner >= 0 && partner < p.after.lines() {
					table[line*len(offsets)+k] = int32(min(p.agreement(line, partner), math.MaxInt32))
				}
			}
		}
	})
	return table
}

// cutCost is half the cost of a jump. It is up to twice as high at a busy line, so that a block among others
// like it is cut out at the gutters, and not from the middle of one to the middle of the next.
func (p profiles) cutCost(before, after int) int {
	busy := 0
	if before < p.before.lines() {
		busy += p.before.busy[before]
	}
	if after < p.after.lines() {
		busy += p.after.busy[after]
	}
	return jumpCost/2 + jumpCost/2*busy/(busy+jumpCost/8)
}

// bestPath returns the path with the most agreement, less the cost of its jumps. Lines that disagree cost
// nothing, so what merely changed keeps its partner. What is left over at the far end is free too.
func (p profiles) bestPath(offsets []int) path {
	const unreached = math.MinInt / 2
	type takeoff struct{ score, k int }
	var (
		lines, partners = p.before.lines(), p.after.lines()
		count           = len(offsets)
		agreements      = p.agreements(offsets)
		scores          = slices.Repeat([]int{unreached}, count)
		cameFrom        = make([]uint8, (lines+1)*count)
		removals        = slices.Repeat([]takeoff{{score: unreached}}, partners+1) // the best at each partner
		end, endLine    = takeoff{score: unreached}, 0
	)
	scores[slices.Index(offsets, 0)] = 0
	for line := 0; line <= lines; line++ {
		addition := takeoff{score: unreached} // the best at this line, from a smaller offset
		for k, offset := range offsets {
			partner := line + offset
			if partner < 0 || partner > partners {
				continue
			}
			cost := p.cutCost(line, partner)
			cameFrom[line*count+k] = uint8(k)
			for _, jump := range [2]takeoff{addition, removals[partner]} {
				if jump.score-cost >= scores[k] {
					scores[k] = jump.score - cost
					cameFrom[line*count+k] = uint8(jump.k)
				}
			}
			leave := takeoff{scores[k] - cost, k}
			if leave.score > addition.score {
				addition = leave
			}
			if leave.score > removals[partner].score {
				removals[partner] = leave
			}
			if line < lines && partner < partners {
				scores[k] += int(agreements[line*count+k])
			} else if scores[k] > end.score {
				end, endLine = takeoff{scores[k], k}, line
			}
		}
	}
	runs := trace(cameFrom, offsets, endLine, end.k)
	if last := len(runs) - 1; last > 0 && runs[last].length() < binWidth {
		runs = p.toFarEnd(runs[:last]) // A rule at the very end, which fits any other rule, is no evidence.
	}
	return p.steadied(runs)
}

// trace follows the jumps back from a line and the index of its offset.
func trace(cameFrom []uint8, offsets []int, line, k int) (runs path) {
	for to := line; ; {
		from := int(cameFrom[line*len(offsets)+k])
		if from == k && line > 0 {
			line--
			continue
		}
		if line < to {
			runs = append(runs, run{span{line, to}, offsets[k]})
		}
		if from == k {
			slices.Reverse(runs)
			return runs
		}
		line -= max(offsets[from]-offsets[k], 0)
		to, k = line, from
	}
}

// noPartner stands for the offset of a line that is in no run.
const noPartner = math.MinInt

// byLine returns the offset of each line before.
func (runs path) byLine(lines int) []int {
	offsets := slices.Repeat([]int{noPartner}, lines)
	for _, r := range runs {
		for line := r.from; line < r.to; line++ {
			offsets[line] = r.offset
		}
	}
	return offsets
}

// believable reports whether the displaced runs match better than chance. Among many lines and offsets,
// unrelated pictures always earn a few jumps.
func (p profiles) believable(runs path, cells span) bool {
	const chance = 8 // unrelated lines agree by less than this part of their ink
	agreed, ink := 0, 0
	for _, r := range runs {
		for line := r.from; line < r.to && r.offset != 0; line++ {
			a, b := p.before.line(line), p.after.line(line+r.offset)
			for i := cells.from; i < cells.to; i++ {
				agreed += agreement(&a[i], &b[i], p.strictness())
				ink += int(a[i].ink + b[i].ink)
			}
		}
	}
	return agreed*chance >= ink
}

// foreign reports whether next to nothing matches closely along a path. Even under noise a third of the ink does.
func (p profiles) foreign(runs path) bool {
	const chance = 64
	strict, agreed := profiles{p.before, p.after, Exact}, 0
	for _, r := range runs {
		fit, _ := strict.fit(r)
		agreed += fit
	}
	return agreed*chance < 2*min(sum(p.before.ink), sum(p.after.ink))
}

// still is the path on which nothing is displaced.
func (p profiles) still() path { return path{{span: span{0, min(p.before.lines(), p.after.lines())}}} }

// leaves reports whether any run is displaced by more than slack.
func (runs path) leaves(slack int) bool {
	return slices.ContainsFunc(runs, func(r run) bool { return abs(r.offset) > slack })
}

// upTo returns the part of a path that comes before a line.
func (runs path) upTo(line int) (head path) {
	for _, r := range runs {
		if r.from < line {
			r.to = min(r.to, line)
			head = append(head, r)
		}
	}
	return head
}

// creep is how far, in pixels, noise may put the best offset of a few lines from that of their neighbours.
const creep = 2

// steadied undoes the small jumps that noise causes: each line of text is rounded to whole pixels on its own. A
// small jump is kept only if a long run fits far better for it, as where an offset drifts down a page.
func (p profiles) steadied(runs path) (steady path) {
	if p.noise != Redrawn {
		return runs
	}
	const longRun = 4 * surroundings
	var last run
	for _, this := range runs {
		if abs(this.offset-last.offset) <= creep {
			same := p.clip(run{span{last.to, this.to}, last.offset})
			own, _ := p.fit(this)
			kept, _ := p.fit(same)
			if this.length() < longRun || own < 2*kept {
				this = same
			}
		}
		this.from = max(this.from, last.to, last.after().to-this.offset)
		if this.length() <= 0 {
			continue
		}
		if len(steady) > 0 && this.offset == last.offset {
			this.from = last.from
			steady = steady[:len(steady)-1]
		}
		steady = append(steady, this)
		last = this
	}
	return p.toFarEnd(steady)
}

// toFarEnd lengthens the last run until one side ends.
func (p profiles) toFarEnd(runs path) path {
	if len(runs) == 0 {
		return p.still()
	}
	last := &runs[len(runs)-1]
	last.to = min(p.before.lines(), p.after.lines()-last.offset)
	return runs
}

// clip returns the lines of r that have a partner.
func (p profiles) clip(r run) run {
	r.from = max(r.from, -r.offset)
	r.to = min(r.to, p.before.lines(), p.after.lines()-r.offset)
	return r
}
