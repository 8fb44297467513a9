package png

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/inflate"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// picture is a header and its compressed pixels.
type picture struct {
	header
	data [][]byte // the pieces of one zlib stream (10.2)
}

// batch is some filtered rows of one pass.
type batch struct {
	pass
	top    int    // counted within the pass
	rows   []byte // each starts with its filter type
	buffer []byte // that rows lie in
}

const (
	batchBytes = 256 << 10 // small enough to stay in the cache between the two cores
	maxBatches = 6
)

// inflate inflates on one core, while visit gets each filtered row on another.
// The rows have kernel.Slack.
func (p *picture) inflate(ctx context.Context, visit func(pass pass, y int, row []byte)) error {
	stream, err := p.deflated()
	if err != nil {
		return err
	}
	batches := make([]*batch, min(maxBatches, 1+raster.Bytes(p.size, p.rowBytes(1))/batchBytes))
	for i := range batches {
		batches[i] = &batch{buffer: make([]byte, max(batchBytes, 1+p.rowBytes(p.size.X))+inflate.Overhead)}
	}
	passes, y := p.passes(), 0
	fill := func(b *batch) (last bool, err error) {
		b.pass, b.top = passes[0], y
		stride := 1 + p.rowBytes(b.size.X)
		count := min(max(batchBytes/stride, 1), b.size.Y-y)
		y += count
		if y == b.size.Y {
			passes, y = passes[1:], 0
		}
		b.rows, err = stream.Next(ctx, b.buffer, count*stride)
		return len(passes) == 0, err
	}
	sum := kernel.Adler32(nil)
	drain := func(b *batch) error {
		sum = kernel.JoinAdler32(sum, kernel.Adler32(b.rows), len(b.rows))
		stride := 1 + p.rowBytes(b.size.X)
		for i := range len(b.rows) / stride {
			row := b.rows[i*stride:][:stride]
			if row[0] > paethFilter {
				return fault.Damaged.Errorf("a row has an unknown filter")
			}
			visit(b.pass, b.top+i, row)
		}
		return ctx.Err()
	}
	err = raster.Relay(batches, fill, drain)
	if err != nil || p.apple {
		return err
	}
	return checkSum(ctx, stream, batches[0].buffer, sum)
}

// deflated returns the pixel data after its zlib header (RFC 1950, 2.2).
func (p *picture) deflated() (*inflate.Stream, error) {
	stream := inflate.New(p.data...)
	if p.apple {
		return stream, nil
	}
	head, err := stream.Bytes(2)
	if err != nil {
		return nil, err
	}
	isDeflate := head[0]&15 == 8
	needsDictionary := head[1]&0x20 != 0
	checked := binary.BigEndian.Uint16(head)%31 == 0
	if !isDeflate || needsDictionary || !checked {
		return nil, fault.Damaged.Errorf("its pixel data is not a zlib stream")
	}
	return stream, nil
}

// checkSum compares the Adler-32 that ends the stream with sum, that of all rows. It forgives a batch of data past the
// last row, as viewers do.
func checkSum(ctx context.Context, stream *inflate.Stream, buffer []byte, sum uint32) error {
	surplus, err := stream.Next(ctx, buffer, batchBytes)
	if !errors.Is(err, io.EOF) {
		return cmp.Or(err, fault.Damaged.Errorf("it has more pixel data than its size allows"))
	}
	sum = kernel.JoinAdler32(sum, kernel.Adler32(surplus), len(surplus))
	stated, err := stream.Bytes(4)
	if err == nil && binary.BigEndian.Uint32(stated) != sum {
		return fault.Damaged.Errorf("the checksum of its pixels is wrong")
	}
	return err
}
