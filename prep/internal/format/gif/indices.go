package gif

import (
	"bytes"
	"context"
	"io"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/lzw"
)

// pass is the rows start, start+step, and so on.
type pass struct{ start, step int }

var (
	plainPasses      = []pass{{0, 1}}
	interlacedPasses = []pass{{0, 8}, {4, 8}, {2, 4}, {1, 2}} // appendix E
)

var errSurplus = fault.Damaged.Errorf("a frame has more pixels than fit it")

// decompressors spares an animation of many small frames a new table for each.
var decompressors = sync.Pool{New: func() any { return new(lzw.Reader) }}

// rowReader returns the next row of palette indices, which is valid until the next call.
type rowReader func() ([]byte, error)

// readStored decompresses the frame (appendix F). It lends use a reader of the rows, in the order that they are stored.
func (f *frame) readStored(ctx context.Context, use func(rowReader) error) error {
	if len(f.palette) == 0 {
		return fault.Damaged.Errorf("a frame has no palette")
	}
	if f.codeSize < 2 || f.codeSize > 8 {
		return fault.Damaged.Errorf("a frame's code size is invalid")
	}
	stream := decompressors.Get().(*lzw.Reader)
	defer decompressors.Put(stream)
	defer stream.Reset(nil, lzw.GIF, f.codeSize) // lets go of the file
	stream.Reset(&subBlockReader{rest: f.subBlocks}, lzw.GIF, f.codeSize)
	indices := make([]byte, f.bounds.Dx())
	err := use(func() ([]byte, error) {
		if _, err := io.ReadFull(stream, indices); err != nil {
			return nil, fault.Damaged.Errorf("a frame's pixels are corrupt or too few")
		}
		return indices, ctx.Err()
	})
	if err != nil {
		return err
	}
	return f.checkSurplus(stream, indices[len(indices)-1])
}

// readInto fills a plane of the frame's size with its indices.
func (f *frame) readInto(ctx context.Context, plane []byte) error {
	passes := plainPasses
	if f.interlaced {
		passes = interlacedPasses
	}
	return f.readStored(ctx, func(next rowReader) error {
		for _, p := range passes {
			for y := p.start; y < f.bounds.Dy(); y += p.step {
				indices, err := next()
				if err != nil {
					return err
				}
				copy(plane[y*len(indices):], indices)
			}
		}
		return nil
	})
}

// readInOrder is readStored, from top to bottom. Only an interlaced frame has to be held for that.
func (f *frame) readInOrder(ctx context.Context, use func(rowReader) error) error {
	if !f.interlaced {
		return f.readStored(ctx, use)
	}
	size := f.bounds.Size()
	plane := make([]byte, size.X*size.Y)
	if err := f.readInto(ctx, plane); err != nil {
		return err
	}
	return use(func() (indices []byte, err error) {
		indices, plane = plane[:size.X], plane[size.X:]
		return indices, ctx.Err()
	})
}

// checkSurplus reads what follows the frame's last pixel. GIF has no checksum, so a stream of the wrong length is
// the only sign of damage, which shifts all later pixels. A surplus is therefore forgiven only in two shapes that
// damage hardly ever has: whole rows, and padding.
func (f *frame) checkSurplus(stream io.Reader, lastPixel byte) error {
	const (
		longestSurplus = 16 << 20 // bounds the work
		convincingRun  = 8
	)
	surplus, err := io.ReadAll(io.LimitReader(stream, longestSurplus))
	if len(surplus) == 0 {
		return nil // whether or not the end code is there
	}
	if err != nil || len(surplus) == longestSurplus {
		return errSurplus
	}
	// The screen must confirm the width, since a wrong one would shear the picture. A wrong height would misplace
	// interlaced rows.
	width := f.bounds.Dx()
	wholeRows := len(surplus)%width == 0 && width == f.screenWidth && !f.interlaced

	// Padding is one index, from exactly where the frame ends.
	filler := surplus[0]
	uniform := bytes.Count(surplus, []byte{filler}) == len(surplus)
	padding := uniform && filler != lastPixel && (filler == 0 || len(surplus) >= convincingRun)
	if !wholeRows && !padding {
		return errSurplus
	}
	return nil
}

// subBlockReader joins sub-blocks (15), which blockLength has found to be whole.
type subBlockReader struct {
	block, rest []byte
}

func (r *subBlockReader) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if len(r.block) == 0 {
			length := int(r.rest[0])
			if length == 0 {
				return n, io.EOF
			}
			r.block, r.rest = r.rest[1:1+length], r.rest[1+length:]
		}
		copied := copy(p[n:], r.block)
		r.block, n = r.block[copied:], n+copied
	}
	return n, nil
}
