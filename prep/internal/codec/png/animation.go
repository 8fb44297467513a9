package png

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/anim"
)

// isAnimated tells an APNG, which has an animation control and at least one frame control (4.9).
func isAnimated(chunks []chunk) bool {
	_, hasControl := find(chunks, "acTL")
	_, hasFrame := find(chunks, "fcTL")
	return hasControl && hasFrame
}

// frames reads an APNG. The still image is a frame only if a frame control comes before it.
func frames(h header, chunks []chunk) ([]anim.Frame, error) {
	var all []anim.Frame
	var current *picture
	for _, c := range chunks {
		switch body := c.body(); {
		case c.name() == "fcTL":
			current = &picture{header: h}
			frame, err := current.readFrameControl(body)
			if err != nil {
				return nil, err
			}
			all = append(all, frame)
		case current == nil:
		case c.name() == "IDAT":
			current.data = append(current.data, body)
		case c.name() == "fdAT" && len(body) >= 4:
			current.data = append(current.data, body[4:]) // after a sequence number (11.3.6.3)
		}
	}
	return all, nil
}

// frameDelay reads a fraction of a second, in which a denominator of 0 stands for 100.
func frameDelay(b []byte) time.Duration {
	numerator, denominator := binary.BigEndian.Uint16(b), cmp.Or(binary.BigEndian.Uint16(b[2:]), 100)
	return anim.PlayedDelay(time.Duration(numerator) * time.Second / time.Duration(denominator))
}

// readFrameControl makes p the frame that an fcTL chunk describes. It holds a sequence number, a size, a corner, a
// delay, and how to dispose of the frame and to blend it (11.3.6.2).
func (p *picture) readFrameControl(body []byte) (anim.Frame, error) {
	if len(body) != 26 || body[24] > byte(anim.Restore) {
		return anim.Frame{}, fault.Damaged.Errorf("a frame's header is invalid")
	}
	p.size = point(body[4:])
	corner, disposal, blend := point(body[12:]), body[24], body[25]
	return anim.Frame{
		Bounds:   image.Rectangle{Min: corner, Max: corner.Add(p.size)},
		Disposal: anim.Disposal(disposal),
		Replace:  blend == 0,
		Delay:    frameDelay(body[20:]),
		Decode: func(ctx context.Context) (image.Image, error) {
			m, err := p.whole(ctx)
			return m.NRGBA(), err
		},
	}, nil
}
