package jpeg

import (
	"context"
	"encoding/binary"

	"viewimage/prep/internal/codec/kernel"
)

// gather adds a scan to the coefficients of a file that does not stream.
func (d *decoder) gather(ctx context.Context, s *scan) error {
	for _, c := range s.channels {
		if c.blocks == nil {
			c.blocks = make([]kernel.Block, c.across*d.units.Y*c.v)
		}
	}
	decodeBlock := s.progressiveBlock
	if d.process != sof2 {
		decodeBlock = func(dst *kernel.Block, c *channel) bool { return s.block(dst, c, lastNeeded[c.side]) }
	}
	rowsPerUnit := 1 // of the scan, to a row of the frame's MCUs
	if len(s.channels) == 1 {
		rowsPerUnit = s.channels[0].v
	}
	for row := range s.units.Y {
		if err := ctx.Err(); err != nil {
			return err
		}
		for unit := range s.units.X {
			if !s.nextUnit() {
				return d.failAt(s, row/rowsPerUnit)
			}
			for _, c := range s.channels {
				h, v := c.h, c.v
				if len(s.channels) == 1 {
					h, v = 1, 1
				}
				for y := range v {
					for x := range h {
						if !decodeBlock(&c.blocks[(row*v+y)*c.across+unit*h+x], c) {
							return d.failAt(s, row/rowsPerUnit)
						}
					}
				}
			}
		}
	}
	return nil
}

// gatheredRow turns one row of the gathered MCUs into samples.
func (d *decoder) gatheredRow(b *band) error {
	if !d.inWindow(b.row) {
		return nil
	}
	for i, c := range d.channels {
		p := b.planes[i]
		for y := range c.v {
			for x := range d.window.Dx() * c.h {
				block := &c.blocks[(b.row*c.v+y)*c.across+d.window.Min.X*c.h+x]
				if d.process == sof2 { // a sequential scan has applied the quantisers already
					for _, entry := range c.order[:64] {
						block[entry.index%64] *= entry.quantiser
					}
				}
				kernel.Inverse(p.Pix[(y*p.Width+x)*c.side:], p.Width, block, c.side)
			}
		}
	}
	return nil
}

// peek returns at least the next 57 bits, at the top of a word.
func (b *bitstream) peek() uint64 { return binary.BigEndian.Uint64(b.data[b.at/8:]) << (b.at % 8) }

// bits takes n bits as a plain number. It shifts twice so that n may be 0.
func (b *bitstream) bits(n uint8) int {
	v := b.peek() >> 1 >> (63 - n)
	b.at += uint(n)
	return int(v)
}

// code takes a Huffman code. The result has no length if the bits are not one.
func (b *bitstream) code(h *huffman) code {
	c := h.codes[b.peek()>>48]
	b.at += uint(c.length)
	return c
}

// value takes a signed value of so many bits.
func (b *bitstream) value(size uint8) int16 {
	v := extend(b.peek(), uint(size))
	b.at += uint(size)
	return int16(v)
}

// progressiveBlock follows G.1.2, and reports whether the block was sound.
func (s *scan) progressiveBlock(dst *kernel.Block, c *channel) bool {
	sound := true
	switch {
	case s.first == 0 && s.refines: // one plain bit of DC (G.1.2.1)
		dst[0] |= int16(s.bits(1)) << s.lowBit
	case s.first == 0:
		next := s.code(c.dc)
		c.predicted += s.value(next.size)
		dst[0], sound = c.predicted<<s.lowBit, next.length > 0
	case s.refines:
		sound = s.refineBand(dst, c.ac)
	default:
		sound = s.firstBand(dst, c.ac)
	}
	return sound && s.at <= s.end
}

// firstBand reads the high bits of a band of AC coefficients (G.1.2.2). It is coded like a sequential block, except
// that one code may end the band in many blocks: its run is the size of their count.
func (s *scan) firstBand(dst *kernel.Block, table *huffman) bool {
	if s.emptyBlocks > 0 {
		s.emptyBlocks--
		return true
	}
	for k := s.first; k <= s.last; k++ {
		next := s.code(table)
		if next.skip == blockEnd {
			s.emptyBlocks = 1<<next.run + s.bits(next.run) - 1
			break
		}
		k += next.run
		if k > s.last || next.length == 0 {
			return false
		}
		dst[kernel.Zigzag[k]] = s.value(next.size) << s.lowBit
	}
	return true
}

// refineBand adds one bit to a band of AC coefficients (G.1.2.3). A code gives the next coefficient that stops being
// zero, so its value is 1 or -1, and its run counts only those that are still zero.
func (s *scan) refineBand(dst *kernel.Block, table *huffman) bool {
	k := s.first
	for ; s.emptyBlocks == 0 && k <= s.last; k++ {
		next := s.code(table)
		if next.skip == blockEnd {
			s.emptyBlocks = 1<<next.run + s.bits(next.run)
			break
		}
		value := s.value(next.size)
		k = s.correct(dst, k, next.run)
		if k > s.last || next.length == 0 || next.size > 1 {
			return false
		}
		dst[kernel.Zigzag[k]] = value << s.lowBit
	}
	if s.emptyBlocks > 0 {
		s.emptyBlocks--
		s.correct(dst, k, 64) // more zeros than there are, so to the end of the band
	}
	return true
}

// correct passes a number of zero coefficients from k on, and stops at the next. Each other one on the way gets one
// more bit, which moves it away from zero.
func (s *scan) correct(dst *kernel.Block, k, zeros uint8) uint8 {
	for ; k <= s.last; k++ {
		switch v := &dst[kernel.Zigzag[k%64]%64]; {
		case *v != 0:
			sign := *v>>15 | 1
			*v += int16(s.bits(1)) << s.lowBit * sign
		case zeros == 0:
			return k
		default:
			zeros--
		}
	}
	return k
}
