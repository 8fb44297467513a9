// Package anim composites the frames of GIF, APNG and WebP animations. All three draw each frame on a part of one
// canvas, which starts out transparent, and then dispose of that part before the next frame.
package anim

import (
	"context"
	"image"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Disposal says what happens to a frame's area before the next frame.
type Disposal uint8

// The disposals, numbered as in APNG.
const (
	Keep    Disposal = iota // it stays as drawn
	Clear                   // it becomes transparent
	Restore                 // it goes back to what it was before the frame
)

// Frame is one step of an animation.
type Frame struct {
	Bounds   image.Rectangle
	Replace  bool // it overwrites its area, because the file says so or because it cannot have transparent pixels
	Disposal Disposal
	Delay    time.Duration // how long it is shown; see PlayedDelay

	// Decode returns a picture of the size of Bounds.
	Decode func(ctx context.Context) (image.Image, error)
}

// PlayedDelay is how long browsers show a frame that states this delay. They slow the shortest ones down, because
// many files state 0 and expect that.
func PlayedDelay(stated time.Duration) time.Duration {
	if stated <= 10*time.Millisecond {
		return 100 * time.Millisecond
	}
	return stated
}

// File makes a page of each frame. The pages share the header in base.
func File(base document.Page, frames []Frame) (*document.Document, error) {
	if len(frames) == 0 {
		return nil, fault.Damaged.Errorf("it has no frame")
	}
	canvas := image.Rectangle{Max: base.Size}
	times := make([]time.Duration, len(frames)+1)
	for i, frame := range frames {
		if frame.Bounds.Empty() || !frame.Bounds.In(canvas) {
			return nil, fault.Damaged.Errorf("a frame lies outside the canvas")
		}
		times[i+1] = times[i] + frame.Delay
	}
	p := &player{bounds: canvas, frames: frames}
	file := &document.Document{Pages: len(frames), Animated: true, Timeline: document.Timed(times)}
	file.Page = func(_ context.Context, index int) (*document.Page, error) {
		page := base
		page.Memory = raster.Bytes(base.Size, 8) // the canvas and one frame
		page.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
			if err := p.seek(ctx, index); err != nil {
				return err
			}
			return raster.Emit(ctx, p.canvas, sink)
		}
		return &page, nil
	}
	if len(frames) > 1 {
		const perFrame = 256 // roughly, for its entry and what its Decode refers to
		// The player holds the canvas, and what lies behind one frame.
		file.WorthKeeping = raster.Bytes(base.Size, 8) + perFrame*int64(len(frames))
	}
	return file, nil
}
