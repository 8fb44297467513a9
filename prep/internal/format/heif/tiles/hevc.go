package tiles

import (
	"image"
	"slices"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

// decodeHEVC takes the raw planes, since the library would convert some kinds of colour wrongly.
func decodeHEVC(i *instance, t heif.Tile) []byte {
	// The library makes full chroma in any case. It is told that the tile has that, or it would halve it again.
	const chromaFormat, halfChroma, fullChroma = 16, 1, 3
	isHalved := t.Configuration[chromaFormat]&fullChroma == halfChroma
	t.Configuration = slices.Clone(t.Configuration)
	t.Configuration[chromaFormat] |= fullChroma
	signal := *t.Signal
	t.Signal = nil

	// It copies its planes out one after another. Each is at least 64 samples wide, in rows of whole 16 bytes.
	p := planes{size: t.Size, shift: t.Depth - 8}
	p.stride = (max(t.Size.X+t.Size.X%2, 64)<<min(p.shift, 1) + 15) &^ 15
	const width, height, colourSpace, chroma, premultiplied = 0, 1, 2, 3, 4
	file, facts := i.holding(t.File(t.Size)), i.allocateWords(5)
	out := i.allocate(raster.Bytes(image.Pt(p.stride, t.Size.Y), 3))
	i.call("decode", file.address, uint64(len(file.data)), 0, facts.addressOf(width), facts.addressOf(height),
		facts.addressOf(colourSpace), facts.addressOf(chroma), facts.addressOf(premultiplied), out.address)
	const yCbCr = 0
	if i.failed = i.failed || facts.get(colourSpace) != yCbCr || facts.get(chroma) != fullChroma; i.failed {
		return nil
	}
	if p.samples = out.data; isHalved {
		p.mendChromaEdges()
	}
	return p.rgba(signal)
}
