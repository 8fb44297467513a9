package video

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"viewimage/env/fault"
)

// index lists a video's frames in the order in which they are shown.
type index struct {
	stamps []int64         // by which ffmpeg knows each frame
	times  []time.Duration // when each comes on screen, and then when the last one ends
	keys   []keyFrame
	// counted says that the container's times do not tell the frames apart. The stamps are then the frames' numbers,
	// and decoding always starts from the first.
	counted bool
}

// keyFrame is where decoding can start.
type keyFrame struct {
	frame int
	seek  time.Duration // on the file's own clock
}

var errNoFrames = fault.Refused.Errorf("ffprobe finds no whole frame in it")

func newIndex(r *report, demuxer string) (*index, error) {
	var numerator, denominator float64
	_, err := fmt.Sscanf(r.stream.TimeBase, "%f/%f", &numerator, &denominator)
	firstKey := slices.IndexFunc(r.packets, func(p packet) bool { return p.isKey })
	if err != nil || numerator <= 0 || denominator <= 0 || firstKey < 0 {
		return nil, errNoFrames
	}
	seconds := func(ticks int64) float64 { return float64(ticks) * numerator / denominator }
	packets, counted := inShownOrder(r.packets[firstKey:], r.stream.Reorders > 0)
	x := &index{counted: counted}
	origin, end := r.format.Start, 0.0
	if counted {
		origin = seconds(packets[0].shown)
	}
	for _, p := range packets {
		// These two demuxers seek by the time of showing, and the others by that of decoding.
		seek := p.shown
		if demuxer != "mov" && demuxer != "matroska" && p.decoded != unknown {
			seek = p.decoded
		}
		if p.isKey && !p.isHidden && !counted {
			x.keys = append(x.keys, keyFrame{len(x.stamps), duration(seconds(seek))})
		}
		if p.isHidden {
			continue
		}
		stamp := p.shown
		if counted {
			stamp = int64(len(x.stamps))
		}
		x.stamps = append(x.stamps, stamp)
		x.times = append(x.times, max(duration(seconds(p.shown)-origin), 0))
		end = seconds(p.shown) + seconds(max(p.duration, 1)) - origin
	}
	if len(x.stamps) == 0 {
		return nil, errNoFrames
	}
	if !r.cutShort { // The last frame stays on screen while the sound goes on.
		end = max(end, r.format.Duration-max(origin, 0))
	}
	x.times[0] = 0
	x.times = append(x.times, max(duration(end), x.times[len(x.times)-1]))
	if len(x.keys) == 0 || x.keys[0].frame > 0 {
		x.keys = slices.Insert(x.keys, 0, keyFrame{})
	}
	return x, nil
}

// duration rounds to microseconds, which is as fine as ffprobe gives a file's start.
func duration(seconds float64) time.Duration {
	const longest = 1e9
	return time.Duration(math.Round(min(max(seconds, -longest), longest)*1e6)) * time.Microsecond
}

// inShownOrder takes packets that start with a key frame. It reuses their memory.
func inShownOrder(packets []packet, reorders bool) (_ []packet, counted bool) {
	for i, p := range packets {
		hasNoTime := p.shown == unknown && (reorders || p.decoded == unknown)
		goesBack := i > 0 && p.decoded != unknown && p.decoded < packets[i-1].decoded
		counted = counted || hasNoTime || goesBack
		if p.shown == unknown {
			packets[i].shown = p.decoded
		}
	}
	if counted { // as with B-frames in AVI, or transport streams that were joined
		clock := int64(0)
		for i, p := range packets {
			packets[i].shown = clock
			if i+1 < len(packets) && p.decoded != unknown && packets[i+1].decoded > p.decoded {
				clock += packets[i+1].decoded - p.decoded
			} else {
				clock += max(p.duration, 1)
			}
		}
		return packets, true
	}
	first := packets[0].shown // Frames that are shown before it need others that the file lacks.
	packets = slices.DeleteFunc(packets, func(p packet) bool { return p.shown < first })
	slices.SortStableFunc(packets, func(a, b packet) int { return cmp.Compare(a.shown, b.shown) })
	return slices.CompactFunc(packets, func(a, b packet) bool { return a.shown == b.shown }), false
}

// keyOf finds, in keys, the one from which a frame is decoded.
func (x *index) keyOf(frame int) int {
	return sort.Search(len(x.keys), func(i int) bool { return x.keys[i].frame > frame }) - 1
}
