package heif

import (
	"context"
	"errors"
	"image"

	"viewimage/prep/internal/raster"
)

// layer is the colours or the alpha of a picture: tiles of one size in a grid, which may overhang its right and
// bottom edges. A picture that is no grid has one tile.
type layer struct {
	size, tileSize image.Point
	across         int
	tiles          []*Tile // row by row; in an alpha layer, nil is an opaque tile
}

func singleLayer(t Tile) *layer {
	return &layer{size: t.Size, tileSize: t.Size, across: 1, tiles: []*Tile{&t}}
}

// newLayer reads a coded image, or a grid of them.
func newLayer(it *item) (*layer, error) {
	l := &layer{size: it.size(), across: 1}
	if it.kind == "grid" {
		if err := l.readGrid(it); err != nil {
			return nil, err
		}
	}
	return l, l.addTiles(it.parts(), it.signal())
}

// readGrid reads an ImageGrid (ISO/IEC 23008-12, 6.6.2.3).
func (l *layer) readGrid(it *item) error {
	content, err := it.content()
	if err != nil {
		return err
	}
	f := fields{data: content}
	f.take(1) // version
	flags := f.integer(1)
	down := f.integer(1) + 1
	l.across = f.integer(1) + 1
	sideBytes := wideIf(flags&1 != 0)
	l.size = image.Pt(f.integer(sideBytes), f.integer(sideBytes))
	if len(it.parts()) != l.across*down {
		return errors.New("its grid lacks tiles")
	}
	return nil
}

// addTiles makes a tile of each part that is not nil. The signal is that of the whole picture, and may be nil.
func (l *layer) addTiles(parts []*item, signal *Signal) error {
	var codedBytes int64 // all tiles may refer to the same bytes, and each gets a copy
	l.tiles = make([]*Tile, len(parts))
	for i, part := range parts {
		if part == nil {
			continue
		}
		t, err := newTile(part, signal)
		if err != nil {
			return err
		}
		codedBytes += int64(len(t.Data))
		if codedBytes > raster.MaxMemory {
			return raster.ErrTooLarge
		}
		if l.tileSize == (image.Point{}) {
			l.tileSize = t.Size
		}
		covered := t.Size.X*l.across >= l.size.X && t.Size.Y*(len(parts)/l.across) >= l.size.Y
		if t.Size != l.tileSize || !covered {
			return errors.New("its tiles do not cover it")
		}
		l.tiles[i] = &t
	}
	return nil
}

// memory is the bytes of one row of tiles.
func (l *layer) memory() int64 { return raster.Bytes(l.tileSize, 4*l.across) }

// layerReader gives rows of the columns from left up to right, and decodes only the tiles that those cross.
type layerReader struct {
	*layer
	codec       Codec
	left, right int

	decoded []*raster.Image // of one row of tiles; nil for an opaque tile
	tileRow int
}

// read writes row y to dst, as RGBA. An opaque tile is white.
func (r *layerReader) read(ctx context.Context, dst []byte, y int) error {
	if tileRow := y / r.tileSize.Y; r.decoded == nil || tileRow != r.tileRow {
		if err := r.load(ctx, tileRow); err != nil {
			return err
		}
	}
	skip := r.left % r.tileSize.X // of the first tile
	for _, m := range r.decoded {
		part := dst[:min(4*(r.tileSize.X-skip), len(dst))]
		if m != nil {
			copy(part, m.Planes[0].Row(y % r.tileSize.Y)[4*skip:])
		} else {
			for i := range part {
				part[i] = 255
			}
		}
		dst, skip = dst[len(part):], 0
	}
	return ctx.Err()
}

func (r *layerReader) load(ctx context.Context, tileRow int) (err error) {
	r.decoded, r.tileRow = nil, tileRow // the last row can be collected meanwhile
	first, last := r.left/r.tileSize.X, (r.right-1)/r.tileSize.X
	crossed := r.tiles[tileRow*r.across:][first : last+1]
	var coded []Tile
	for _, t := range crossed {
		if t != nil {
			coded = append(coded, *t)
		}
	}
	var images []*raster.Image
	if len(coded) > 0 {
		if images, err = r.codec(ctx, coded); err != nil {
			return err
		}
	}
	decoded := make([]*raster.Image, len(crossed))
	for i, t := range crossed {
		if t == nil {
			continue
		}
		m := images[0]
		if m.Model != raster.RGBA || m.Size().X < r.tileSize.X || m.Size().Y < r.tileSize.Y {
			return errors.New("a tile is smaller than its header says")
		}
		decoded[i], images = m, images[1:]
	}
	r.decoded = decoded
	return nil
}
