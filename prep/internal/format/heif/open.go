package heif

import (
	"context"
	"image"
	"math"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Open reads the structure of a HEIC or AVIF file.
func Open(data []byte, codec Codec) (*document.Document, error) {
	top := split(data)
	if HasBrand(data, "avis") && top.find("moov") != nil {
		return openSequence(data, top, codec)
	}
	if top.find("meta") == nil && top.find("moov") != nil {
		return nil, raster.Unsupported("a sequence with no still image")
	}
	c, err := parseMeta(data, top.find("meta"))
	if err != nil {
		return nil, err
	}
	pictures := c.pictures()
	page := func(_ context.Context, index int) (*document.Page, error) { return c.source(pictures[index], codec) }
	return &document.Document{Pages: len(pictures), Page: page}, nil
}

// openSequence leaves the track to the codec. A still image beside it, if there
// is one, tells the colours and the turn.
func openSequence(data []byte, top boxes, codec Codec) (*document.Document, error) {
	table := split(top.find("moov", "trak", "mdia", "minf", "stbl"))
	sizes, _, _ := versioned(table.find("stsz"))
	description := fields{data: table.find("stsd")}
	sizes.take(4)
	description.take(40)
	frames, size := sizes.integer(4), image.Pt(description.integer(2), description.integer(2))
	if frames == 0 || description.short {
		return nil, raster.ErrCutShort
	}
	still := &item{}
	if c, err := parseMeta(data, top.find("meta")); err == nil {
		still = c.primary
	}
	page := func(_ context.Context, index int) (*document.Page, error) {
		p := picture{colours: &layer{size: size, across: 1, codec: codec, tiles: []Tile{{AV1: true, Data: data, Size: size, Sequence: true, Frame: index}}}}
		return p.source(still), nil
	}
	return &document.Document{Pages: frames, Animated: true, Page: page}, nil
}

// picture is an image with its alpha, if it has any.
type picture struct {
	colours, alpha *layer
	premultiplied  bool
	crop           image.Rectangle
}

func (c *catalogue) source(it *item, codec Codec) (_ *document.Page, err error) {
	p := picture{premultiplied: it.refers["prem"] != nil}
	if p.colours, err = newLayer(it, codec); err != nil {
		return nil, err
	}
	if alpha := c.alphaOf(it); alpha != nil {
		if p.alpha, err = newLayer(alpha, codec); err != nil {
			return nil, err
		}
		if p.alpha.size != p.colours.size {
			return nil, raster.Unsupported("alpha of another size than the picture")
		}
	}
	s := p.source(it)
	if s.Colour.ICC == nil && it.kind == "grid" {
		s.Colour.ICC = it.refers["dimg"][0].colour("prof", "rICC")
	}
	return s, nil
}

func (p *picture) source(it *item) *document.Page {
	p.crop = image.Rectangle{Max: p.colours.size}
	s := &document.Page{Photo: true, Memory: p.colours.held(), Decode: p.decode, Colour: raster.Colour{ICC: it.colour("prof", "rICC")}}
	if signal := p.colours.tiles[0].Signal; signal != nil {
		s.Colour.Primaries, s.Colour.Transfer = signal.Primaries, signal.Transfer
	}
	// The container's turn counts, and not that in EXIF.
	for _, property := range it.properties {
		switch f := (fields{data: property.body}); property.name {
		case "irot":
			s.Orientation = s.Orientation.Then([]raster.Orientation{1, 8, 3, 6}[f.integer(1)&3])
		case "imir":
			s.Orientation = s.Orientation.Then([]raster.Orientation{4, 2}[f.integer(1)&1])
		case "clap":
			if aperture := cleanAperture(&f, s.Orientation.Size(p.crop.Size())); !aperture.Empty() {
				p.crop = s.Orientation.Stored(aperture, p.crop.Size()).Add(p.crop.Min)
			}
		}
	}
	s.Size = p.crop.Size()
	return s
}

// cleanAperture reads a size, and the offset of its centre, as fractions.
func cleanAperture(f *fields, whole image.Point) image.Rectangle {
	var v [4]float64
	for i := range v {
		v[i] = float64(int32(f.number(4))) / max(float64(f.number(4)), 1)
	}
	corner := image.Pt(int(math.Floor(v[2]+(float64(whole.X)-v[0])/2)), int(math.Floor(v[3]+(float64(whole.Y)-v[1])/2)))
	size := image.Pt(int(math.Round(v[0])), int(math.Round(v[1])))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(image.Rectangle{Max: whole})
}

// decode decodes only the tiles that the region needs.
func (p *picture) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	area := want.Region.Add(p.crop.Min)
	grid := raster.Pixels(area.Size())
	grid.Left, grid.Top = float64(want.Region.Min.X), float64(want.Region.Min.Y)
	sink.Start(raster.RGBA, grid)
	colours, row, alphas := *p.colours, make([]byte, 4*area.Dx()), make([]byte, 4*area.Dx())
	var alpha layer
	if p.alpha != nil {
		alpha = *p.alpha
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if err := colours.row(ctx, row, area.Min.X, y); err != nil {
			return err
		}
		if p.alpha != nil {
			if err := alpha.row(ctx, alphas, area.Min.X, y); err != nil {
				return err
			}
			for i := 0; i < len(row); i += 4 {
				row[i+3] = alphas[i+1]
			}
		}
		if p.premultiplied {
			raster.Unpremultiply(row)
		}
		sink.Row(0, row)
	}
	return nil
}
