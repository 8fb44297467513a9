package png

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"time"

	"viewimage/prep/internal/format/anim"
)

// frames reads an APNG (4.9). The still image is a frame only if a frame
// control comes before it.
func frames(h header, chunks []chunk) ([]anim.Frame, error) {
	var all []anim.Frame
	var current *picture
	for _, c := range chunks {
		switch b := c.body(); {
		case c.name() == "fcTL":
			if len(b) != 26 || b[24] > byte(anim.Restore) {
				return nil, errors.New("a frame's header is invalid")
			}
			p, corner := &picture{header: h}, point(b[12:])
			p.size, current = point(b[4:]), p
			all = append(all, anim.Frame{
				Bounds: image.Rectangle{Min: corner, Max: corner.Add(p.size)}, Disposal: anim.Disposal(b[24]), Replace: b[25] == 0,
				Delay: frameDelay(b[20:]),
				Decode: func(ctx context.Context) (image.Image, error) {
					m, err := p.whole(ctx)
					return m.NRGBA(), err
				},
			})
		case current == nil:
		case c.name() == "IDAT":
			current.data = append(current.data, b)
		case c.name() == "fdAT" && len(b) >= 4:
			current.data = append(current.data, b[4:])
		}
	}
	return all, nil
}

// frameDelay reads a fraction of a second, in which a denominator of 0 stands for 100.
func frameDelay(b []byte) time.Duration {
	numerator, denominator := binary.BigEndian.Uint16(b), cmp.Or(binary.BigEndian.Uint16(b[2:]), 100)
	return anim.PlayedDelay(time.Duration(numerator) * time.Second / time.Duration(denominator))
}
