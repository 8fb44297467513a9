package raster

import "encoding/binary"

// Opaque reports whether every alpha in the RGBA pixels is 255.
func Opaque(pix []byte) bool {
	const alphas = 0xff000000_ff000000 // of the two pixels in a word
	for ; len(pix) >= 32; pix = pix[32:] {
		le := binary.LittleEndian
		if le.Uint64(pix)&le.Uint64(pix[8:])&le.Uint64(pix[16:])&le.Uint64(pix[24:])&alphas != alphas {
			return false
		}
	}
	for i := 3; i < len(pix); i += 4 {
		if pix[i] != 255 {
			return false
		}
	}
	return true
}

// Transparent reports whether anything shows through m.
func (m *Image) Transparent() bool { return m.Model == RGBA && !Opaque(m.Planes[0].Pix) }

// Premultiply scales the colours of RGBA pixels by their alpha.
func Premultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if alpha := uint32(pix[3]); alpha != 255 {
			for c := range 3 {
				pix[c] = byte((uint32(pix[c])*alpha + 127) / 255)
			}
		}
	}
}

// Unpremultiply undoes Premultiply.
func Unpremultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if alpha := uint32(pix[3]); alpha != 255 && alpha != 0 {
			for c := range 3 {
				pix[c] = byte(min((uint32(pix[c])*255+alpha/2)/alpha, 255))
			}
		}
	}
}
