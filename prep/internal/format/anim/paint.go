package anim

import (
	"image"
	"image/color"

	"viewimage/prep/internal/raster"
)

// paint draws a picture on an area of its size. Package image/draw has no fast path for a canvas with straight alpha.
func paint(canvas *image.NRGBA, area image.Rectangle, picture image.Image, replace bool) {
	switch picture := picture.(type) {
	case *image.Paletted:
		paintIndices(canvas, area, picture, replace)
	case *image.NRGBA:
		paintPixels(canvas, area, picture, replace)
	default:
		paintPixels(canvas, area, raster.Crop(picture, picture.Bounds()), replace)
	}
}

func paintIndices(canvas *image.NRGBA, area image.Rectangle, picture *image.Paletted, replace bool) {
	var palette [256][4]byte
	for i, entry := range picture.Palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		palette[i] = [4]byte{c.R, c.G, c.B, c.A}
	}
	for y := range area.Dy() {
		dst := rowOf(canvas, area, y)
		for x, index := range picture.Pix[y*picture.Stride:][:area.Dx()] {
			if pixel := &palette[index]; pixel[3] == 255 || replace {
				*(*[4]byte)(dst[4*x:]) = *pixel
			} else if pixel[3] != 0 {
				blend(dst[4*x:], pixel[:])
			}
		}
	}
}

func paintPixels(canvas *image.NRGBA, area image.Rectangle, picture *image.NRGBA, replace bool) {
	for y := range area.Dy() {
		dst, src := rowOf(canvas, area, y), rowOf(picture, picture.Rect, y)
		if replace {
			copy(dst, src)
			continue
		}
		for i := 0; i < len(src); i += 4 {
			if alpha := src[i+3]; alpha == 255 {
				*(*[4]byte)(dst[i:]) = [4]byte(src[i:])
			} else if alpha != 0 {
				blend(dst[i:], src[i:])
			}
		}
	}
}

// blend puts one pixel over another. Both have straight alpha, and that of src is not 0.
func blend(dst, src []byte) {
	// Each weight is the pixel's share of the result, out of 255*255.
	srcWeight := uint32(src[3]) * 255
	dstWeight := uint32(dst[3]) * uint32(255-src[3])
	total := srcWeight + dstWeight
	for c := range 3 {
		dst[c] = byte((uint32(src[c])*srcWeight + uint32(dst[c])*dstWeight + total/2) / total)
	}
	dst[3] = byte((total + 127) / 255)
}

func erase(canvas *image.NRGBA, area image.Rectangle) {
	for y := range area.Dy() {
		clear(rowOf(canvas, area, y))
	}
}

// rowOf returns the pixels of an area's row y, counted from the area's top.
func rowOf(m *image.NRGBA, area image.Rectangle, y int) []byte {
	return m.Pix[m.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()]
}
