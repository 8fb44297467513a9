package tiff

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

const reducedResolution, mask = 1, 4 // subfile types

// Open reads the structure of a TIFF file. Thumbnails and masks are no pages.
func Open(data []byte) (*document.Document, error) {
	all, err := directories(data)
	if err != nil {
		return nil, err
	}
	pages := slices.DeleteFunc(slices.Clone(all), func(d directory) bool { return d.value(subfileType, 0)&(reducedResolution|mask) != 0 })
	onlyPreview := len(pages) == 0 // as in a camera's raw file
	if onlyPreview {
		pages = all[:1]
	}
	var stride uint64
	pagesMissing := all[0].broken
	if s, ok := pages[0].stack(); ok && len(all) == 1 {
		pages, stride, pagesMissing = slices.Repeat(pages, s.pages), s.stride, s.pages < s.stated
	}
	page := func(_ context.Context, index int) (*document.Page, error) {
		d := pages[index]
		l, err := newLayout(d)
		if err != nil {
			return nil, err
		}
		l.skipped = uint64(index) * stride
		s := &document.Page{
			Size: l.size, Orientation: raster.Orientation(d.value(orientation, 1)), Memory: l.held(), Decode: l.decode,
			Photo: l.compression == jpegCompression, Deep: l.depth > 8,
			Caveats: raster.Caveats{Preview: onlyPreview, Floats: l.format == floating, PagesMissing: pagesMissing, Squashed: d.squashed()},
		}
		if l.inksWithAlpha() {
			s.Caveats.ProfileIgnored = d.values(iccProfile).count() > 0
		} else if l.photometric != lab {
			s.Colour.ICC = d.values(iccProfile).bytes
		}
		return s, nil
	}
	return &document.Document{Pages: len(pages), Page: page}, nil
}

// layout says where an image's samples are. A strip counts as a wide tile.
type layout struct {
	directory
	size, tile      image.Point
	across, down    int
	offsets, counts values
	skipped         uint64 // bytes of a stack's earlier pictures, to add to offsets
	tiled           bool

	samples, planes, depth           int
	compression, photometric, format int
}

func newLayout(d directory) (*layout, error) {
	for _, tag := range []uint16{bitsPerSample, stripOffsets, stripByteCounts, colorMap, tileOffsets, tileByteCounts, extraSamples, sampleFormat, jpegTables} {
		if _, err := d.lookUp(tag); err != nil {
			return nil, raster.ErrCutShort
		}
	}
	l := &layout{
		directory: d, size: image.Pt(d.value(imageWidth, 0), d.value(imageLength, 0)),
		offsets: d.values(stripOffsets), counts: d.values(stripByteCounts),
		samples: d.value(samplesPerPixel, 1), planes: 1, depth: d.value(bitsPerSample, 1),
		compression: d.value(compression, uncompressed), photometric: d.value(photometric, whiteIsZero), format: d.value(sampleFormat, unsigned),
	}
	l.tile = image.Pt(l.size.X, min(d.value(rowsPerStrip, l.size.Y), l.size.Y))
	if l.tiled = d.value(tileWidth, 0) > 0; l.tiled {
		l.tile = image.Pt(d.value(tileWidth, 0), d.value(tileLength, 0))
	}
	if d.values(tileOffsets).count() > 0 {
		l.offsets, l.counts = d.values(tileOffsets), d.values(tileByteCounts)
	}
	if d.value(planarConfig, 1) == 2 {
		l.planes = l.samples
	}
	if l.tile.X < 1 || l.tile.Y < 1 || l.samples < 1 || l.samples > 64 || l.depth < 1 || l.depth > 64 {
		return nil, errors.New("its header is invalid")
	}
	l.across, l.down = (l.size.X+l.tile.X-1)/l.tile.X, (l.size.Y+l.tile.Y-1)/l.tile.Y
	return l, nil
}

// rowBytes is the length of a tile's row, in one plane.
func (l *layout) rowBytes() int { return (l.tile.X*(l.samples/l.planes)*l.depth + 7) / 8 }

// held counts the decompressors that are open at once, and the row buffers.
func (l *layout) held() int64 {
	each := 128<<10 + 3*int64(l.rowBytes()+l.tile.X*l.samples)
	if l.compression == jpegCompression || l.compression == zstdCompression {
		each += min(raster.Bytes(l.tile, 3*l.samples*(l.depth+7)/8), raster.MaxMemory)
	}
	return raster.Bytes(image.Pt(l.across, l.planes), int(min(each, raster.MaxMemory+1)))
}

func (l *layout) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	model, convert, err := l.converter()
	if err != nil {
		return err
	}
	if l.offsets.count() < l.across*l.down*l.planes {
		return errors.New("it lacks strips or tiles")
	}
	readers := make([]io.Reader, l.across*l.planes)
	packed, samples := make([]byte, l.rowBytes(), l.rowBytes()+8), make([]byte, l.across*l.tile.X*l.samples)
	first := want.Region.Min.Y / l.tile.Y * l.tile.Y // tiles above the region are not needed
	sink.Start(model, raster.Grid{Size: image.Pt(l.size.X, want.Region.Max.Y-first), Top: float64(first), StepX: 1, StepY: 1})
	for y := first; y < want.Region.Max.Y; y++ {
		for i := range readers {
			plane, column := i/l.across, i%l.across
			if y%l.tile.Y == 0 {
				if readers[i], err = l.openTile(ctx, (plane*l.down+y/l.tile.Y)*l.across+column, y); err != nil {
					return err
				}
			}
			if _, err := io.ReadFull(readers[i], packed); err != nil {
				return err
			}
			l.unpack(samples[column*l.tile.X*l.samples+plane:], packed)
		}
		sink.Row(0, convert(samples[:l.size.X*l.samples]))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
