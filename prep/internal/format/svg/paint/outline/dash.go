package outline

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
)

const (
	finestDash = 0.125 // pixels, for the mean of a pattern's dashes and gaps
	maxDashes  = MaxPoints
)

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// mergeFineDashes drops a pattern that is far finer than a pixel, and returns the share of the line that it covers.
func (s *stroker) mergeFineDashes(scale float64) float64 {
	dashes, period := s.style.Dashes, s.period
	if len(dashes) == 0 || period*scale >= finestDash*float64(len(dashes)) {
		return 1
	}
	s.style.Dashes = nil
	caps, bare := 0.0, 0.0
	if s.style.Cap == "round" || s.style.Cap == "square" {
		caps = s.style.Width
	}
	for i := 1; i < len(dashes); i += 2 {
		bare += max(dashes[i]-caps, 0)
	}
	return 1 - bare/period
}

// phase is a position in a dash pattern.
type phase struct {
	dashes []float64
	period float64
	index  int
	left   float64 // of the dash or gap at index
	steps  int
}

func (p *phase) inked() bool { return p.index%2 == 0 }

func (p *phase) next() {
	p.index = (p.index + 1) % len(p.dashes)
	p.left = p.dashes[p.index]
	p.steps++
}

func (p *phase) skip(distance float64) {
	if distance = math.Mod(distance, p.period); distance < 0 {
		distance += p.period
	}
	for distance > 0 && distance >= p.left {
		distance -= p.left
		p.next()
	}
	p.left -= distance
}

// traceDashes strokes the dashes of the subpath that are in sight.
func (s *stroker) traceDashes(closed bool) {
	at := phase{dashes: s.style.Dashes, period: s.period, left: s.style.Dashes[0], steps: s.dashes}
	at.skip(s.style.DashOffset)
	var opening []piece // the first dash of a closed subpath, which the last may run into
	holdOpening := closed && at.inked() && sides(s.pieces[0].from, s.visible) == 0
	s.dash = s.dash[:0]
	finish := func() {
		if holdOpening {
			opening, holdOpening = append(opening, s.dash...), false
		} else {
			s.traceDash()
		}
		s.dash = s.dash[:0]
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		enter, leave := p.within(s.visible)
		if enter > 0 {
			finish()
			at.skip(enter)
		}
		for done := enter; done < leave && at.steps < maxDashes; {
			step := min(at.left, leave-done)
			if at.inked() {
				s.dash = append(s.dash, p.part(done, done+step))
			}
			done += step
			if at.left -= step; !(at.left > 0) {
				finish()
				at.next()
			}
		}
		if leave < p.length {
			finish()
			at.skip(p.length - leave)
		}
		if s.dashes = at.steps; s.dashes >= maxDashes {
			s.overflowed = true
			return
		}
	}
	s.dash = append(s.dash, opening...)
	s.traceDash()
}

// traceDash gives a dash its caps, as browsers do even where it goes all the way round a closed subpath.
func (s *stroker) traceDash() {
	if len(s.dash) == 1 && s.dash[0].length == 0 {
		s.traceDot(s.dash[0].from)
	} else if len(s.dash) > 0 {
		s.trace(s.dash, false)
	}
}

// within gives the distances along p at which it enters and leaves r.
func (p *piece) within(r geom.Rect) (enter, leave float64) {
	if sides(p.from, r)|sides(p.to, r) == 0 {
		return 0, p.length
	}
	enter, leave = 0, 1
	narrow := func(from, to, low, high float64) {
		if from != to {
			a, b := (low-from)/(to-from), (high-from)/(to-from)
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if from < low || from > high {
			leave = 0
		}
	}
	narrow(p.from.X, p.to.X, r.Min.X, r.Max.X)
	narrow(p.from.Y, p.to.Y, r.Min.Y, r.Max.Y)
	if !(enter < leave) {
		return 0, 0
	}
	return enter * p.length, leave * p.length
}

// part is the stretch of p between two distances along it.
func (p *piece) part(from, to float64) piece {
	a, b := from/p.length, to/p.length
	return piece{
		from: between(p.from, p.to, a), start: unit(between(p.start, p.end, a)),
		to: between(p.from, p.to, b), end: unit(between(p.start, p.end, b)),
		length: to - from, smooth: p.smooth,
	}
}
