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
	for row := range s.units.Y {
		if err := ctx.Err(); err != nil {
			return err
		}
		for unit := range s.units.X {
			if !s.nextUnit() {
				return s.failure()
			}
			for _, c := range s.channels {
				h, v := c.h, c.v
				if len(s.channels) == 1 {
					h, v = 1, 1
				}
				for y := range v {
					for x := range h {
						if !decodeBlock(&c.blocks[(row*v+y)*c.across+unit*h+x], c) {
							return s.failure()
						}
					}
				}
			}
		}
	}
	return nil
}

func (d *decoder) gatheredRow(b *band) error {
	if b.row < d.window.Min.Y || b.row >= d.window.Max.Y {
		return nil
	}
	for i, c := range d.channels {
		p := b.planes[i]
		for y := range c.v {
			for x := range d.window.Dx() * c.h {
				block := &c.blocks[(b.row*c.v+y)*c.across+d.window.Min.X*c.h+x]
				if d.process == sof2 {
					for _, entry := range c.order[:64] {
						block[entry.place%64] *= entry.quantiser
					}
				}
				kernel.Inverse(p.Pix[(y*p.Width+x)*c.side:], p.Width, block, c.side)
			}
		}
	}
	return nil
}

func (b *bitstream) peek() uint64 { return binary.BigEndian.Uint64(b.data[b.at/8:]) << (b.at % 8) }

func (b *bitstream) bits(n uint8) int {
	v := b.peek() >> 1 >> (63 - n)
	b.at += uint(n)
	return int(v)
}

func (b *bitstream) code(h *huffman) code {
	c := h.codes[b.peek()>>48]
	b.at += uint(c.length)
	return c
}

func (b *bitstream) value(size uint8) int16 {
	v := extend(b.peek(), uint(size))
	b.at += uint(size)
	return int16(v)
}

// progressiveBlock follows G.1.2, and reports whether the block was sound.
func (s *scan) progressiveBlock(dst *kernel.Block, c *channel) bool {
	sound := true
	switch {
	case s.first == 0 && s.refines:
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

func (s *scan) firstBand(dst *kernel.Block, table *huffman) bool {
	if s.blocksToLeave > 0 {
		s.blocksToLeave--
		return true
	}
	for k := s.first; k <= s.last; k++ {
		next := s.code(table)
		if next.skip == blockEnd {
			s.blocksToLeave = 1<<next.run + s.bits(next.run) - 1
			break
		}
		if k += next.run; k > s.last || next.length == 0 {
			return false
		}
		dst[kernel.Zigzag[k]] = s.value(next.size) << s.lowBit
	}
	return true
}

func (s *scan) refineBand(dst *kernel.Block, table *huffman) bool {
	k := s.first
	for ; s.blocksToLeave == 0 && k <= s.last; k++ {
		next := s.code(table)
		if next.skip == blockEnd {
			s.blocksToLeave = 1<<next.run + s.bits(next.run)
			break
		}
		value := s.value(next.size)
		if k = s.correct(dst, k, next.run); k > s.last || next.length == 0 || next.size > 1 {
			return false
		}
		dst[kernel.Zigzag[k]] = value << s.lowBit
	}
	if s.blocksToLeave > 0 {
		s.blocksToLeave--
		s.correct(dst, k, 64)
	}
	return true
}

// correct passes a number of zero coefficients from k on, and stops at the next.
// Each other one on the way gets one more bit.
func (s *scan) correct(dst *kernel.Block, k, zeros uint8) uint8 {
	for ; k <= s.last; k++ {
		switch v := &dst[kernel.Zigzag[k%64]%64]; {
		case *v != 0:
			*v += int16(s.bits(1)) << s.lowBit * (*v>>15 | 1)
		case zeros == 0:
			return k
		default:
			zeros--
		}
	}
	return k
}
