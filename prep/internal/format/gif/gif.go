// Package gif splits a GIF into frames, which the standard library decodes one
// at a time. Section numbers are those of the GIF89a specification.
package gif

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	stdgif "image/gif"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/raster"
)

const (
	extension      = 0x21
	descriptor     = 0x2c
	trailer        = 0x3b
	graphicControl = 0xf9
	screenEnd      = 13
)

// Open reads the structure of a GIF.
func Open(data []byte) (*document.Document, error) {
	if len(data) < screenEnd || len(data) < screenEnd+paletteBytes(data[10]) {
		return nil, raster.ErrCutShort
	}
	head, rest := data[:screenEnd+paletteBytes(data[10])], data[screenEnd+paletteBytes(data[10]):]
	canvas := image.Rectangle{Max: point(data[6:])}
	var frames []anim.Frame
	var control []byte
	for len(rest) > 0 && rest[0] != trailer {
		if rest[0] != extension && rest[0] != descriptor {
			if rest[0] != 0 && len(frames) > 0 {
				break // viewers stop at junk after a frame
			}
			if rest[0] != 0 {
				return nil, errors.New("it has an unknown block")
			}
			rest = rest[1:]
			continue
		}
		n := blockLength(rest)
		if n > len(rest) {
			return nil, raster.ErrCutShort
		}
		switch block := rest[:n]; {
		case block[0] == descriptor:
			frame := newFrame(head, control, block)
			frames, control = append(frames, frame), nil
			canvas.Max = image.Pt(max(canvas.Max.X, frame.Bounds.Max.X), max(canvas.Max.Y, frame.Bounds.Max.Y))
		case block[1] == graphicControl && n == 8:
			control = block
		}
		rest = rest[n:]
	}
	return anim.File(document.Page{Size: canvas.Max}, frames)
}

// blockLength measures an extension or an image, with its sub-blocks (15). The
// result is past the end of data if the block is cut short.
func blockLength(data []byte) int {
	n := 2
	if data[0] == descriptor {
		if n = 11; n <= len(data) {
			n += paletteBytes(data[9])
		}
	}
	for n < len(data) && data[n] != 0 {
		n += 1 + int(data[n])
	}
	return n + 1
}

func newFrame(head, control, block []byte) anim.Frame {
	corner := point(block[1:])
	frame := anim.Frame{Bounds: image.Rectangle{Min: corner, Max: corner.Add(point(block[5:]))}}
	if control != nil {
		switch control[3] >> 2 & 7 { // 23.c.iv
		case 2:
			frame.Disposal = anim.Clear
		case 3:
			frame.Disposal = anim.Restore
		}
	}
	frame.Decode = func(ctx context.Context) (image.Image, error) {
		alone := slices.Concat(head, control, block, []byte{trailer})
		copy(alone[6:], "\xff\xff\xff\xff") // viewers let a frame exceed the screen
		return stdgif.Decode(raster.Reader(ctx, alone))
	}
	return frame
}

func paletteBytes(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

func point(b []byte) image.Point {
	return image.Pt(int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:])))
}
