package align

import "slices"

const (
	wordSpace     = 10 // pixels; things that lie closer side by side are one piece of text
	controlHeight = 4 * surroundings
)

// misfits marks the lines of a run, counted from its start, in which some cell has no like partner.
func (p profiles) misfits(r run) []bool {
	bad := make([]bool, r.length())
	for i := range bad {
		if p.before.ink[r.from+i]+p.after.ink[r.from+i+r.offset] == 0 {
			continue
		}
		line, partner := r.from+i, r.from+i+r.offset
		a, b := p.before.line(line), p.after.line(partner)
		for c := range a {
			ink := int(a[c].ink + b[c].ink)
			if ink <= 4*faintInk || 4*agreement(&a[c], &b[c], p.strictness()) >= ink {
				continue
			}
			if p.noise == Exact || p.misfitsAround(r, line, c) {
				bad[i] = true
				break
			}
		}
	}
	return bad
}

// misfitsAround reports whether a cell fits badly together with those above and below it. Under noise the fringe
// of any edge may fit badly alone.
func (p profiles) misfitsAround(r run, line, index int) bool {
	agreed, ink := 0, 0
	for near := max(line-creep, r.from); near < min(line+creep+1, r.to); near++ {
		agreed += p.nearAgreement(near, near+r.offset, index)
		ink += int(p.before.line(near)[index].ink + p.after.line(near + r.offset)[index].ink)
	}
	return 4*agreed < ink
}

// calm reports whether a line is about as plain as the plainest of its neighbours.
func calm(busy, least int) bool { return busy <= least+least/4+faintInk }

// toGutters moves the ends of stretches, which include their surroundings, to the nearest calm lines outside of
// what they mark. A band so cut holds whole cards, and little else.
func toGutters(spans []span, busy []int) (bands []span) {
	const reach = 2 * surroundings
	for _, s := range spans {
		if s.from > 0 {
			s.from += surroundings
			least := slices.Min(busy[max(s.from-reach, 0):s.from])
			for s.from--; !calm(busy[s.from], least); {
				s.from--
			}
		}
		if s.to < len(busy) {
			s.to -= surroundings
			least := slices.Min(busy[s.to:min(s.to+reach, len(busy))])
			for s.to++; !calm(busy[s.to-1], least); {
				s.to++
			}
		}
		for len(bands) > 0 && s.from < bands[len(bands)-1].to {
			last := bands[len(bands)-1]
			s = span{min(s.from, last.from), max(s.to, last.to)}
			bands = bands[:len(bands)-1]
		}
		bands = append(bands, s)
	}
	return bands
}

// splitsThing reports whether a sideways path jumps in the middle of a piece of text or, in a low band, of a box.
// When a word or a button gets longer, a person sees it change, and not a part that was added and one that moved.
func (p profiles) splitsThing(runs path) bool {
	var last run
	for _, this := range runs {
		outside := (p.before.gutterAt(last.to) || p.before.gutterAt(this.from)) &&
			(p.after.gutterAt(last.after().to) || p.after.gutterAt(this.after().from))
		if this.offset != last.offset && !outside {
			return true
		}
		last = this
	}
	return false
}

// gutterAt reports whether more than a space between words is blank at a line, or just beside it.
func (p *profile) gutterAt(line int) bool {
	low := p.width*cellWidth <= controlHeight
	least := slices.Min(p.busy[max(line-controlHeight, 0):min(line+controlHeight, p.lines())])
	blank := 0
	for i := line - wordSpace - creep; i < line+wordSpace+creep && blank < wordSpace; i++ {
		blank++
		if i < 0 || i >= p.lines() {
			continue
		}
		// A quarter of a letter's stroke is more than the ripples of compression or a shadow hold.
		if p.ink[i] > jumpCost/16 || low && !calm(p.busy[i]/2, least) {
			blank = 0
		}
	}
	return blank == wordSpace
}

// farMargin returns how many of the last lines of a run are the page's margin, on the side that ends with it. A
// margin does not move with a row of cards: the next card takes its place. It is half a cell at most.
func (p profiles) farMargin(r run) (lines int) {
	ink := p.before.ink[r.from:r.to]
	if r.offset > 0 {
		ink = p.after.ink[r.after().from:r.after().to]
	}
	for lines < min(cellWidth/2, len(ink)-1) && ink[len(ink)-1-lines] == 0 {
		lines++
	}
	return lines
}
