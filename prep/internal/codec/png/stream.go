package png

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"viewimage/prep/internal/codec/inflate"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// picture is a header and its compressed pixels.
type picture struct {
	header
	data [][]byte
}

// pass is the pixels that one pass of interlacing has (8.2).
type pass struct{ corner, step, size image.Point }

var adam7 = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

func (h *header) passes() (passes []pass) {
	if !h.interlaced {
		return []pass{{step: image.Pt(1, 1), size: h.size}}
	}
	for _, a := range adam7 {
		size := image.Pt((h.size.X-a[0]+a[2]-1)/a[2], (h.size.Y-a[1]+a[3]-1)/a[3])
		if size.X > 0 && size.Y > 0 {
			passes = append(passes, pass{image.Pt(a[0], a[1]), image.Pt(a[2], a[3]), size})
		}
	}
	return passes
}

// batch is some filtered rows of one pass.
type batch struct {
	pass
	top          int
	rows, buffer []byte
}

const batchBytes = 256 << 10

// inflate inflates on one core, while visit gets each filtered row on another.
// The rows have kernel.Slack.
func (p *picture) inflate(ctx context.Context, visit func(pass pass, y int, row []byte)) error {
	stream, err := p.deflated()
	if err != nil {
		return err
	}
	batches := make([]*batch, min(6, 1+raster.Bytes(p.size, p.rowBytes(1))/batchBytes))
	for i := range batches {
		batches[i] = &batch{buffer: make([]byte, max(batchBytes, 1+p.rowBytes(p.size.X))+inflate.Overhead)}
	}
	passes, y, sum := p.passes(), 0, uint32(1)
	err = raster.Relay(batches, func(b *batch) (last bool, err error) {
		stride := 1 + p.rowBytes(passes[0].size.X)
		count := min(max(batchBytes/stride, 1), passes[0].size.Y-y)
		b.pass, b.top = passes[0], y
		if y += count; y == b.size.Y {
			passes, y = passes[1:], 0
		}
		b.rows, err = stream.Next(ctx, b.buffer, count*stride)
		return len(passes) == 0, err
	}, func(b *batch) error {
		sum = kernel.JoinAdler32(sum, kernel.Adler32(b.rows), len(b.rows))
		stride := 1 + p.rowBytes(b.size.X)
		for i := range len(b.rows) / stride {
			if b.rows[i*stride] > paethFilter {
				return errors.New("a row has an unknown filter")
			}
			visit(b.pass, b.top+i, b.rows[i*stride:][:stride])
		}
		return ctx.Err()
	})
	if err != nil || p.apple {
		return err
	}
	return checkSum(ctx, stream, batches[0].buffer, sum)
}

// deflated returns the pixel data after its zlib header (RFC 1950).
func (p *picture) deflated() (*inflate.Stream, error) {
	stream := inflate.New(p.data...)
	if p.apple {
		return stream, nil
	}
	head, err := stream.Bytes(2)
	if err == nil && (head[0]&15 != 8 || head[1]&0x20 != 0 || binary.BigEndian.Uint16(head)%31 != 0) {
		return nil, errors.New("its pixel data is not a zlib stream")
	}
	return stream, err
}

// checkSum forgives a batch of data past the last row, as viewers do.
func checkSum(ctx context.Context, stream *inflate.Stream, buffer []byte, sum uint32) error {
	surplus, err := stream.Next(ctx, buffer, batchBytes)
	if !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("it has more pixel data than its size allows"))
	}
	stated, err := stream.Bytes(4)
	if err == nil && binary.BigEndian.Uint32(stated) != kernel.JoinAdler32(sum, kernel.Adler32(surplus), len(surplus)) {
		return errors.New("the checksum of its pixels is wrong")
	}
	return err
}
