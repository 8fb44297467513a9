// Package moments picks the frames that tell what happens in a recording.
//
// It watches each small block of the picture by itself, so that a spinner in one corner hides nothing in another. A
// burst is a run of changes to a block with no pause in it. Its result is an event, which counts for more if the block
// seldom has bursts: a toast then outranks a clock, and a long scroll is only one burst.
package moments

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	pause      = 250 * time.Millisecond // a block that is still for this long has settled
	maxSamples = 256
	maxEvents  = 256
)

// Finder is fed the frames of a span. Its zero value is ready, and it holds at most about 50 MB.
type Finder struct {
	last      *frame
	appeared  *frame // the first of the frames that look like the last
	reference []byte // each block as it was at its last change, so that a slow fade adds up
	before    []byte // each block as it was before its burst
	blocks    [blockCount]block
	events    []*frame
	samples   []*frame // frames at least gap apart
	gap       time.Duration
	bustle    map[time.Duration]float64 // the sum of the events' weights in each second
}

type frame struct {
	index  int
	at     time.Duration
	pixels []byte

	// These are set if it is an event.
	changes     []change
	weight      float64 // its part of the bustle
	rank        float64
	from, until time.Duration // when its blocks were changing
}

// change is one block's part in an event.
type change struct {
	block  int
	weight float64
}

type block struct {
	bursts       int
	inBurst      bool
	from, until  time.Duration // the burst's first and latest change
	peak         *frame        // where the burst was farthest from its start
	peakDistance int
	latest       *frame // the one at until
}

// Add takes the next frame, as RGB of Size. It does not keep thumbnail.
func (f *Finder) Add(index int, at time.Duration, thumbnail []byte) {
	next := &frame{index: index, at: at}
	if f.last == nil {
		f.bustle = map[time.Duration]float64{}
		f.reference, f.before = bytes.Clone(thumbnail), bytes.Clone(thumbnail)
	} else {
		f.settle(func(b *block) bool { return at-b.until > pause })
	}
	if f.last != nil && bytes.Equal(f.last.pixels, thumbnail) {
		next.pixels = f.last.pixels
	} else {
		next.pixels = bytes.Clone(thumbnail)
		f.watch(next)
		if f.appeared == nil || !alike(f.appeared.pixels, next.pixels) {
			f.appeared = next
		}
	}
	f.last = next
	f.sample(next)
}

// watch starts and extends bursts.
func (f *Finder) watch(next *frame) {
	for i := range f.blocks {
		b := &f.blocks[i]
		if differs(f.reference, next.pixels, i) {
			if !b.inBurst {
				*b = block{bursts: b.bursts + 1, inBurst: true, from: next.at}
				copyBlock(f.before, f.reference, i)
			}
			b.until, b.latest = next.at, next
			copyBlock(f.reference, next.pixels, i)
		}
		if !b.inBurst {
			continue
		}
		if d := distance(f.before, next.pixels, i); d > b.peakDistance {
			b.peak, b.peakDistance = next, d
		}
	}
}

// settle ends the bursts that are over. The event is the frame at which the result appeared, so that its time tells
// when, or the peak if the block went back.
func (f *Finder) settle(isOver func(*block) bool) {
	still := 0
	for i := range f.blocks {
		if b := &f.blocks[i]; !b.inBurst || isOver(b) {
			still++
		}
	}
	// In a film some block is always coming to rest, which means little.
	calm := float64(still) / blockCount
	for i := range f.blocks {
		b := &f.blocks[i]
		if !b.inBurst || !isOver(b) {
			continue
		}
		event, d := f.appeared, distance(f.before, f.last.pixels, i)
		if b.peakDistance > 2*d {
			event, d = b.peak, b.peakDistance
		} else if distance(b.latest.pixels, f.last.pixels, i) <= d/32 {
			event = b.latest // It had settled by then, and that time says when the change came.
		}
		if event.changes == nil {
			event.from = b.from
			f.events = append(f.events, event)
		}
		weight := calm * calm * min(1, float64(d)/fullChange)
		event.changes = append(event.changes, change{i, weight})
		event.weight += weight / float64(b.bursts)
		f.bustle[event.at.Truncate(time.Second)] += weight / float64(b.bursts)
		event.from, event.until = min(event.from, b.from), max(event.until, b.until)
		copyBlock(f.reference, f.last.pixels, i)
		*b = block{bursts: b.bursts}
	}
	if len(f.events) > maxEvents {
		f.rankEvents()
		for _, dropped := range f.events[maxEvents*3/4:] {
			dropped.changes = nil
		}
		f.events = slices.Delete(f.events, maxEvents*3/4, len(f.events))
	}
}

// score is about the number of blocks that an event changed, each divided by how often it changes.
func (f *Finder) score(event *frame) (sum float64) {
	for _, c := range event.changes {
		sum += c.weight / float64(f.blocks[c.block].bursts)
	}
	return sum
}

// rankEvents puts first those that stand out from the seconds around them, as the steps of a slow scroll do not.
func (f *Finder) rankEvents() {
	for _, event := range f.events {
		second := event.at.Truncate(time.Second)
		around := f.bustle[second-time.Second] + f.bustle[second] + f.bustle[second+time.Second]
		event.rank = math.Sqrt(f.score(event)) * event.weight / max(around, leastScore)
	}
	slices.SortStableFunc(f.events, func(a, b *frame) int { return cmp.Compare(b.rank, a.rank) })
}

// sample keeps frames that are evenly spread, however long the span turns out to be.
func (f *Finder) sample(next *frame) {
	keep := func(candidate *frame) {
		n := len(f.samples)
		if n == 0 || f.gap == 0 || candidate.at/f.gap > f.samples[n-1].at/f.gap {
			f.samples = append(f.samples, candidate)
		}
	}
	keep(next)
	for len(f.samples) > maxSamples {
		all := f.samples
		f.samples, f.gap = nil, max(2*f.gap, time.Millisecond)
		for _, candidate := range all {
			keep(candidate)
		}
	}
}
