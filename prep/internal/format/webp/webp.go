// Package webp reads the WebP container (RFC 9649), and has x/image decode the
// pictures inside it.
package webp

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/anim"
	"viewimage/prep/internal/format/exif"
	"viewimage/prep/internal/raster"
)

type chunk struct {
	name string
	body []byte
}

// Open reads the structure of a WebP file.
func Open(data []byte) (*document.Document, error) {
	if len(data) < 20 {
		return nil, raster.ErrCutShort
	}
	end := min(int64(binary.LittleEndian.Uint32(data[4:]))+8, int64(len(data)))
	chunks, err := split(data[12:max(end, 12)])
	if err != nil {
		return nil, err
	}
	var source document.Page
	var frames []anim.Frame
	for _, c := range chunks {
		switch c.name {
		case "VP8X":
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
	source.Size, source.Photo, source.Memory, source.Stripped = p.size, p.lossy(), raster.Bytes(p.size, 8), p.file
	source.Decode = func(ctx context.Context, _ raster.Want, sink raster.Sink) error {
		m, err := p.decode(ctx)
		if err != nil {
			return err
		}
		return raster.Emit(ctx, m, sink)
	}
	return document.Single(&source), nil
}

// split cuts data into chunks. Only a chunk of pixels has to be whole.
func split(data []byte) ([]chunk, error) {
	var chunks []chunk
	for len(data) >= 8 {
		name, n := string(data[:4]), int64(binary.LittleEndian.Uint32(data[4:]))
		if data = data[8:]; n > int64(len(data)) {
			if slices.Contains([]string{"VP8 ", "VP8L", "ALPH", "ANMF"}, name) {
				return nil, raster.ErrCutShort
			}
			break
		}
		chunks = append(chunks, chunk{name, data[:n]})
		data = data[min(n+n&1, int64(len(data))):]
	}
	return chunks, nil
}

func newFrame(body []byte) (anim.Frame, error) {
	if len(body) < 16 {
		return anim.Frame{}, errors.New("a frame has no header")
	}
	chunks, err := split(body[16:])
	if err != nil {
		return anim.Frame{}, err
	}
	p, err := newPicture(chunks)
	if err != nil {
		return anim.Frame{}, err
	}
	corner := point24(body).Mul(2)
	return anim.Frame{
		Bounds:   image.Rectangle{Min: corner, Max: corner.Add(p.size)},
		Replace:  body[15]&2 != 0,
		Disposal: anim.Disposal(body[15] & 1),
		Decode:   p.decode,
	}, nil
}

func point24(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}
