package heif

import (
	"bytes"
	"context"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// Tile is one coded picture.
type Tile struct {
	AV1           bool // or else HEVC
	Configuration []byte
	Data          []byte
	Size          image.Point
	Depth         int // of HEVC samples
	Signal        *Signal

	// For a frame of an AVIF sequence, Data is the whole file.
	Sequence bool
	Frame    int
}

// Codec decodes tiles, each to RGBA.
type Codec func(ctx context.Context, tiles []Tile) ([]*raster.Image, error)

// newTile takes the signal of the whole picture, which may be nil.
func newTile(it *item, signal *Signal) (t Tile, err error) {
	t = Tile{AV1: it.kind == "av01", Size: it.size(), Signal: signal}
	if t.Data, err = it.content(); err != nil {
		return t, err
	}
	if t.Signal == nil {
		t.Signal = it.signal()
	}
	switch it.kind {
	case "av01":
		t.Configuration = it.properties.find("av1C")
	case "hvc1":
		t.Configuration = it.properties.find("hvcC")
		s, err := parseConfiguration(t.Configuration)
		if err != nil {
			return t, err
		}
		if t.Size, t.Depth = s.size, s.depth; t.Signal == nil {
			t.Signal = &s.signal
		}
		if raster.Bytes(s.coded, 4) > raster.MaxMemory {
			return t, raster.ErrTooLarge
		}
	case "":
		return t, errors.New("an image is missing from its list")
	default:
		return t, raster.Unsupported("an image that is neither HEVC, AV1 nor a grid of them")
	}
	return t, nil
}

func (it *item) colour(kinds ...string) []byte {
	for _, p := range it.properties {
		if p.name == "colr" && len(p.body) >= 11 && slices.Contains(kinds, string(p.body[:4])) {
			return p.body[4:]
		}
	}
	return nil
}

func (it *item) signal() *Signal {
	b := it.colour("nclx")
	if b == nil {
		return nil
	}
	return &Signal{b[1], b[3], b[5], b[6]>>7 == 1}
}

// File wraps the tile in a file of its own, which states this size.
func (t Tile) File(size image.Point) []byte {
	if t.Sequence {
		return t.Data
	}
	brand, kind, configuration := "heic", "hvc1", "hvcC"
	if t.AV1 {
		brand, kind, configuration = "avif", "av01", "av1C"
	}
	version := u32(0)
	properties := [][]byte{pack(configuration, t.Configuration), pack("ispe", version, u32(size.X), u32(size.Y))}
	if s := t.Signal; s != nil {
		nclx := []byte{0, s.Primaries, 0, s.Transfer, 0, s.Matrix, 0}
		if s.FullRange {
			nclx[6] = 0x80
		}
		properties = append(properties, pack("colr", []byte("nclx"), nclx))
	}
	one := []byte{0, 1} // the item's id, and each count
	head := func(dataOffset int) []byte {
		return slices.Concat(
			pack("ftyp", []byte(brand), version, []byte("mif1"+brand+"miaf")),
			pack("meta", version,
				pack("hdlr", version, u32(0), []byte("pict"), make([]byte, 13)),
				pack("pitm", version, one),
				pack("iloc", version, []byte{0x44, 0}, one, one, []byte{0, 0}, one, u32(dataOffset), u32(len(t.Data))),
				pack("iinf", version, one, pack("infe", u32(2<<24), one, []byte("\x00\x00"+kind+"\x00"))),
				pack("iprp", pack("ipco", properties...),
					pack("ipma", version, u32(1), one, []byte{byte(len(properties))}, []byte{0x81, 2, 3}[:len(properties)]))))
	}
	return bytes.Join([][]byte{head(len(head(0)) + 8), pack("mdat", t.Data)}, nil)
}
