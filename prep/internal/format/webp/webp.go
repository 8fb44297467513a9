// Package webp reads the WebP container (RFC 9649). The lossy pictures inside it are decoded by x/image, and the
// lossless ones by package vp8l.
package webp

import (
	"encoding/binary"
	"image"
	"io"
	"slices"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/vp8l"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/format/exif"
	"viewimage/prep/internal/raster"
)

// chunk is a RIFF chunk: a name of four letters, a length, and a body that is padded to an even length.
type chunk struct {
	name string
	body []byte
}

// Open reads the structure of a WebP file.
func Open(data []byte) (*document.Document, error) {
	if len(data) < 20 {
		return nil, io.ErrUnexpectedEOF
	}
	// The header is "RIFF", the length of all that follows it, and "WEBP". Bytes past that length are ignored.
	end := min(int64(binary.LittleEndian.Uint32(data[4:]))+8, int64(len(data)))
	chunks, err := split(data[12:max(end, 12)])
	if err != nil {
		return nil, err
	}
	var source document.Page
	var frames []anim.Frame
	for _, c := range chunks {
		switch c.name {
		case "VP8X": // four bytes of flags, and then the canvas's width and height, each less one
			if len(c.body) >= 10 {
				source.Size = point24(c.body[4:]).Add(image.Pt(1, 1))
			}
		case "ICCP":
			source.Colour.ICC = c.body
		case "EXIF":
			source.Orientation = exif.Orientation(c.body)
		case "ANMF":
			frame, err := newFrame(c.body)
			if err != nil {
				return nil, err
			}
			frames = append(frames, frame)
		}
	}
	if len(frames) > 0 {
		return anim.File(source, frames)
	}
	p, err := newPicture(chunks)
	if err != nil {
		return nil, err
	}
	source.Size = p.size
	source.Photo = p.lossy()
	source.Stripped = p.file
	source.Memory, source.Decode = vp8l.Memory(p.size), p.streamLossless
	if p.lossy() {
		source.Memory = raster.Bytes(p.size, 8) // the library's bitmap, and its working copy
		source.Decode = p.emitLossy
	}
	return document.Single(&source), nil
}

// split cuts data into chunks. Only a chunk of pixels has to be whole.
func split(data []byte) ([]chunk, error) {
	var chunks []chunk
	for len(data) >= 8 {
		name, n := string(data[:4]), int64(binary.LittleEndian.Uint32(data[4:]))
		data = data[8:]
		if n > int64(len(data)) {
			if slices.Contains([]string{"VP8 ", "VP8L", "ALPH", "ANMF"}, name) {
				return nil, io.ErrUnexpectedEOF
			}
			break
		}
		chunks = append(chunks, chunk{name, data[:n]})
		data = data[min(n+n&1, int64(len(data))):]
	}
	return chunks, nil
}

// newFrame reads an ANMF chunk. Its header has five numbers of three bytes (half of x, half of y, the width, the
// height and the delay in milliseconds) and a byte of flags. The chunks of a picture follow.
func newFrame(body []byte) (anim.Frame, error) {
	if len(body) < 16 {
		return anim.Frame{}, fault.Damaged.Errorf("a frame has no header")
	}
	chunks, err := split(body[16:])
	if err != nil {
		return anim.Frame{}, err
	}
	p, err := newPicture(chunks)
	if err != nil {
		return anim.Frame{}, err
	}
	const disposeFlag, noBlendFlag = 1, 2
	corner, flags := point24(body).Mul(2), body[15]
	frame := anim.Frame{
		Bounds:  image.Rectangle{Min: corner, Max: corner.Add(p.size)},
		Replace: flags&noBlendFlag != 0 || p.opaque(),
		Delay:   anim.PlayedDelay(time.Duration(uint24(body[12:])) * time.Millisecond),
		Decode:  p.decode,
	}
	if flags&disposeFlag != 0 {
		frame.Disposal = anim.Clear
	}
	return frame, nil
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

func point24(b []byte) image.Point { return image.Pt(uint24(b), uint24(b[3:])) }
