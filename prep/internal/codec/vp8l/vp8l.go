// Package vp8l decodes lossless WebP row by row, on two cores. Section numbers are those of RFC 9649.
//
// A stream lists transforms (transforms.go, predict.go), and then has the pixels that are left once those are applied.
// The pixels (pixels.go) are literals, copies of earlier ones, or entries of a cache, all in prefix codes (codes.go).
// A transform's parameters are a small image that is coded in the same way. A pixel is a uint32 of ARGB throughout.
package vp8l

import (
	"context"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

const (
	batchPixels = 64 << 10 // small enough to stay in the cache between the two cores
	maxBatches  = 4
)

var errCorrupt = fault.Damaged.Errorf("its compressed data is corrupt")

// Size reads the header (3.4).
func Size(data []byte) (image.Point, error) { return (&bitReader{data: data}).header() }

func (r *bitReader) header() (image.Point, error) {
	const signature = 0x2f
	first, width, height := r.take(8), r.take(14)+1, r.take(14)+1
	r.take(1) // only a hint of whether there is alpha
	if version := r.take(3); first != signature || version != 0 {
		return image.Point{}, r.explain(fault.Damaged.Errorf("its header is invalid"))
	}
	return image.Pt(width, height), r.explain(nil)
}

// Memory is about the most that Decode holds for the pixels of a picture.
func Memory(size image.Point) int64 {
	const blockImages, smallestBlock = 3, 4 * 4
	whole := raster.Bytes(size, 4)
	return min(whole, 4*windowPixels) + min(whole, 4*batchPixels*maxBatches) + whole*blockImages/smallestBlock
}

// Decode gives visit each row as RGBA with straight alpha. Visit must not keep it.
func Decode(ctx context.Context, data []byte, visit func(rgba []byte)) error {
	r := &bitReader{data: data}
	size, err := r.header()
	if err != nil {
		return err
	}
	transforms, width, err := readTransforms(ctx, r, size)
	if err != nil {
		return r.explain(err)
	}
	pixels, err := newPixelReader(ctx, r, image.Pt(width, size.Y), true)
	if err != nil {
		return r.explain(err)
	}
	type batch struct{ rows []uint32 }
	height := min(max(batchPixels/size.X, 1), size.Y)
	batches := make([]*batch, min(maxBatches, (size.Y+height-1)/height))
	for i := range batches {
		batches[i] = &batch{make([]uint32, height*width)}
	}
	rowsLeft := size.Y
	fill := func(b *batch) (last bool, err error) {
		count := min(height, rowsLeft)
		b.rows, rowsLeft = b.rows[:count*width], rowsLeft-count
		return rowsLeft == 0, pixels.read(ctx, b.rows)
	}
	y, rgba := 0, make([]byte, 4*size.X)
	return raster.Relay(batches, fill, func(b *batch) error {
		for row := range slices.Chunk(b.rows, width) {
			for _, undo := range slices.Backward(transforms) {
				row = undo(row, y)
			}
			toRGBA(rgba, row)
			visit(rgba)
			y++
		}
		return ctx.Err()
	})
}

func toRGBA(dst []byte, row []uint32) {
	put := func(dst []byte, argb uint32) { binary.BigEndian.PutUint32(dst, bits.RotateLeft32(argb, 8)) }
	// Four at a time share their checks of bounds.
	for ; len(row) > 4 && len(dst) > 16; dst, row = dst[16:], row[4:] {
		put(dst, row[0])
		put(dst[4:], row[1])
		put(dst[8:], row[2])
		put(dst[12:], row[3])
	}
	for x, argb := range row {
		put(dst[4*x:], argb)
	}
}
