// Package raster holds what decoders, steps and encoders share: 8-bit images,
// the way that rows are handed on, and the kinds of failure.
package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

// Model says what an image's samples mean.
type Model uint8

// YCbCr has three planes, in JPEG's full range. The others have one plane of
// interleaved channels.
const (
	Gray Model = iota
	RGB
	RGBA // alpha is straight, not premultiplied
	CMYK // 255 is full ink
	YCbCr
)

// Channels is the number of bytes a pixel takes in one plane.
func (m Model) Channels() int {
	return [...]int{Gray: 1, RGB: 3, RGBA: 4, CMYK: 4, YCbCr: 1}[m]
}

// Plane is a grid of samples with no gaps between its rows.
type Plane struct {
	Pix                     []byte
	Width, Height, Channels int
}

// NewPlane returns a plane of zeros.
func NewPlane(size image.Point, channels int) Plane {
	return Plane{make([]byte, size.X*size.Y*channels), size.X, size.Y, channels}
}

// Stride is the number of bytes in a row.
func (p Plane) Stride() int { return p.Width * p.Channels }

// Row returns row y.
func (p Plane) Row(y int) []byte { return p.Pix[y*p.Stride():][:p.Stride()] }

// Image is a picture in memory. Chroma planes have the full size, or half of
// it on both axes, rounded up.
type Image struct {
	Model  Model
	Planes []Plane
}

// New returns a black image of one plane.
func New(model Model, size image.Point) *Image {
	return &Image{model, []Plane{NewPlane(size, model.Channels())}}
}

// Size is the size in pixels.
func (m *Image) Size() image.Point { return image.Pt(m.Planes[0].Width, m.Planes[0].Height) }

// HalfChroma reports whether the chroma planes are subsampled.
func (m *Image) HalfChroma() bool {
	return m.Model == YCbCr && len(m.Planes[1].Pix) < len(m.Planes[0].Pix)
}

// FromNRGBA shares the pixels of m, which must not be a sub-image.
func FromNRGBA(m *image.NRGBA) *Image {
	return &Image{RGBA, []Plane{{m.Pix, m.Rect.Dx(), m.Rect.Dy(), 4}}}
}

// NRGBA returns m as a standard image. It shares the pixels of an RGBA one.
func (m *Image) NRGBA() *image.NRGBA {
	size := m.Size()
	if m.Model == RGBA {
		return &image.NRGBA{Pix: m.Planes[0].Pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	Bands(size.Y, 64, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			m.RGBARow(out.Pix[y*out.Stride:][:out.Stride], y)
		}
	})
	return out
}

// RGBARow writes row y to dst as RGBA.
func (m *Image) RGBARow(dst []byte, y int) {
	row := m.Planes[0].Row(y)
	switch m.Model {
	case RGBA:
		copy(dst, row)
	case Gray:
		for x, v := range row {
			put(dst[4*x:], v, v, v)
		}
	case RGB:
		for x := range len(row) / 3 {
			p := row[3*x : 3*x+3]
			put(dst[4*x:], p[0], p[1], p[2])
		}
	case CMYK:
		for x := 0; x < len(row); x += 4 {
			r, g, b := color.CMYKToRGB(row[x], row[x+1], row[x+2], row[x+3])
			put(dst[x:], r, g, b)
		}
	case YCbCr:
		shift := 0
		if m.HalfChroma() {
			shift = 1
		}
		fromYCbCr(dst, row, m.Planes[1].Row(y>>shift), m.Planes[2].Row(y>>shift), 1<<shift)
	}
}

// RGBRow returns row y as RGB, in a buffer that has room for it as RGBA.
func (m *Image) RGBRow(buffer []byte, y int) []byte {
	rgba, width := m.Planes[0].Row(y), m.Planes[0].Width
	if m.Model != RGBA {
		rgba = buffer
		m.RGBARow(rgba, y)
	}
	x := 0
	// Two pixels at a time lose their alphas. The next two overwrite the surplus of the word.
	for ; x+2 <= width; x += 2 {
		two := binary.LittleEndian.Uint64(rgba[4*x : 4*x+8])
		binary.LittleEndian.PutUint64(buffer[3*x:3*x+8], two&0xffffff|two>>32<<24)
	}
	copy(buffer[3*x:], rgba[4*x:4*width])
	return buffer[:3*width]
}

func put(dst []byte, r, g, b byte) {
	binary.LittleEndian.PutUint32(dst, uint32(r)|uint32(g)<<8|uint32(b)<<16|255<<24)
}

// Clamp limits v to a byte.
func Clamp(v int32) byte { return byte(min(max(v, 0), 255)) }
