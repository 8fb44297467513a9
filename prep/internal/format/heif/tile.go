package heif

import (
	"context"
	"image"
	"slices"

	"viewimage/env/fault"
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

// isDeep reports whether its samples have more than the 8 bits that a [Codec] gives.
func (t Tile) isDeep() bool {
	const highBitDepth = 0x40 // in the third byte of av1C
	return t.Depth > 8 || t.AV1 && len(t.Configuration) > 2 && t.Configuration[2]&highBitDepth != 0
}

// Codec hands on the RGBA rows of one or more tiles, one tile after another. row may change pix, and does not keep it.
type Codec func(ctx context.Context, tiles []Tile, row func(pix []byte)) error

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
		if s.depth > 16 {
			return t, fault.Damaged.Errorf("its HEVC header states more than 16 bits")
		}
		t.Size, t.Depth = s.size, s.depth
		if t.Signal == nil {
			t.Signal = &s.signal
		}
		if raster.Bytes(s.coded, 4) > raster.MaxMemory {
			return t, errTooLarge
		}
	case "":
		return t, fault.Damaged.Errorf("an image is missing from its list")
	default:
		return t, fault.Unsupported.Errorf("an image that is neither HEVC, AV1 nor a grid of them")
	}
	return t, t.checkCoded()
}

// colour returns the rest of a colr property (ISO/IEC 14496-12, 12.1.5) of one of these kinds, or nil.
func (it *item) colour(kinds ...string) []byte {
	for _, p := range it.properties {
		if p.name == "colr" && len(p.body) >= 11 && slices.Contains(kinds, string(p.body[:4])) {
			return p.body[4:]
		}
	}
	return nil
}

// profile is the item's ICC profile, or nil.
func (it *item) profile() []byte { return it.colour("prof", "rICC") }

// signal reads three numbers of 16 bits, whose high bytes H.273 does not use, and then a bit for the range.
func (it *item) signal() *Signal {
	b := it.colour("nclx")
	if b == nil {
		return nil
	}
	return &Signal{Primaries: b[1], Transfer: b[3], Matrix: b[5], FullRange: b[6]&0x80 != 0}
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
	one := []byte{0, 1}                                 // the item's id, and each count
	indices := []byte{0x80 | 1, 2, 3}[:len(properties)] // the configuration is marked as essential
	associations := pack("ipma", version, u32(1), one, []byte{byte(len(indices))}, indices)
	widths, thisFile := []byte{0x44, 0}, []byte{0, 0} // offsets and lengths have four bytes
	head := func(dataOffset int) []byte {
		return slices.Concat(
			pack("ftyp", []byte(brand), version, []byte("mif1"+brand+"miaf")),
			pack("meta", version,
				pack("hdlr", version, u32(0), []byte("pict"), make([]byte, 13)),
				pack("pitm", version, one),
				pack("iloc", version, widths, one, one, thisFile, one, u32(dataOffset), u32(len(t.Data))),
				pack("iinf", version, one, pack("infe", u32(2<<24), one, []byte("\x00\x00"+kind+"\x00"))),
				pack("iprp", pack("ipco", properties...), associations)))
	}
	// The head states where the data is, and its length does not depend on that.
	const boxHeader = 8
	return slices.Concat(head(len(head(0))+boxHeader), pack("mdat", t.Data))
}

var errTooLarge = fault.TooLarge.Errorf("decoding it would take over %d MiB", raster.MaxMemory>>20)
