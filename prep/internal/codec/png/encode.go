package png

import (
	"encoding/binary"
	"sync"

	"github.com/klauspost/compress/flate"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

// Effort trades time for bytes.
type Effort int

// The efforts.
const (
	Fast Effort = iota
	Small
)

// levels are the deflate levels of the efforts.
var levels = [...]int{Fast: 1, Small: 7}

var packers [len(levels)]sync.Pool

// bandBytes is about how much is deflated in one piece.
const bandBytes = 384 << 10

// band is some rows, filtered and deflated.
type band struct {
	deflated []byte
	sum      uint32 // the Adler-32 of the filtered rows
	size     int    // their bytes
}

// Encode writes m as a PNG file. Bands of rows are deflated on all cores, and
// joined into one stream.
func Encode(m *raster.Image, effort Effort) []byte {
	h := header{size: m.Size(), depth: 8, colourType: rgb}
	if m.Model == raster.Gray {
		h.colourType = gray
	} else if m.Transparent() {
		h.colourType = rgbAlpha
	}
	height := bandBytes/h.rowBytes(h.size.X) + 1
	bands := make([]band, (h.size.Y+height-1)/height)
	raster.Bands(h.size.Y, height, func(top, bottom int) {
		p, _ := packers[effort].Get().(*packer)
		if p == nil {
			p = &packer{matcher: deflater{level: levels[effort]}, counter: deflater{level: flate.HuffmanOnly}}
		}
		bands[top/height] = p.pack(source{m, h.rowBytes(h.size.X), h.channels()}, top, bottom)
		packers[effort].Put(p)
	})
	return assemble(&h, bands)
}

// assemble writes the file. Its one IDAT is a zlib stream: a header, the bands, and their checksum (RFC 1950, 2.2).
func assemble(h *header, bands []band) []byte {
	stream := [][]byte{{0x78, 0x01}} // deflate, with a window of 32 KB
	sum, total := kernel.Adler32(nil), 0
	for _, b := range bands {
		stream = append(stream, b.deflated)
		sum = kernel.JoinAdler32(sum, b.sum, b.size)
		total += len(b.deflated)
	}
	stream = append(stream, binary.BigEndian.AppendUint32(nil, sum))
	size := binary.BigEndian.AppendUint64(nil, uint64(h.size.X)<<32|uint64(h.size.Y))
	out := append(make([]byte, 0, total+64), Signature...)
	out = appendChunk(out, "IHDR", size, []byte{byte(h.depth), h.colourType, 0, 0, 0})
	out = appendChunk(out, "IDAT", stream...)
	return appendChunk(out, "IEND")
}
