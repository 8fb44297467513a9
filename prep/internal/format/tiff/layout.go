package tiff

import (
	"context"
	"image"
	"io"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

// layout says where a page's samples are. A strip (section 3) counts as a tile (section 15) of the full width.
type layout struct {
	entry
	size, tile      image.Point
	across, down    int // tiles
	tiled           bool
	offsets, counts values // of each tile's bytes

	samples int  // to a pixel in the file
	planar  bool // each of them has tiles of its own; otherwise a pixel's samples lie together
	depth   int  // bits to a sample

	channels                []int // the samples that the page shows
	hasAlpha, premultiplied bool  // of the last channel

	compression, predictor, photometric, format int
}

// essentialTags are those whose values may lie elsewhere in the file, and without which the picture would be wrong.
var essentialTags = []uint16{
	bitsPerSample, stripOffsets, stripByteCounts, colorMap, tileOffsets, tileByteCounts, extraSamples, sampleFormat,
	jpegTables,
}

func newLayout(e entry) (*layout, error) {
	for _, tag := range essentialTags {
		if _, err := e.lookUp(tag); err != nil {
			return nil, io.ErrUnexpectedEOF
		}
	}
	b := e.bands()
	l := &layout{
		entry:         e,
		size:          image.Pt(e.value(imageWidth, 0), e.value(imageLength, 0)),
		tiled:         e.value(tileWidth, 0) > 0,
		offsets:       e.values(stripOffsets),
		counts:        e.values(stripByteCounts),
		samples:       e.value(samplesPerPixel, 1),
		planar:        e.value(planarConfig, 1) == 2,
		depth:         e.value(bitsPerSample, 1),
		channels:      b.channels(e.band),
		hasAlpha:      b.alpha != noAlpha,
		premultiplied: b.premultiplied,
		compression:   e.value(compression, uncompressed),
		predictor:     noPredictor,
		photometric:   b.photometric,
		format:        e.value(sampleFormat, unsigned),
	}
	if b.asColours() {
		l.photometric = rgb
	}
	// As in libtiff, the other compressions ignore the tag.
	if slices.Contains([]int{lzwCompression, deflate, oldDeflate, zstdCompression}, l.compression) {
		l.predictor = e.value(predictor, noPredictor)
	}
	l.tile = image.Pt(l.size.X, min(e.value(rowsPerStrip, l.size.Y), l.size.Y))
	if l.tiled {
		l.tile = image.Pt(e.value(tileWidth, 0), e.value(tileLength, 0))
	}
	if e.values(tileOffsets).count() > 0 {
		l.offsets, l.counts = e.values(tileOffsets), e.values(tileByteCounts)
	}
	if min(l.tile.X, l.tile.Y, l.samples, l.depth) < 1 || l.samples > maxSamples || l.depth > 64 {
		return nil, fault.Damaged.Errorf("its header is invalid")
	}
	l.across = (l.size.X + l.tile.X - 1) / l.tile.X
	l.down = (l.size.Y + l.tile.Y - 1) / l.tile.Y
	return l, nil
}

// interleaved is the number of samples that a pixel has in one tile.
func (l *layout) interleaved() int {
	if l.planar {
		return 1
	}
	return l.samples
}

// planes lists the sets of tiles that the page needs.
func (l *layout) planes() []int {
	if l.planar {
		return l.channels
	}
	return []int{0}
}

// rowBytes is the length of a tile's row. Each row starts on a byte.
func (l *layout) rowBytes() int { return (l.tile.X*l.interleaved()*l.depth + 7) / 8 }

// tileMemory counts an open tile's decompressor, and its share of the row buffers.
func (l *layout) tileMemory() int64 {
	const decompressor, valueBytes = 128 << 10, 8
	each := decompressor + 3*int64(l.rowBytes()) + valueBytes*int64(l.tile.X*len(l.channels))
	if l.compression == jpegCompression || l.compression == zstdCompression { // these decode a whole tile
		each += min(raster.Bytes(l.tile, 3*l.interleaved()*(l.depth+7)/8), raster.MaxMemory)
	}
	return each
}

// bytesAcross adds up the bytes of each of the tiles that are open at once.
func (l *layout) bytesAcross(each int64) int64 {
	return raster.Bytes(image.Pt(l.across, len(l.planes())), int(min(each, raster.MaxMemory+1)))
}

// span is the part of one channel of a page's row that one tile holds.
type span struct {
	packed      []byte // the tile's row, with its predictor undone
	first, step int    // the channel's samples in packed
	channel     int
	left, right int // the page's columns
}

// readRows is the one walk over the tiles. For each row from top up to bottom, it calls take with each span of the
// row, and then done.
func (l *layout) readRows(ctx context.Context, top, bottom int, take func(span), done func(y int)) error {
	if l.offsets.count()/(l.samples/l.interleaved()) < l.across*l.down {
		return fault.Damaged.Errorf("it lacks strips or tiles")
	}
	rowBytes := l.rowBytes()
	// A tile can only be read from its start, but those above are not needed.
	err := l.decompressAhead(ctx, top-top%l.tile.Y, bottom, func(y int, row []byte) {
		if y < top {
			return
		}
		for i := range len(row) / rowBytes {
			l.splitRow(row[i*rowBytes:][:rowBytes], i/l.across, i%l.across, take)
		}
		done(y)
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return fault.Damaged.Wrap(err) // the bytes are in memory, so only they can be at fault
}

// splitRow calls take for each of the page's channels that a tile's row holds. Tiles may overhang the right edge.
func (l *layout) splitRow(packed []byte, plane, column int, take func(span)) {
	left := column * l.tile.X
	s := span{packed: packed, step: l.interleaved(), left: left, right: min(left+l.tile.X, l.size.X)}
	if l.planar {
		s.channel = plane
		take(s)
		return
	}
	for channel, sample := range l.channels {
		s.channel, s.first = channel, sample
		take(s)
	}
}
