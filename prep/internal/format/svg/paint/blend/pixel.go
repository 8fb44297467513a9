// Package blend combines rows of premultiplied RGBA pixels.
package blend

import "encoding/binary"

// Pixel is premultiplied, with red in its lowest byte and alpha in its highest.
type Pixel uint32

// Load reads the pixel at the start of row.
func Load(row []byte) Pixel { return Pixel(binary.LittleEndian.Uint32(row)) }

// Store writes p at the start of row.
func (p Pixel) Store(row []byte) { binary.LittleEndian.PutUint32(row, uint32(p)) }

// Premultiply makes a pixel from a colour with straight alpha.
func Premultiply(r, g, b, a uint8) Pixel {
	return (Pixel(r) | Pixel(g)<<8 | Pixel(b)<<16 | 0xff<<24).Times(uint32(a))
}

// Alpha is from 0 to 255.
func (p Pixel) Alpha() uint32 { return uint32(p >> 24) }

// lanes gives each channel 16 bits, so that one multiplication scales all four.
const lanes = 0x00ff00ff00ff00ff

func (p Pixel) spread() uint64 { return (uint64(p) | uint64(p)<<24) & lanes }

func gather(v uint64) Pixel {
	v = v >> 8 & lanes
	return Pixel(v | v>>24)
}

// Times scales p by share/255, rounding to nearest.
func (p Pixel) Times(share uint32) Pixel {
	v := p.spread()*uint64(share) + 0x0080008000800080
	return gather(v + v>>8&lanes)
}

// Towards goes share/256 of the way from p to q.
func (p Pixel) Towards(q Pixel, share uint32) Pixel {
	return gather(p.spread()*uint64(256-share) + q.spread()*uint64(share) + 0x0080008000800080)
}

// Solid puts one colour over a row.
func Solid(row []byte, colour Pixel) {
	through := 255 - colour.Alpha()
	if through > 0 {
		for ; len(row) >= 4; row = row[4:] {
			(colour + Load(row).Times(through)).Store(row)
		}
		return
	}
	done := 0
	for ; done < len(row) && done < 64; done += 4 {
		colour.Store(row[done:])
	}
	for done < len(row) {
		done += copy(row[done:], row[:done])
	}
}

// Over puts source over row, with an opacity from 0 to 255.
func Over(row, source []byte, opacity uint32) {
	for ; len(row) >= 4 && len(source) >= 4; row, source = row[4:], source[4:] {
		p := Load(source)
		if p == 0 {
			continue
		}
		if opacity < 255 {
			p = p.Times(opacity)
		}
		if p.Alpha() < 255 {
			p += Load(row).Times(255 - p.Alpha())
		}
		p.Store(row)
	}
}

// Mask keeps as much of each pixel as the mask there is opaque, or is light.
func Mask(row, mask []byte, luminance bool) {
	for ; len(row) >= 4 && len(mask) >= 4; row, mask = row[4:], mask[4:] {
		share := uint32(mask[3])
		if luminance { // the weights of feColorMatrix's luminanceToAlpha
			share = (13926*uint32(mask[0]) + 46885*uint32(mask[1]) + 4725*uint32(mask[2]) + 1<<15) >> 16
		}
		if share < 255 {
			Load(row).Times(share).Store(row)
		}
	}
}
