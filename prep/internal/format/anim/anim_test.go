package anim

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

var testCanvas = image.Rect(0, 0, 6, 5)

// randomFrame calls before each time that it is decoded, and fails if that does.
func randomFrame(r *rand.Rand, before func() error) (Frame, image.Image) {
	frame := Frame{Bounds: testCanvas, Replace: r.IntN(2) == 0, Disposal: Disposal(r.IntN(3))}
	if r.IntN(3) > 0 {
		frame.Bounds = image.Rect(r.IntN(3), r.IntN(3), 3+r.IntN(4), 3+r.IntN(3))
	}
	var palette color.Palette
	for _, alpha := range []byte{0, 100, 255, 255} {
		palette = append(palette, color.NRGBA{byte(r.Int()), byte(r.Int()), byte(r.Int()), alpha})
	}
	indexed := image.NewPaletted(image.Rectangle{Max: frame.Bounds.Size()}, palette)
	for i := range indexed.Pix {
		indexed.Pix[i] = byte(r.IntN(len(palette)))
	}
	picture := []image.Image{indexed, imaging.Clone(indexed)}[r.IntN(2)]
	frame.Decode = func(context.Context) (image.Image, error) { return picture, before() }
	return frame, picture
}

// played draws every frame from the start, with the standard library.
func played(frames []Frame, pictures []image.Image) (all []*image.NRGBA) {
	canvas := image.NewNRGBA(testCanvas)
	for i, frame := range frames {
		before, op := imaging.Clone(canvas), draw.Over
		if frame.Replace {
			op = draw.Src
		}
		draw.Draw(canvas, frame.Bounds, pictures[i], image.Point{}, op)
		all = append(all, imaging.Clone(canvas))
		switch frame.Disposal {
		case Clear:
			draw.Draw(canvas, frame.Bounds, image.Transparent, image.Point{}, draw.Src)
		case Restore:
			canvas = before
		}
	}
	return all
}

func TestSeekingEqualsPlayingEvenAfterFailures(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		unreliable, cancel := false, func() {}
		before := func() error {
			if unreliable && r.IntN(4) == 0 {
				cancel()
			} else if unreliable && r.IntN(3) == 0 {
				return errors.New("failed")
			}
			return nil
		}
		frames, pictures := make([]Frame, 12), make([]image.Image, 12)
		for i := range frames {
			frames[i], pictures[i] = randomFrame(r, before)
		}
		want, p := played(frames, pictures), &player{bounds: testCanvas, frames: frames}
		for range 40 {
			ctx, stop := context.WithCancel(t.Context())
			index := r.IntN(len(frames))
			unreliable, cancel = r.IntN(2) == 0, stop
			err := p.seek(ctx, index)
			stop()
			if err != nil && unreliable {
				continue
			}
			unreliable = false
			fresh := &player{bounds: testCanvas, frames: frames}
			testkit.Must(0, fresh.seek(t.Context(), index))
			if err != nil || testkit.Gap(p.canvas, want[index]) > 1 || !bytes.Equal(p.canvas.Pix, fresh.canvas.Pix) {
				t.Fatalf("seed %d: frame %d is wrong: %v", seed, index, err)
			}
		}
	}
}

func TestSeekingDecodesOnlyWhatShows(t *testing.T) {
	decoded := 0
	frames := make([]Frame, 100)
	for i := range frames {
		frames[i] = Frame{Bounds: testCanvas, Replace: i == 50, Decode: func(context.Context) (image.Image, error) {
			decoded++
			return image.NewNRGBA(testCanvas), nil
		}}
	}
	p := &player{bounds: testCanvas, frames: frames}
	for _, step := range []struct{ index, cost int }{{59, 10}, {59, 0}, {60, 1}, {63, 3}, {51, 2}, {3, 4}, {50, 1}} {
		decoded = 0
		testkit.Must(0, p.seek(t.Context(), step.index))
		if decoded != step.cost {
			t.Errorf("frame %d took %d decodes, want %d", step.index, decoded, step.cost)
		}
	}
}

func TestTimes(t *testing.T) {
	frames := []Frame{{Bounds: testCanvas, Delay: PlayedDelay(0)}, {Bounds: testCanvas, Delay: time.Second}}
	file := testkit.Must(File(document.Page{Size: testCanvas.Max}, frames))
	want := []time.Duration{0, 100 * time.Millisecond, 1100 * time.Millisecond}
	if !slices.Equal(testkit.Times(file), want) || file.WorthKeeping == 0 {
		t.Errorf("the times are %v, and it keeps %d bytes", testkit.Times(file), file.WorthKeeping)
	}
}
