package heif

import (
	"context"
	"image"

	"viewimage/env/fault"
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
		return fault.Damaged.Errorf("its grid lacks tiles")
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
			return errTooLarge
		}
		if l.tileSize == (image.Point{}) {
			l.tileSize = t.Size
		}
		covered := t.Size.X*l.across >= l.size.X && t.Size.Y*(len(parts)/l.across) >= l.size.Y
		if t.Size != l.tileSize || !covered {
			return fault.Damaged.Errorf("its tiles do not cover it")
		}
		l.tiles[i] = &t
	}
	return nil
}

// memory is the bytes of one row of tiles.
func (l *layer) memory() int64 { return raster.Bytes(l.tileSize, 4*l.across) }

// decode hands on the parts of rows that lie in an area, with their places in it. They come tile by tile, and only
// from the tiles that the area crosses.
func (l *layer) decode(ctx context.Context, codec Codec, area image.Rectangle, part func(image.Point, []byte)) error {
	var crossed []Tile
	var places []image.Rectangle
	for i, t := range l.tiles {
		corner := image.Pt(i%l.across*l.tileSize.X, i/l.across*l.tileSize.Y)
		if place := (image.Rectangle{Max: l.tileSize}).Add(corner); t != nil && place.Overlaps(area) {
			crossed, places = append(crossed, *t), append(places, place)
		}
	}
	if len(crossed) == 0 {
		return nil
	}
	rows := 0
	return codec(ctx, crossed, func(pix []byte) {
		place := places[rows/l.tileSize.Y]
		y := place.Min.Y + rows%l.tileSize.Y
		rows++
		if seen := image.Rect(place.Min.X, y, place.Max.X, y+1).Intersect(area); !seen.Empty() {
			part(seen.Min.Sub(area.Min), pix[4*(seen.Min.X-place.Min.X):][:4*seen.Dx()])
		}
	})
}

// rows hands on the whole rows of an area, top first. It holds at most one row of tiles.
func (l *layer) rows(ctx context.Context, codec Codec, area image.Rectangle, row func(y int, pix []byte)) error {
	var band raster.Plane
	return l.decode(ctx, codec, area, func(at image.Point, pix []byte) {
		if len(pix) == 4*area.Dx() {
			row(at.Y, pix)
			return
		}
		if band.Pix == nil {
			band = raster.NewPlane(image.Pt(area.Dx(), min(l.tileSize.Y, area.Dy())), 4)
		}
		whole := band.Row(at.Y % band.Height)
		if end := 4*at.X + copy(whole[4*at.X:], pix); end == len(whole) {
			row(at.Y, whole)
		}
	})
}

// opacities reads an area of an alpha layer.
func (l *layer) opacities(ctx context.Context, codec Codec, area image.Rectangle) (raster.Plane, error) {
	alpha := raster.NewPlane(area.Size(), 1)
	for i := range alpha.Pix {
		alpha.Pix[i] = 255 // where there is no tile
	}
	return alpha, l.decode(ctx, codec, area, func(at image.Point, pix []byte) {
		// Alpha is coded as a grey picture, whose green channel is the closest to its luma.
		row := alpha.Row(at.Y)[at.X:]
		for x := range len(pix) / 4 {
			row[x] = pix[4*x+1]
		}
	})
}
