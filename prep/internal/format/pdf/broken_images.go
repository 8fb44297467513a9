package pdf

import (
	"bytes"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// hasBrokenImage reports whether an image is left out of a drawing because it cannot be decoded. PDFium does not tell,
// so one whose place came out blank is decoded again.
func (p *page) hasBrokenImage(drawn *raster.Image, want raster.Want) bool {
	const smallestSide = 8 // pixels
	e, at := p.exports, placement(p.size, want)
	toDrawing := matrix{
		float32(at.Dx()) / float32(p.size.X), 0, 0, float32(at.Dy()) / float32(p.size.Y),
		float32(at.Min.X), float32(at.Min.Y),
	}
	return slices.ContainsFunc(p.objects().shapes, func(s shape) bool {
		place := toDrawing.around(s.box).pixels(want.Size).Inset(3)
		if s.kind != imageKind || min(place.Dx(), place.Dy()) < smallestSide || !isBlank(drawn, place) {
			return false
		}
		bitmap := e.call("FPDFImageObj_GetBitmap", s.address)
		e.call("FPDFBitmap_Destroy", bitmap)
		return bitmap == 0
	})
}

// isBlank reports whether each row of a place is of one colour.
func isBlank(rgb *raster.Image, place image.Rectangle) bool {
	flat := 0
	for y := place.Min.Y; y < place.Max.Y; y++ {
		row := rgb.Planes[0].Row(y)[3*place.Min.X : 3*place.Max.X]
		flat += count(bytes.Equal(row[3:], row[:len(row)-3]))
	}
	return flat == place.Dy()
}
