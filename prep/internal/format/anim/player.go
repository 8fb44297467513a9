package anim

import (
	"context"
	"image"

	"viewimage/env/fault"

	"github.com/disintegration/imaging"
)

// player remembers how far it has played, so that going through all frames is linear.
//
// Once dispose has run, the canvas is always one that frame next can be drawn on. Nothing that can fail comes
// between changes to these fields, so that holds after a failed or cancelled seek too.
type player struct {
	bounds image.Rectangle
	frames []Frame

	canvas  *image.NRGBA
	next    int
	showing bool         // the canvas shows frame next-1, which is yet to be disposed of
	behind  *image.NRGBA // what that frame hides, if its disposal is Restore
}

// seek makes the canvas show a frame.
func (p *player) seek(ctx context.Context, index int) error {
	if p.showing && p.next == index+1 {
		return nil
	}
	if start := p.startFor(index); p.canvas == nil || p.next < start || p.next > index {
		p.restart(start)
	}
	for p.next <= index {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.dispose()
		frame := p.frames[p.next]
		// On the way, a frame that will be wiped off again need not be decoded.
		if p.next == index || frame.Disposal == Keep {
			if err := p.show(ctx, frame); err != nil {
				return err
			}
		} else if frame.Disposal == Clear {
			erase(p.canvas, frame.Bounds)
		}
		p.next++
	}
	return nil
}

// startFor finds the last frame, up to index, from which playing on an empty canvas gives the right pictures.
func (p *player) startFor(index int) int {
	for i := index; i > 0; i-- {
		frame, previous := p.frames[i], p.frames[i-1]
		// A frame that is disposed of by Restore brings back what it hid.
		hidesAllForGood := frame.Bounds == p.bounds && frame.Replace && frame.Disposal != Restore
		followsEmptyCanvas := previous.Bounds == p.bounds && previous.Disposal == Clear
		if hidesAllForGood || followsEmptyCanvas {
			return i
		}
	}
	return 0
}

func (p *player) restart(start int) {
	if p.canvas == nil {
		p.canvas = image.NewNRGBA(p.bounds)
	} else {
		clear(p.canvas.Pix)
	}
	p.next, p.showing, p.behind = start, false, nil
}

// show draws a frame. It leaves the canvas alone if it fails.
func (p *player) show(ctx context.Context, frame Frame) error {
	picture, err := frame.Decode(ctx)
	if err != nil {
		return err
	}
	if picture.Bounds().Size() != frame.Bounds.Size() {
		return fault.Damaged.Errorf("a frame is not of the size that it states")
	}
	if frame.Disposal == Restore {
		p.behind = imaging.Crop(p.canvas, frame.Bounds)
	}
	paint(p.canvas, frame.Bounds, picture, frame.Replace)
	p.showing = true
	return nil
}

// dispose disposes of the frame that is showing, if there is one.
func (p *player) dispose() {
	if !p.showing {
		return
	}
	switch frame := p.frames[p.next-1]; frame.Disposal {
	case Clear:
		erase(p.canvas, frame.Bounds)
	case Restore:
		paint(p.canvas, frame.Bounds, p.behind, true)
	}
	p.showing, p.behind = false, nil
}
