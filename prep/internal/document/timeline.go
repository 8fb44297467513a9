package document

import (
	"context"
	"slices"
	"time"

	"viewimage/prep/caveat"
)

// Timeline places the pages of a video or an animation in time.
type Timeline struct {
	Duration time.Duration

	// At finds the frame that is on screen at a time from 0 to Duration.
	At func(ctx context.Context, t time.Duration) (index int, err error)

	// Start is when a frame comes on screen.
	Start func(ctx context.Context, index int) (time.Duration, error)

	// Moments, if set, picks at most limit frames, in order, that cover a span and show where it changes. Without it,
	// the caller renders the frames to find them.
	Moments func(ctx context.Context, from, until time.Duration, limit int) ([]int, caveat.Set, error)
}

// Timed is the timeline of frames whose times are all known. The last entry is the end of the last frame.
func Timed(times []time.Duration) *Timeline {
	starts := times[:len(times)-1]
	return &Timeline{
		Duration: times[len(starts)],
		At: func(_ context.Context, t time.Duration) (int, error) {
			later, _ := slices.BinarySearch(starts, t+1)
			return max(later-1, 0), nil
		},
		Start: func(_ context.Context, index int) (time.Duration, error) { return starts[index], nil },
	}
}
