package align

import "slices"

// A strip is a part of every line, which goes another way than the rest does: a side bar, or a column of cards.
type strip struct {
	cells span
	path  path
}

// findStrip returns the neighbouring cells that gain most by leaving the main path, either to stand still, as a
// side bar does, or to go the way of what the main path leaves unexplained.
func (p profiles) findStrip(main path) (best strip, ok bool) {
	if p.before.width < 2 {
		return strip{}, false
	}
	rest := p.unexplained(main)
	if min(sum(rest.before.ink), sum(rest.after.ink)) < jumpCost/2 {
		return strip{}, false
	}
	offsets := rest.offsets()
	ways := []path{rest.bestPath(offsets)}
	if main.leaves(0) {
		ways = append(ways, p.still())
	}
	for _, r := range main {
		offsets = append(offsets, r.offset)
	}
	slices.Sort(offsets)
	offsets = slices.Compact(offsets)

	onMain := p.agreementByCell(main)
	mostGain := 2 * jumpCost // a strip has two sides
	for _, way := range ways {
		// The cells that have most to gain are aligned whole, so that what already fitted in them has a say.
		explained := rest.agreementByCell(way)
		most := slices.Max(explained)
		if most == 0 {
			continue
		}
		gainers := func(_, index int) bool { return explained[index] > most/2 }
		part := profiles{p.before.only(gainers), p.after, p.noise}
		other := part.bestPath(offsets)
		gains := p.gains(rest, onMain, other)
		cells := bestStretch(gains)
		gain := sum(gains[cells.from:cells.to])
		if gain > mostGain && cells.length() < len(gains) && p.believable(other, cells) {
			best, mostGain = strip{cells, other}, gain
		}
	}
	return best, best.path != nil
}

// gains returns how much better each column of cells does on the other path. Only what was unexplained on both
// sides can be gained: a column that repeats itself fits either path, and belongs with the main one.
func (p profiles) gains(rest profiles, onMain []int, other path) []int {
	gains, anew := p.agreementByCell(other), rest.agreementByCell(other)
	for i := range gains {
		gains[i] = min(gains[i]-onMain[i], anew[i])
		if gains[i] == 0 && onMain[i] > 0 {
			gains[i] = -1
		}
	}
	return gains
}

// fitsBetter reports whether whole lines agree more on one path than on another, where both give them a partner.
// In a viewport full of like rows, standing still wins at first only because it pushes no row off the edge.
func (p profiles) fitsBetter(one, another path) bool {
	a, b := one.byLine(p.before.lines()), another.byLine(p.before.lines())
	lead := 0
	for line := range a {
		if a[line] != b[line] && a[line] != noPartner && b[line] != noPartner {
			lead += p.agreement(line, line+a[line]) - p.agreement(line, line+b[line])
		}
	}
	return lead > 2*jumpCost
}

// unexplained returns the cells that agree badly with their partners, or have none.
func (p profiles) unexplained(runs path) profiles {
	width := p.before.width
	fitsBefore, fitsAfter := make([]bool, p.before.lines()*width), make([]bool, p.after.lines()*width)
	p.eachCell(runs, func(before, after, index, agreed int) {
		fits := agreed > int(p.before.line(before)[index].ink)
		fitsBefore[before*width+index] = fits
		fitsAfter[after*width+index] = fits
	})
	return profiles{
		before: p.before.only(func(line, index int) bool { return !fitsBefore[line*width+index] }),
		after:  p.after.only(func(line, index int) bool { return !fitsAfter[line*width+index] }),
		noise:  p.noise,
	}
}

func (p profiles) agreementByCell(runs path) []int {
	totals := make([]int, p.before.width)
	p.eachCell(runs, func(_, _, index, agreed int) { totals[index] += agreed })
	return totals
}

// eachCell visits the inked cells that have a partner.
func (p profiles) eachCell(runs path, visit func(before, after, index, agreed int)) {
	for _, r := range runs {
		for line := r.from; line < r.to; line++ {
			partner := line + r.offset
			for _, i := range p.before.inked[line] {
				visit(line, partner, int(i), p.nearAgreement(line, partner, int(i)))
			}
		}
	}
}

// bestStretch returns the neighbours with the greatest sum, with the zeros on both sides of them.
func bestStretch(values []int) (best span) {
	most, total, from := 0, 0, 0
	for i, value := range values {
		total += value
		if total < 0 {
			total, from = 0, i+1
		} else if total >= most {
			most, best = total, span{from, i + 1}
		}
	}
	return best
}

// apart returns the best paths of the cells outside a strip and of those inside. The path of whole lines is a
// compromise between the two, and may jump some rows late.
func (p profiles) apart(main path, other strip) (outside, inside path) {
	offsets := []int{0}
	for _, r := range slices.Concat(main, other.path) {
		offsets = append(offsets, r.offset)
	}
	slices.Sort(offsets)
	offsets = slices.Compact(offsets)
	pathOf := func(within bool) path {
		keep := func(_, index int) bool { return within == (other.cells.from <= index && index < other.cells.to) }
		return profiles{p.before.only(keep), p.after, p.noise}.bestPath(offsets)
	}
	return pathOf(false), pathOf(true)
}

// stripLines returns the lines of each side that a strip of rows spans: all in which either path parts from the
// main one, and some above, so that each strip can choose the gutter in which it jumps.
func (p profiles) stripLines(main path, other strip) (before, after span) {
	before, after = p.parting(main, other.path)
	outside, inside := p.apart(main, other)
	for _, own := range []path{outside, inside} {
		if b, a := p.parting(main, own); b.length() > 0 {
			before = span{min(before.from, b.from), max(before.to, b.to)}
			after = span{min(after.from, a.from), max(after.to, a.to)}
		}
	}
	if head := main.upTo(before.from); len(head) > 0 {
		last := head[len(head)-1]
		last.to = max(last.to-surroundings, last.from+min(binWidth, last.length()))
		before.from, after.from = last.to, last.after().to
	}
	return before, after
}

// parting returns the lines of each side between where two paths first part and where they last meet. Only
// those are cut into strips, which leaves a header or a footer whole. Offsets that creep count as the same.
func (p profiles) parting(main, other path) (before, after span) {
	lines, slack := p.before.lines(), creep*p.noise.slack()
	a, b := main.byLine(lines), other.byLine(lines)
	together := func(line int) bool {
		return a[line] != noPartner && b[line] != noPartner && abs(a[line]-b[line]) <= slack
	}
	before, after = span{0, lines}, span{0, p.after.lines()}
	for before.from < lines && (together(before.from) || a[before.from] == b[before.from]) {
		if a[before.from] != noPartner {
			after.from = before.from + a[before.from] + 1
		}
		before.from++
	}
	for before.to > before.from && together(before.to-1) {
		before.to--
		after.to = before.to + a[before.to]
	}
	return before, after
}

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}
