package video

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/moments"
)

// What a sheet may cost. Key frames are several times slower to decode than others.
const (
	maxScanPixels = 16e9 // four minutes of 1080p at 30 frames a second
	maxScanFrames = 36_000
	maxKeyPixels  = 1e9
	maxScanTime   = 25 * time.Second // on a slow machine, this leaves a call the time to fall back on key frames
)

// moments is document.Timeline.Moments.
func (v *video) moments(ctx context.Context, from, until time.Duration, limit int) ([]int, caveat.Set, error) {
	timeline := document.Timed(v.times)
	first, _ := timeline.At(ctx, from) // it cannot fail
	last, _ := timeline.At(ctx, until)
	media, err := v.runner.OpenMedia(ctx, v.blob, v.demuxer)
	if err != nil {
		return nil, nil, err
	}
	defer media.Close()
	picked, keysOnly, err := v.pick(ctx, media, first, last, limit)
	if err == nil {
		err = v.fetchCells(ctx, media, picked)
	}
	return picked, caveat.If(keysOnly, caveat.KeyFramesOnly), err
}

// pick looks at every frame if it can afford to, or else at every key frame, or else takes key frames at even steps.
func (v *video) pick(
	ctx context.Context, media *convert.Media, first, last, limit int,
) (picked []int, keysOnly bool, err error) {
	frameCost := float64(v.stream.Width) * float64(v.stream.Height)
	frames := last - first + 1
	if frames <= maxScanFrames && float64(frames)*frameCost <= maxScanPixels {
		limited, cancel := context.WithTimeout(ctx, maxScanTime)
		defer cancel()
		picked, err = v.scan(limited, media, pass{first: first, last: last}, limit)
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return picked, false, err
		}
	}
	keys := []int{first}
	for _, key := range v.keys[v.keyOf(first)+1 : v.keyOf(last)+1] {
		keys = append(keys, key.frame)
	}
	if len(keys) > limit && float64(len(keys))*frameCost <= maxKeyPixels {
		picked, err = v.scan(ctx, media, pass{first: first, last: keys[len(keys)-1], keysOnly: true}, limit)
		return picked, true, err
	}
	if len(keys) <= limit {
		return keys, true, nil
	}
	for i := range limit {
		picked = append(picked, keys[i*(len(keys)-1)/max(limit-1, 1)])
	}
	return slices.Compact(picked), true, nil
}

func (v *video) scan(ctx context.Context, media *convert.Media, p pass, limit int) ([]int, error) {
	p.size, p.scaling = moments.Size, quickScaling
	var finder moments.Finder
	thumbnail := make([]byte, 3*p.size.X*p.size.Y)
	latest := -1
	err := v.run(ctx, media, p, func(frame int, pixels io.Reader) error {
		_, err := io.ReadFull(pixels, thumbnail)
		if err == nil && frame > latest {
			finder.Add(frame, v.times[frame], thumbnail)
			latest = frame
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if latest < 0 {
		return nil, errNoFrames
	}
	return finder.Pick(limit), nil
}
