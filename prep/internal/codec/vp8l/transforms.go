package vp8l

import (
	"context"
	"image"
)

// The kinds of transform (3.5).
const (
	predictorTransform = iota
	colourTransform
	subtractGreenTransform
	indexingTransform
)

// transform undoes one transform on each row in turn. It may change the row, and the caller may change the result.
type transform func(row []uint32, y int) []uint32

// readTransforms lists them in the order that they were applied, and gives the width of the image that they leave.
func readTransforms(ctx context.Context, r *bitReader, size image.Point) (all []transform, width int, err error) {
	var seen [4]bool
	for r.take(1) == 1 {
		kind := r.take(2)
		if seen[kind] {
			return nil, 0, errCorrupt
		}
		seen[kind] = true
		var undo transform
		switch kind {
		case predictorTransform:
			undo, err = readPredictor(ctx, r, size)
		case colourTransform:
			undo, err = readColourTransform(ctx, r, size)
		case subtractGreenTransform:
			undo = addGreen
		case indexingTransform:
			undo, size.X, err = readPalette(ctx, r, size.X)
		}
		if err != nil {
			return nil, 0, err
		}
		all = append(all, undo)
	}
	return all, size.X, nil
}

// Every other byte of a pixel, which leaves room for a carry.
const redAndBlue, alphaAndGreen = 0x00ff00ff, 0xff00ff00

// add adds each channel, modulo 256.
func add(a, b uint32) uint32 {
	return (a&redAndBlue+b&redAndBlue)&redAndBlue | (a&alphaAndGreen+b&alphaAndGreen)&alphaAndGreen
}

// addGreen adds green to red and blue (3.5.3).
func addGreen(row []uint32, _ int) []uint32 {
	for x, pixel := range row {
		row[x] = pixel&alphaAndGreen | (pixel&redAndBlue+pixel>>8&0xff*0x10001)&redAndBlue
	}
	return row
}

// spans calls visit for each run of a row's blocks that have the same parameters.
func (b *blockImage) spans(y, width int, visit func(parameters uint32, left, right int)) {
	blocks := b.row(y)
	for first, end := 0, 0; first < len(blocks); first = end {
		for end < len(blocks) && blocks[end] == blocks[first] {
			end++
		}
		visit(blocks[first], first<<b.shift, min(end<<b.shift, width))
	}
}

// readColourTransform reads how much of green each block adds to red and blue, and of red to blue (3.5.2).
func readColourTransform(ctx context.Context, r *bitReader, size image.Point) (transform, error) {
	shares, err := readBlockImage(ctx, r, size)
	return func(row []uint32, y int) []uint32 {
		shares.spans(y, len(row), func(shares uint32, left, right int) { addShares(row[left:right], shares) })
		return row
	}, err
}

// addShares takes the shares, which have five bits of fraction, and the channels as signed bytes.
func addShares(pixels []uint32, shares uint32) {
	if shares<<8 == 0 {
		return
	}
	greenToRed, greenToBlue, redToBlue := int32(int8(shares)), int32(int8(shares>>8)), int32(int8(shares>>16))
	for x, pixel := range pixels {
		if pixel == 0 { // as most are, in a drawing
			continue
		}
		green := int32(int8(pixel >> 8))
		red := int8(int32(pixel>>16) + greenToRed*green>>5)
		blue := byte(int32(pixel) + greenToBlue*green>>5 + redToBlue*int32(red)>>5)
		pixels[x] = pixel&alphaAndGreen | uint32(byte(red))<<16 | uint32(blue)
	}
}

// readPalette reads the colours that green is an index of (3.5.4). Small indices are bundled, lowest first, which makes
// the image narrower.
func readPalette(ctx context.Context, r *bitReader, width int) (_ transform, bundledWidth int, err error) {
	steps, err := readImage(ctx, r, image.Pt(r.take(8)+1, 1))
	if err != nil {
		return nil, 0, err
	}
	var palette [256]uint32 // an index past its end is transparent black
	var colour uint32
	for i, step := range steps {
		colour = add(colour, step)
		palette[i] = colour
	}
	shift := 0 // a bundle has 1<<shift indices
	for shift < 3 && len(steps) <= 1<<(4>>shift) {
		shift++
	}
	depth, colours := 8>>shift, make([]uint32, width+7)
	return func(row []uint32, _ int) []uint32 {
		for x, pixel := range row {
			bundle, dst := byte(pixel>>8), colours[x<<shift:][:1<<shift]
			for i := range dst {
				dst[i] = palette[bundle&(1<<depth-1)]
				bundle >>= depth
			}
		}
		return colours[:width]
	}, divideUp(width, shift), nil
}
