package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"

	"viewimage/prep/internal/codec/kernel"
)

const (
	quickBits = 11
	// blockEnd is the skip of an end-of-block code, beyond any run's reach.
	blockEnd = 128
)

// huffman decodes by looking up the next bits.
type huffman struct {
	// quick gives a whole coefficient, if its code and value fit the index.
	quick [1 << quickBits]coefficient
	// skim passes over all the codes that fit the index. Its value is how far
	// it has moved before the last of them.
	skim  [1 << quickBits]coefficient
	codes [1 << 16]code
}

// coefficient packs a value, the places to move on by, and its length in bits.
// It is zero where quick has no answer.
type coefficient int32

func pack(value int32, skip, length uint) coefficient {
	return coefficient(value<<16 | int32(skip<<8|length))
}

// code is a symbol taken apart: a run of zeros, and the size of the value after it.
type code struct{ length, size, run, skip uint8 }

func newCode(symbol byte, length uint) code {
	c := code{length: uint8(length), size: symbol & 15, run: symbol >> 4, skip: symbol>>4 + 1}
	if c.size == 0 && symbol != sixteenZero {
		c.skip = blockEnd
	}
	return c
}

func newHuffman(spec tableSpec) (*huffman, error) {
	h := new(huffman)
	fits := spec.eachCode(func(symbol byte, bits uint32, length uint) {
		span := h.codes[bits<<(16-length):][:1<<(16-length)]
		span[0] = newCode(symbol, length)
		for n := 1; n < len(span); n *= 2 {
			copy(span[n:], span[:n])
		}
	})
	if !fits {
		return nil, errors.New("a Huffman table is invalid")
	}
	for i := range h.quick {
		if c := h.slow(uint64(i) << (64 - quickBits)); c&0xff <= quickBits {
			h.quick[i] = c
		}
		for used, moved := uint(0), uint(0); moved < 63; {
			c := h.codes[uint16(i<<(16-quickBits)<<used)]
			if c.length == 0 || used+uint(c.length) > quickBits {
				break
			}
			used += uint(c.length + c.size)
			h.skim[i] = pack(int32(moved), moved+uint(c.skip), used)
			moved += uint(c.skip)
		}
	}
	return h, nil
}

// slow decodes the coefficient at the top of window (F.2.2), or returns 0.
func (h *huffman) slow(window uint64) coefficient {
	c := h.codes[window>>48]
	size := uint(c.size % 16)
	return pack(extend(window<<(c.length&63), size), uint(c.skip), uint(c.length)+size)
}

// extend reads a value of size bits, where a leading 0 means negative (F.2.2.1).
func extend(window uint64, size uint) int32 {
	return int32(window>>1>>(63-size)) + int32(^int64(window)>>63)&(1-1<<size)
}

// order gives the place and the quantiser of each coefficient. Entries past 63
// harmlessly write a zero to the last place.
type order [256]struct {
	place     uint8
	quantiser int16
}

func newOrder(quantisers *[64]int16) *order {
	var o order
	for k := range o {
		if o[k].place = 63; k < 64 {
			o[k].place, o[k].quantiser = kernel.Zigzag[k], quantisers[k]
		}
	}
	return &o
}

// maxBlockBytes is more than the longest block, and one look ahead.
const maxBlockBytes = 256 + 8

// bitstream is one restart interval, with its byte stuffing removed.
type bitstream struct {
	data    []byte // padded by maxBlockBytes
	at, end uint   // in bits
}

// load takes the next interval from coded. It returns the rest, which starts
// with a restart marker.
func (b *bitstream) load(coded []byte) (rest []byte) {
	b.data = b.data[:0]
	for {
		i := bytes.IndexByte(coded, 0xff)
		if i < 0 {
			b.data, coded = append(b.data, coded...), nil
			break
		}
		if i+1 == len(coded) || coded[i+1] != 0 {
			b.data, coded = append(b.data, coded[:i]...), coded[i:]
			break
		}
		b.data, coded = append(b.data, coded[:i+1]...), coded[i+2:]
	}
	b.at, b.end = 0, 8*uint(len(b.data))
	b.data = append(b.data, make([]byte, maxBlockBytes)...)
	return coded
}

// lastNeeded is the last coefficient that a block of each side is made from.
var lastNeeded = [...]uint8{1: 0, 2: 4, 4: 24, 8: 63}

// block decodes one sequential block into dst, which is zero, as far as the
// coefficient last. It reports whether the block was sound. These loops are
// most of the time that a photo takes.
func (b *bitstream) block(dst *kernel.Block, c *channel, last uint8) bool {
	data, at := (*[maxBlockBytes]byte)(b.data[b.at/8:]), b.at%8
	window := binary.BigEndian.Uint64(data[:]) << at
	next := c.dc.quick[window>>(64-quickBits)]
	if next == 0 {
		next = c.dc.slow(window)
	}
	if next&0xff == 0 {
		return false
	}
	c.predicted += int16(next >> 16)
	table, order := c.ac, c.order
	dst[0] = c.predicted * order[0].quantiser

	k := uint8(0)
	window, at = window<<(next&63), at+uint(next&63)
	for k < last {
		// What is left of window is enough for the look-up, so reading afresh
		// runs beside it and not before it.
		next = table.quick[window>>(64-quickBits)]
		window = binary.BigEndian.Uint64(data[uint8(at/8):]) << (at % 8)
		if next == 0 {
			if next = table.slow(window); next&0xff == 0 {
				return false
			}
		}
		window, at = window<<(next&63), at+uint(next&63)
		k += uint8(next >> 8)
		dst[order[k].place%64] = int16(next>>16) * order[k].quantiser
	}
	for k < 63 {
		next = table.skim[window>>(64-quickBits)]
		window = binary.BigEndian.Uint64(data[uint8(at/8):]) << (at % 8)
		if next == 0 || k+uint8(next>>16) >= 63 {
			if next = table.slow(window); next&0xff == 0 {
				return false
			}
		}
		window, at = window<<(next&63), at+uint(next&63)
		k += uint8(next >> 8)
	}
	b.at += at - b.at%8
	return (k == 63 || k >= blockEnd) && b.at <= b.end
}
