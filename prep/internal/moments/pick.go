package moments

import (
	"cmp"
	"slices"
	"time"
)

const (
	leastScore = 0.03 // below this, an event is as common as a clock's tick
	longFade   = time.Second
)

// Pick gives the indexes of at most limit frames, in order. It comes after the last Add.
func (f *Finder) Pick(limit int) []int {
	if f.last == nil || limit < 1 {
		return nil
	}
	f.settle(func(*block) bool { return true })
	f.rankEvents()
	picked := []*frame{f.samples[0]}
	room := limit - 1 // one cell is kept for the end
	// A third of the cells is left to cover the span.
	for _, event := range f.events {
		hasRoom := len(picked) < min(room, 1+limit*2/3)
		if hasRoom && f.score(event) >= leastScore && !repeats(event, picked) {
			picked = append(picked, event)
		}
	}
	picked = append(picked, spread(f.others(picked), room-len(picked))...)
	slices.SortFunc(picked, byIndex)
	// How it ends is worth a cell even if that has been seen before.
	if limit > 1 && !alike(f.last.pixels, picked[len(picked)-1].pixels) {
		picked = append(picked, f.last)
	}
	indexes := make([]int, len(picked))
	for i, p := range picked {
		indexes[i] = p.index
	}
	return indexes
}

// others are the frames, in order, that show something else than the picked ones and the last, and each other.
func (f *Finder) others(picked []*frame) []*frame {
	span := f.last.at - f.samples[0].at
	isPassing := func(candidate *frame) bool {
		return slices.ContainsFunc(picked, func(event *frame) bool {
			isBrief := event.until-event.from < min(longFade, span/4)
			return isBrief && candidate.at >= event.from && candidate.at < event.until
		})
	}
	candidates := slices.Clone(f.samples)
	for _, event := range f.events {
		if f.score(event) >= leastScore {
			candidates = append(candidates, event)
		}
	}
	slices.SortFunc(candidates, byIndex)
	seen := append(slices.Clone(picked), f.last)
	for _, candidate := range candidates {
		if !isPassing(candidate) && !repeats(candidate, seen) {
			seen = append(seen, candidate)
		}
	}
	return seen[len(picked)+1:]
}

// spread takes n frames at even steps.
func spread(frames []*frame, n int) (taken []*frame) {
	if len(frames) <= n {
		return frames
	}
	for i := range n {
		taken = append(taken, frames[(i+1)*(len(frames)+1)/(n+1)-1])
	}
	return taken
}

func repeats(candidate *frame, frames []*frame) bool {
	return slices.ContainsFunc(frames, func(other *frame) bool { return alike(candidate.pixels, other.pixels) })
}

func byIndex(a, b *frame) int { return cmp.Compare(a.index, b.index) }
