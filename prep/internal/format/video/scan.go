package video

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/moments"
	"viewimage/prep/internal/raster"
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
	var damage []int
	s, keysOnly, err := v.pick(ctx, media, first, last, limit)
	if err == nil {
		damage, err = v.fetchCells(ctx, media, s.frames)
	}
	caveats := v.damageNote(append(damage, s.damage...)).With(caveat.If(keysOnly, caveat.KeyFramesOnly)...)
	return s.frames, caveats, fault.Subject{Format: v.name}.Wrap(err)
}

// selection is the frames for a sheet, and those at which the search for them met damage.
type selection struct{ frames, damage []int }

// pick looks at every frame if it can afford to, or else at every key frame, or else takes key frames at even steps.
func (v *video) pick(
	ctx context.Context, media *convert.Media, first, last, limit int,
) (picked selection, keysOnly bool, err error) {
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
		return selection{frames: keys}, true, nil
	}
	for i := range limit {
		picked.frames = append(picked.frames, keys[i*(len(keys)-1)/max(limit-1, 1)])
	}
	return selection{frames: slices.Compact(picked.frames)}, true, nil
}

func (v *video) scan(ctx context.Context, media *convert.Media, p pass, limit int) (selection, error) {
	p.size, p.scaling = moments.Size, quickScaling
	var finder moments.Finder
	thumbnail := make([]byte, v.model.Channels()*p.size.X*p.size.Y)
	latest := -1
	damage, err := v.run(ctx, media, p, func(frame int, pixels io.Reader) error {
		_, err := io.ReadFull(pixels, thumbnail)
		if err == nil && frame > latest {
			finder.Add(frame, v.times[frame], v.opaque(thumbnail))
			latest = frame
		}
		return err
	})
	if err != nil {
		return selection{}, err
	}
	if latest < 0 {
		return selection{}, whyNoFrame(damage)
	}
	return selection{finder.Pick(limit), damage}, nil
}

// opaque lays pixels that have alpha on grey, in place, so that a change of alpha alone is seen.
func (v *video) opaque(pixels []byte) []byte {
	if v.model != raster.RGBA {
		return pixels
	}
	count := len(pixels) / 4
	for i := range count {
		alpha := int(pixels[4*i+3])
		for c := range 3 {
			pixels[3*i+c] = byte((int(pixels[4*i+c])*alpha + 128*(255-alpha)) / 255)
		}
	}
	return pixels[:3*count]
}
