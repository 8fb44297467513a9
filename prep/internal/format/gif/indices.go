package gif

import (
	"bytes"
	"compress/lzw"
	"context"
	"errors"
	"io"
)

// pass is the rows start, start+step, and so on.
type pass struct{ start, step int }

var (
	plainPasses      = []pass{{0, 1}}
	interlacedPasses = []pass{{0, 8}, {4, 8}, {2, 4}, {1, 2}} // appendix E
)

var errSurplus = errors.New("a frame has more pixels than fit it")

// readRows decompresses the frame (appendix F), and gives each row of palette indices in the order that it is stored.
func (f *frame) readRows(ctx context.Context, row func(y int, indices []byte)) error {
	if len(f.palette) == 0 {
		return errors.New("a frame has no palette")
	}
	if f.codeSize < 2 || f.codeSize > 8 {
		return errors.New("a frame's code size is invalid")
	}
	passes := plainPasses
	if f.interlaced {
		passes = interlacedPasses
	}
	stream := lzw.NewReader(&subBlockReader{rest: f.subBlocks}, lzw.LSB, f.codeSize)
	indices := make([]byte, f.bounds.Dx())
	for _, p := range passes {
		for y := p.start; y < f.bounds.Dy(); y += p.step {
			if err := ctx.Err(); err != nil {
				return err
			}
			if _, err := io.ReadFull(stream, indices); err != nil {
				return errors.New("a frame's pixels are corrupt or too few")
			}
			row(y, indices)
		}
	}
	return f.checkSurplus(stream, indices[len(indices)-1])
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

// ReadByte is all that the LZW reader calls.
func (r *subBlockReader) ReadByte() (byte, error) {
	if len(r.block) == 0 {
		length := int(r.rest[0])
		if length == 0 {
			return 0, io.EOF
		}
		r.block, r.rest = r.rest[1:1+length], r.rest[1+length:]
	}
	b := r.block[0]
	r.block = r.block[1:]
	return b, nil
}

func (r *subBlockReader) Read(p []byte) (n int, err error) {
	for ; n < len(p); n++ {
		if p[n], err = r.ReadByte(); err != nil {
			break
		}
	}
	return n, err
}
