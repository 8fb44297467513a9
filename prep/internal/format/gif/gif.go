// Package gif reads GIF files as browsers do. Section numbers are those of the GIF89a specification.
package gif

import (
	"encoding/binary"
	"image"
	"io"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
)

// The first byte of each kind of block, and the second byte of the one extension that changes the picture.
const (
	extension       = 0x21
	imageDescriptor = 0x2c // 20
	trailer         = 0x3b // 27
	graphicControl  = 0xf9 // 23
)

// Lengths in bytes.
const (
	headerLength     = 13 // the signature (17) and the logical screen descriptor (18)
	descriptorLength = 10
	controlLength    = 8
)

// Open reads the structure of a GIF.
func Open(data []byte) (*document.Document, error) {
	frames, canvas, err := parse(data)
	if err != nil {
		return nil, err
	}
	steps := make([]anim.Frame, len(frames))
	for i, f := range frames {
		steps[i] = anim.Frame{
			Bounds: f.bounds, Replace: f.opaque(), Disposal: f.disposal, Delay: anim.PlayedDelay(f.delay),
			Decode: f.decode,
		}
	}
	file, err := anim.File(document.Page{Size: canvas}, steps)
	if err == nil && len(frames) == 1 {
		file.Page = document.Single(frames[0].still(canvas)).Page // it needs no canvas
	}
	return file, err
}

// parse lists the frames. The canvas grows to hold any frame that exceeds the logical screen, as it does in viewers.
func parse(data []byte) (frames []*frame, canvas image.Point, err error) {
	if len(data) < headerLength {
		return nil, canvas, io.ErrUnexpectedEOF
	}
	paletteEnd := headerLength + paletteLength(data[10])
	if len(data) < paletteEnd {
		return nil, canvas, io.ErrUnexpectedEOF
	}
	screen := point(data[6:])
	canvas = screen
	blank := frame{palette: data[headerLength:paletteEnd], transparent: noIndex, screenWidth: screen.X}
	next := blank
	for rest := data[paletteEnd:]; len(rest) > 0 && rest[0] != trailer; {
		if rest[0] == 0 { // some writers end a block twice
			rest = rest[1:]
			continue
		}
		if rest[0] != extension && rest[0] != imageDescriptor {
			if len(frames) > 0 {
				break // viewers stop at junk after a frame
			}
			return nil, canvas, fault.Damaged.Errorf("it has an unknown block")
		}
		length := blockLength(rest)
		if length > len(rest) {
			return nil, canvas, io.ErrUnexpectedEOF
		}
		switch block := rest[:length]; {
		case block[0] == imageDescriptor:
			f := next
			f.readImage(block)
			frames = append(frames, &f)
			canvas = image.Pt(max(canvas.X, f.bounds.Max.X), max(canvas.Y, f.bounds.Max.Y))
			next = blank
		case block[1] == graphicControl && length == controlLength:
			next = blank
			next.readControl(block)
		}
		rest = rest[length:]
	}
	return frames, canvas, nil
}

// blockLength measures an extension or an image, with its sub-blocks (15). The result is past the end of data if the
// block is cut short.
func blockLength(data []byte) int {
	length := 2 // the introducer and the label
	if data[0] == imageDescriptor {
		length = descriptorLength + 1 // with the LZW code size
		if length <= len(data) {
			length += paletteLength(data[9])
		}
	}
	// Each sub-block starts with its length, and an empty one is the last.
	for length < len(data) && data[length] != 0 {
		length += 1 + int(data[length])
	}
	return length + 1
}

// readControl reads a graphic control extension (23), which applies to the image after it.
func (f *frame) readControl(block []byte) {
	flags := block[3] // 3 bits reserved, 3 of disposal, 1 for user input, and 1 for transparency
	switch flags >> 2 & 7 {
	case 2: // "restore to background color", which browsers take to be transparent
		f.disposal = anim.Clear
	case 3:
		f.disposal = anim.Restore
	}
	f.delay = time.Duration(binary.LittleEndian.Uint16(block[4:])) * 10 * time.Millisecond
	if flags&1 != 0 {
		f.transparent = int(block[6])
	}
}

// readImage reads an image descriptor (20) and its local palette (21), and finds its pixel data (22).
func (f *frame) readImage(block []byte) {
	corner, size, flags := point(block[1:]), point(block[5:]), block[9]
	f.bounds = image.Rectangle{Min: corner, Max: corner.Add(size)}
	f.interlaced = flags&0x40 != 0
	paletteEnd := descriptorLength + paletteLength(flags)
	if paletteEnd > descriptorLength {
		f.palette = block[descriptorLength:paletteEnd]
	}
	f.codeSize = int(block[paletteEnd])
	f.subBlocks = block[paletteEnd+1:]
}

// paletteLength is in bytes. The top bit of a descriptor's flags says that a palette follows, and the lowest three
// are one less than the bits of an index into it.
func paletteLength(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

func point(b []byte) image.Point {
	return image.Pt(int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:])))
}
