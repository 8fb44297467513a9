// Package anim composites the frames of GIF, APNG and WebP animations.
package anim

import (
	"context"
	"errors"
	"image"
	"image/draw"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Disposal says what happens to a frame's area before the next frame.
type Disposal uint8

// The disposals, numbered as in APNG.
const (
	Keep Disposal = iota
	Clear
	Restore
)

// Frame is one step of an animation.
type Frame struct {
	Bounds   image.Rectangle
	Replace  bool // overwrite the canvas instead of blending onto it
	Disposal Disposal
	Decode   func(ctx context.Context) (image.Image, error)
}

// File makes a page of each frame. The pages share the header in base.
func File(base document.Page, frames []Frame) (*document.Document, error) {
	if len(frames) == 0 {
		return nil, errors.New("it has no frame")
	}
	for _, frame := range frames {
		if frame.Bounds.Empty() || !frame.Bounds.In(image.Rectangle{Max: base.Size}) {
			return nil, errors.New("a frame lies outside the canvas")
		}
	}
	p := &player{size: base.Size, frames: frames}
	page := func(_ context.Context, index int) (*document.Page, error) {
		source := base
		source.Memory = raster.Bytes(base.Size, 8) // the canvas and one frame
		source.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
			if err := p.seek(ctx, index); err != nil {
				return err
			}
			return raster.Emit(ctx, p.canvas, sink)
		}
		return &source, nil
	}
	return &document.Document{Pages: len(frames), Animated: true, Page: page}, nil
}

// player remembers its place, so that going through all frames is linear.
type player struct {
	size    image.Point
	frames  []Frame
	canvas  *image.NRGBA
	drawn   int
	dispose func()
}

func (p *player) seek(ctx context.Context, index int) error {
	if p.canvas == nil || p.drawn > index+1 {
		p.canvas, p.drawn, p.dispose = image.NewNRGBA(image.Rectangle{Max: p.size}), 0, func() {}
	}
	for ; p.drawn <= index; p.drawn++ {
		frame := p.frames[p.drawn]
		m, err := frame.Decode(ctx)
		if err != nil {
			return err
		}
		p.dispose()
		p.dispose = p.disposer(frame)
		op := draw.Over
		if frame.Replace || p.drawn == 0 {
			op = draw.Src
		}
		draw.Draw(p.canvas, frame.Bounds, m, m.Bounds().Min, op)
	}
	return nil
}

func (p *player) disposer(frame Frame) func() {
	var behind image.Image
	switch frame.Disposal {
	case Clear:
		behind = image.Transparent
	case Restore:
		behind = imaging.Crop(p.canvas, frame.Bounds)
	default:
		return func() {}
	}
	return func() { draw.Draw(p.canvas, frame.Bounds, behind, image.Point{}, draw.Src) }
}
