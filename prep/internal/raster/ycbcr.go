package raster

import (
	"encoding/binary"
	"image"
)

// ToYCbCr returns the opaque image m in three new planes.
func (m *Image) ToYCbCr(fullChroma bool) *Image {
	size, chroma := m.Size(), m.Size()
	if !fullChroma {
		chroma = size.Add(image.Pt(1, 1)).Div(2)
	}
	out := &Image{YCbCr, []Plane{NewPlane(size, 1), NewPlane(chroma, 1), NewPlane(chroma, 1)}}
	out.FillYCbCr(m.RGBARow)
	return out
}

// FillYCbCr sets the YCbCr image m from RGBA rows. The rows may come from m
// itself: each is asked for before it, or its chroma, is overwritten.
func (m *Image) FillYCbCr(rgbaRow func(dst []byte, y int)) {
	size, shift := m.Size(), 0
	if m.HalfChroma() {
		shift = 1
	}
	luma, blue, red := m.Planes[0], m.Planes[1], m.Planes[2]
	Bands(blue.Height, 32, func(top, bottom int) {
		rows := [2][]byte{make([]byte, 4*size.X+4), make([]byte, 4*size.X+4)}
		for y := top; y < bottom; y++ {
			count := min(1+shift, size.Y-y<<shift)
			for i, row := range rows[:count] {
				rgbaRow(row[:4*size.X], y<<shift+i)
				copy(row[4*size.X:], row[4*size.X-4:])
				lumaRow(luma.Row(y<<shift+i), row)
			}
			chromaRow(blue.Row(y), red.Row(y), rows[0], rows[count-1], shift)
		}
	})
}

// lumaRow uses the weights of JFIF (ITU-T T.871, 7), 0.299, 0.587 and 0.114, times 1<<16.
func lumaRow(dst, rgba []byte) {
	for x := range dst {
		p := rgba[4*x : 4*x+3]
		dst[x] = byte((19595*uint32(p[0]) + 38470*uint32(p[1]) + 7471*uint32(p[2]) + 1<<15) >> 16)
	}
}

// chromaRow adds up four pixels, which are all the same one if shift is 0.
func chromaRow(blue, red, upper, lower []byte, shift int) {
	for x := range blue {
		// A word holds two pixels. Masking every other byte leaves lanes of 16 bits, with room for the sums.
		const evenBytes = 0x00ff00ff00ff00ff
		at := 4 * x << (shift & 1)
		above, below := binary.LittleEndian.Uint64(upper[at:at+8]), binary.LittleEndian.Uint64(lower[at:at+8])
		redAndBlue, green := above&evenBytes+below&evenBytes, above>>8&evenBytes+below>>8&evenBytes
		redAndBlue, green = redAndBlue+redAndBlue>>(shift&1*32), green+green>>(shift&1*32)
		r, g, b := int32(uint16(redAndBlue)), int32(uint16(green)), int32(uint16(redAndBlue>>16))
		// The weights have 16 bits of fraction, and the sum of four adds two more.
		const middle = 257<<17 - 1 // 128, and just under a half, so that rounding cannot reach 256
		blue[x] = byte((32768*b - 11059*r - 21709*g + middle) >> 18)
		red[x] = byte((32768*r - 27439*g - 5329*b + middle) >> 18)
	}
}

// clamped is Clamp, for values from -256 on, raised by 256.
var clamped = func() (table [1024]byte) {
	for i := range table {
		table[i] = Clamp(int32(i) - 256)
	}
	return table
}()

// fromYCbCr writes RGBA, where span pixels share each chroma sample. The weights are JFIF's, times 1<<16.
func fromYCbCr(dst, luma, cb, cr []byte, span int) {
	const raised = 256<<16 + 1<<15
	x := 0
	for i, blue := range cb {
		b, r := int32(blue)-128, int32(cr[i])-128
		toR, toG, toB := (raised+91881*r)>>16, (raised-22554*b-46802*r)>>16, (raised+116130*b)>>16
		for end := min(x+span, len(luma)); x < end; x++ {
			l := int32(luma[x])
			put(dst[4*x:4*x+4], clamped[(l+toR)&1023], clamped[(l+toG)&1023], clamped[(l+toB)&1023])
		}
	}
}
