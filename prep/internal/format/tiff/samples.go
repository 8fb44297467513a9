package tiff

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Sample formats (section 19).
const unsigned, signed, floating, undefined = 1, 2, 3, 4

// readAhead is the spare capacity that a packed row needs, for sampleReader and the kernels to move whole words.
const readAhead = max(9, kernel.Slack)

// checkSamples refuses the kinds of sample that we cannot read.
func (l *layout) checkSamples() error {
	floatDepth := l.depth == 16 || l.depth == 32 || l.depth == 64
	depths := l.values(bitsPerSample)
	for i := range min(depths.count(), l.samples) {
		if depths.at(i) != uint64(l.depth) {
			return fault.Unsupported.Errorf("samples of unequal depths")
		}
	}
	switch {
	case slices.Max(l.channels) >= l.samples:
		return fault.Unsupported.Errorf("colour kind %d with %d samples", l.photometric, l.samples)
	case l.format > undefined, l.format == floating && !floatDepth:
		return fault.Unsupported.Errorf("%d-bit samples of format %d", l.depth, l.format)
	case l.predictor > floatDifferences, l.predictor > noPredictor && !l.wholeBytes():
		return fault.Unsupported.Errorf("predictor %d with %d-bit samples", l.predictor, l.depth)
	}
	return nil
}

// wholeBytes reports whether samples are numbers in the file's byte order. Those of any other depth are a stream of
// bits, highest first.
func (l *layout) wholeBytes() bool { return slices.Contains([]int{8, 16, 24, 32, 64}, l.depth) }

// sampleReader returns a function that gives the bits of sample i of a packed row.
func (l *layout) sampleReader() func(packed []byte, i int) uint64 {
	depth := l.depth
	switch {
	case depth == 1:
		return func(packed []byte, i int) uint64 { return uint64(packed[i>>3] >> (7 - i&7) & 1) }
	case l.wholeBytes() && l.order == binary.LittleEndian:
		size, mask := depth/8, uint64(math.MaxUint64)>>(64-depth)
		return func(packed []byte, i int) uint64 { return binary.LittleEndian.Uint64(packed[i*size:i*size+8]) & mask }
	}
	return func(packed []byte, i int) uint64 {
		// Shift the sample to the top of a word. One of over 57 bits may reach into a ninth byte.
		at, skipped := i*depth/8, i*depth%8
		window := packed[at : at+readAhead]
		word := binary.BigEndian.Uint64(window)<<skipped | uint64(window[8])>>(8-skipped)
		return word >> (64 - depth)
	}
}

// valueOf gives the number that a sample's bits stand for. Integers of over 53 bits are rounded.
func (l *layout) valueOf(bits uint64) float64 {
	switch {
	case l.format == floating && l.depth == 16:
		return raster.HalfFloat(uint16(bits))
	case l.format == floating && l.depth == 32:
		return float64(math.Float32frombits(uint32(bits)))
	case l.format == floating:
		return math.Float64frombits(bits)
	case l.format == signed && l.photometric != palette:
		spare := 64 - l.depth
		return float64(int64(bits<<spare) >> spare) // extends the sign
	}
	return float64(bits)
}

// byteOf scales a sample to 8 bits. Floats are clipped to 0 to 1, and integers span their whole range.
func (l *layout) byteOf(bits uint64, isIndex bool) byte {
	switch {
	case l.format == floating:
		if value := l.valueOf(bits); value > 0 { // and so not NaN
			return byte(min(value, 1)*255 + 0.5)
		}
		return 0
	case isIndex:
		return byte(bits)
	case l.format == signed && l.photometric != lab:
		bits ^= 1 << (l.depth - 1) // flipping the sign bit makes the lowest value 0
	}
	switch {
	case l.depth == 1:
		return -byte(bits)
	case l.depth < 8:
		return byte(bits * 255 / (1<<l.depth - 1))
	}
	return byte(bits >> (l.depth - 8))
}

// readBytes gives rows of the page's channels, scaled to 8 bits.
func (l *layout) readBytes(ctx context.Context, top, bottom int, row func(samples []byte)) error {
	channels := len(l.channels)
	samples := make([]byte, l.size.X*channels)
	sampleAt := l.sampleReader()
	take := func(s span) {
		isIndex := l.photometric == palette && s.channel == 0
		isChroma := l.photometric == lab && l.depth == 16 && l.format != floating && (s.channel == 1 || s.channel == 2)
		for x, i := s.left, s.first; x < s.right; x, i = x+1, i+s.step {
			bits := sampleAt(s.packed, i)
			if isChroma && bits>>8 != math.MaxInt8 { // cut off, it would tint every grey
				bits += 1 << 7
			}
			samples[x*channels+s.channel] = l.byteOf(bits, isIndex)
		}
	}
	// An unsigned number of whole bytes is scaled by taking its highest.
	plainBytes := l.wholeBytes() && l.format != signed && l.format != floating && l.photometric != lab
	size, highest := l.depth/8, 0
	if l.order == binary.LittleEndian {
		highest = size - 1
	}
	asStored := size == 1 && channels == l.interleaved() && slices.IsSorted(l.channels)
	switch {
	case plainBytes && asStored: // most files: the first span brings all channels
		take = func(s span) {
			if s.channel == 0 {
				copy(samples[s.left*channels:], s.packed)
			}
		}
	case plainBytes:
		take = func(s span) {
			dst, src := samples[s.left*channels+s.channel:s.right*channels], s.packed[s.first*size+highest:]
			for to, from := 0, 0; to < len(dst); to, from = to+channels, from+s.step*size {
				dst[to] = src[from]
			}
		}
	}
	return l.readRows(ctx, top, bottom, take, func(int) { row(samples) })
}

// readValues gives rows of the page's channels at their full depth.
func (l *layout) readValues(ctx context.Context, top, bottom int, row func(y int, values []float64)) error {
	channels := len(l.channels)
	values := make([]float64, l.size.X*channels)
	sampleAt := l.sampleReader()
	take := func(s span) {
		for x, i := s.left, s.first; x < s.right; x, i = x+1, i+s.step {
			values[x*channels+s.channel] = l.valueOf(sampleAt(s.packed, i))
		}
	}
	return l.readRows(ctx, top, bottom, take, func(y int) { row(y, values) })
}

// fullSamples is nil unless the samples are grey, palette indices or RGB.
func (l *layout) fullSamples() *document.Samples {
	if l.photometric > palette || l.checkSamples() != nil {
		return nil
	}
	s := &document.Samples{
		Channels: len(l.channels),
		White:    math.Ldexp(1, l.depth) - 1,
		Float:    l.format == floating,
		Float32:  l.format == floating && l.depth <= 32,
		Indexed:  l.photometric == palette,
		Inverted: l.photometric == whiteIsZero,
		Rows:     l.readValues,
	}
	if s.Float {
		s.White = 1
	} else if l.format == signed && !s.Indexed {
		s.Signed = true
		s.White = max(math.Ldexp(1, l.depth-1)-1, 1)
	}
	return s
}
