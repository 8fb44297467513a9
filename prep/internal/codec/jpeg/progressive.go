package jpeg

import (
	"encoding/binary"
	"math/bits"

	"viewimage/prep/internal/codec/kernel"
)

// These functions each read one block of a progressive scan (G.1.2), and report whether it was sound. They multiply AC
// coefficients by their quantisers at once, since most are zero and would not repay a pass of their own.

// peek returns at least the 57 bits from at on, at the top of a word.
func peek(data []byte, at uint) uint64 { return binary.BigEndian.Uint64(data[at/8:at/8+8]) << (at % 8) }

// topBits returns the first n bits of window as a plain number. It shifts twice so that n may be 0.
func topBits(window uint64, n uint) uint64 { return window >> 1 >> ((63 - n) % 64) }

// progressiveDC reads the high bits of the DC coefficient, or one more plain bit of it (G.1.2.1).
func (s *scan) progressiveDC(dst *kernel.Block, c *channel) bool {
	window := peek(s.data, s.at)
	if s.refines {
		dst[0] |= int16(window>>63) << (s.lowBit % 16)
		s.at++
		return s.at <= s.end
	}
	next := c.dc.quick[window>>(64-quickBits)]
	if next == 0 {
		next = c.dc.slow(window)
	}
	s.at += next.length()
	c.predicted += next.value()
	dst[0] = c.predicted << (s.lowBit % 16)
	return next.valid() && s.at <= s.end
}

// endBand deals with a code that ends the band in this block and in some more. Its run is the size of their count,
// which window starts with. It returns that size.
func (s *scan) endBand(end coefficient, window uint64) uint {
	size := uint(end.skip() % 16)
	s.emptyBlocks = 1<<size + int(topBits(window, size)) - 1
	return size
}

// firstBand reads the high bits of a band of AC coefficients (G.1.2.2). It is coded like a sequential block, but for
// its end.
func (s *scan) firstBand(dst *kernel.Block, nonZero *uint64, c *channel) bool {
	at, found := s.at, *nonZero
	for k := s.first - 1; k < s.last; {
		window := peek(s.data, at)
		next := c.ac.quick[window>>(64-quickBits)]
		if next == 0 {
			if next = c.ac.slow(window); !next.valid() {
				s.at = at
				return false
			}
		}
		at += next.length()
		if k += next.skip(); k > s.last {
			if k < blockEnd {
				s.at = at
				return false
			}
			at += s.endBand(next, window<<next.length())
		} else if next.value() != 0 {
			dst[c.order[k].index%64] = next.value() << (s.lowBit % 16) * c.order[k].quantiser
			found |= 1 << (k % 64)
		}
	}
	s.at, *nonZero = at, found
	return at <= s.end
}

// refineBand adds one bit to a band of AC coefficients (G.1.2.3). A code gives the next coefficient that stops being
// zero, so its value is 1 or -1, and its run counts only those that are still zero. After it comes a correction bit
// for each other coefficient on the way. Those past the step needed are read and dropped.
func (s *scan) refineBand(dst *kernel.Block, nonZero *uint64, c *channel, needed uint8) bool {
	band := steps(s.first, s.last)
	earlier, zeros := *nonZero&band, ^*nonZero&band
	at, k := s.at, uint(s.first)
	var corrections uint64 // the latest is the lowest
	var count uint
	if s.emptyBlocks > 0 {
		s.emptyBlocks--
		k = uint(s.last) + 1
	}
	for k <= uint(s.last) {
		window := peek(s.data, at)
		next := c.ac.quick[window>>(64-quickBits)]
		if next == 0 {
			next = c.ac.slow(window)
		}
		at += next.length()
		window <<= next.length()
		if next.skip() >= blockEnd {
			at += s.endBand(next, window)
			break
		}
		run := uint(next.skip()-1) % 64 // an invalid code skips nothing
		zeros = withoutLowest(zeros, run)
		if zeros == 0 || !next.valid() || uint16(next.value()+1) > 2 {
			s.at = at
			return false
		}
		found := uint(bits.TrailingZeros64(zeros))
		passed := found - k - run
		if passed > 32 { // more than window is sure to hold
			window = peekWhole(s.data, at)
		}
		corrections = corrections<<(passed%64) | topBits(window, passed)
		at, count, k = at+passed, count+passed, found+1
		if next.value() != 0 {
			dst[c.order[found%64].index%64] = next.value() << (s.lowBit % 16) * c.order[found%64].quantiser
			*nonZero |= zeros & -zeros
		}
		zeros &= zeros - 1
	}
	if earlier != 0 {
		// The bits of the coefficients after the last code follow those that have been read.
		corrections = corrections<<1<<((63-count)%64) | peekWhole(s.data, at)>>(count%64)
		at += uint(bits.OnesCount64(earlier)) - count
		s.correct(dst, c.order, earlier&steps(0, needed), corrections)
	}
	s.at = at
	return at <= s.end
}

// withoutLowest clears the n lowest bits that are set. It picks among the usual answers, since the end of a loop could
// not be predicted.
func withoutLowest(set uint64, n uint) uint64 {
	for ; ; n -= 4 {
		one := set & (set - 1)
		two := one & (one - 1)
		three := two & (two - 1)
		if n < 4 {
			return [4]uint64{set, one, two, three}[n]
		}
		set = three & (three - 1)
	}
}

// peekWhole is peek with all 64 bits.
func peekWhole(data []byte, at uint) uint64 { return peek(data, at) | uint64(data[at/8+8])>>(8-at%8) }

// steps has the bits from first to last set.
func steps(first, last uint8) uint64 { return 2<<(last%64) - 1<<(first%64) }

// correct gives each of some coefficients the next bit from the top of corrections. A 1 moves it away from zero.
func (s *scan) correct(dst *kernel.Block, order *order, which, corrections uint64) {
	unit := int16(1) << (s.lowBit % 16)
	for ; which != 0; which, corrections = which&(which-1), corrections<<1 {
		entry := order[bits.TrailingZeros64(which)]
		v, ifSet := &dst[entry.index%64], int16(int64(corrections)>>63)
		*v += (*v>>15 | 1) * entry.quantiser * (unit & ifSet)
	}
}
