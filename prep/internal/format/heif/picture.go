package heif

import (
	"context"
	"image"
	"math"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// picture is an image with its alpha, if it has any.
type picture struct {
	colours, alpha *layer
	premultiplied  bool
	crop           image.Rectangle
	codec          Codec
}

// newPage makes the page of an image item.
func newPage(it *item, codec Codec) (_ *document.Page, err error) {
	p := picture{codec: codec, premultiplied: it.premultiplied()}
	if p.colours, err = newLayer(it); err != nil {
		return nil, err
	}
	if it.alpha != nil {
		p.alpha, err = newLayer(it.alpha)
	} else {
		err = p.takeAlphaOfTiles(it.parts())
	}
	if err != nil {
		return nil, err
	}
	if p.alpha != nil && p.alpha.size != p.colours.size {
		return nil, errAlphaSize
	}
	page := p.page(it)
	if page.Colour.ICC == nil {
		page.Colour.ICC = it.parts()[0].profile()
	}
	return page, nil
}

var errAlphaSize = fault.Unsupported.Errorf("alpha of another size than the picture")

// takeAlphaOfTiles serves a grid that has no alpha grid, but whose tiles each may have an alpha image.
func (p *picture) takeAlphaOfTiles(tiles []*item) error {
	first := slices.IndexFunc(tiles, func(tile *item) bool { return tile.alpha != nil })
	if first < 0 {
		return nil
	}
	alphas := make([]*item, len(tiles))
	for i, tile := range tiles {
		alphas[i] = tile.alpha
		if tile.alpha != nil && tile.premultiplied() != tiles[first].premultiplied() {
			return fault.Unsupported.Errorf("tiles of which only some are premultiplied")
		}
	}
	p.premultiplied = p.premultiplied || tiles[first].premultiplied()
	p.alpha = &layer{size: p.colours.size, across: p.colours.across}
	if err := p.alpha.addTiles(alphas, nil); err != nil {
		return err
	}
	if p.alpha.tileSize != p.colours.tileSize {
		return errAlphaSize
	}
	return nil
}

// The EXIF orientations that equal the values of two properties.
var (
	rotations = [4]raster.Orientation{1, 8, 3, 6} // irot: quarter turns anticlockwise
	mirrors   = [2]raster.Orientation{4, 2}       // imir: top for bottom, or left for right
)

// page takes the colour space, crop and orientation from an item's properties.
func (p *picture) page(it *item) *document.Page {
	page := &document.Page{Photo: true, Memory: p.colours.memory(), Decode: p.decode, Deep: p.colours.tiles[0].isDeep()}
	if p.alpha != nil {
		page.Memory += raster.Bytes(p.alpha.size, 1)
	}
	page.Colour.ICC = it.profile()
	if signal := p.colours.tiles[0].Signal; signal != nil {
		page.Colour.Primaries, page.Colour.Transfer = signal.Primaries, signal.Transfer
	}
	// These apply in the order that they are listed (ISO/IEC 23008-12, 6.5.1). The orientation in EXIF does not count.
	p.crop = image.Rectangle{Max: p.colours.size}
	for _, property := range it.properties {
		switch f := (fields{data: property.body}); property.name {
		case "irot": // 6.5.10
			page.Orientation = page.Orientation.Then(rotations[f.integer(1)&3])
		case "imir": // 6.5.12
			page.Orientation = page.Orientation.Then(mirrors[f.integer(1)&1])
		case "clap": // 6.5.9
			if aperture := cleanAperture(&f, page.Orientation.Size(p.crop.Size())); !aperture.Empty() {
				p.crop = page.Orientation.Stored(aperture, p.crop.Size()).Add(p.crop.Min)
			}
		}
	}
	page.Size = p.crop.Size()
	return page
}

// cleanAperture reads a crop (ISO/IEC 14496-12, 12.1.4): its size, and how far its centre is from the picture's.
func cleanAperture(f *fields, whole image.Point) image.Rectangle {
	fraction := func() float64 {
		numerator := int32(f.number(4))
		return float64(numerator) / max(float64(f.number(4)), 1)
	}
	width, height := fraction(), fraction()
	left := fraction() + (float64(whole.X)-width)/2
	top := fraction() + (float64(whole.Y)-height)/2
	corner := image.Pt(int(math.Floor(left)), int(math.Floor(top)))
	size := image.Pt(int(math.Round(width)), int(math.Round(height)))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(image.Rectangle{Max: whole})
}

// decode decodes only the tiles that the region needs.
func (p *picture) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	area := want.Region.Add(p.crop.Min)
	grid := raster.Pixels(area.Size())
	grid.Left, grid.Top = float64(want.Region.Min.X), float64(want.Region.Min.Y)
	sink.Start(raster.RGBA, grid)
	var alpha raster.Plane
	if p.alpha != nil {
		var err error
		if alpha, err = p.alpha.opacities(ctx, p.codec, area); err != nil {
			return err
		}
	}
	return p.colours.rows(ctx, p.codec, area, func(y int, row []byte) {
		if p.alpha != nil {
			for x, opacity := range alpha.Row(y) {
				row[4*x+3] = opacity
			}
		}
		if p.premultiplied {
			raster.Unpremultiply(row)
		}
		sink.Row(0, row)
	})
}
