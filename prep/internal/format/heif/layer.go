package heif

import (
	"context"
	"errors"
	"image"

	"viewimage/prep/internal/raster"
)

// layer is the colours or the alpha of a picture: tiles in a grid.
type layer struct {
	size   image.Point
	tiles  []Tile
	across int
	codec  Codec

	loaded []*raster.Image // one row of tiles
	top    int             // of them
}

func newLayer(it *item, codec Codec) (*layer, error) {
	l, parts := &layer{size: it.size(), across: 1, codec: codec}, []*item{it}
	if it.kind == "grid" {
		content, err := it.content()
		if err != nil {
			return nil, err
		}
		f := fields{data: content}
		side := wideIf(f.integer(2)&1 != 0)
		down := f.integer(1) + 1
		l.across, l.size, parts = f.integer(1)+1, image.Pt(f.integer(side), f.integer(side)), it.refers["dimg"]
		if len(parts) != l.across*down {
			return nil, errors.New("its grid lacks tiles")
		}
	}
	var coded int64
	for _, part := range parts {
		t, err := newTile(part, it.signal())
		if err != nil {
			return nil, err
		}
		if l.tiles, coded = append(l.tiles, t), coded+int64(len(t.Data)); coded > raster.MaxMemory {
			return nil, raster.ErrTooLarge
		}
		if t.Size != l.tiles[0].Size || t.Size.X*l.across < l.size.X || t.Size.Y*(len(parts)/l.across) < l.size.Y {
			return nil, errors.New("its tiles do not cover it")
		}
	}
	return l, nil
}

// held is the bytes of one row of tiles.
func (l *layer) held() int64 { return raster.Bytes(l.tiles[0].Size, 4*l.across) }

// row writes the pixels of row y from left on to dst, as RGBA.
func (l *layer) row(ctx context.Context, dst []byte, left, y int) (err error) {
	size := l.tiles[0].Size
	first, last := left/size.X, (left+len(dst)/4-1)/size.X
	if top := y - y%size.Y; l.loaded == nil || top != l.top {
		l.top, l.loaded = top, nil
		if l.loaded, err = l.codec(ctx, l.tiles[y/size.Y*l.across:][first:last+1]); err != nil {
			return err
		}
	}
	skip := left % size.X
	for _, m := range l.loaded {
		if m.Model != raster.RGBA || m.Size().X < size.X || m.Size().Y < size.Y {
			return errors.New("a tile is smaller than its header says")
		}
		dst, skip = dst[copy(dst, m.Planes[0].Row(y - l.top)[4*skip:4*size.X]):], 0
	}
	return ctx.Err()
}
