package jpeg

import (
	"bytes"
	"encoding/binary"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/kernel"
)

// A block is coded as its DC coefficient and then its other coefficients that are not zero, in zigzag order. Each has a
// Huffman code of up to 16 bits. That stands for a symbol, whose halves are the run of zeros before the coefficient and
// the size of its value in bits. The value follows (F.1.2).

const (
	// quickBits keeps the two tables that it indexes at 8 KB each, so that they stay in the fastest cache.
	quickBits = 11
	// blockEnd is the least skip of an end-of-block code, beyond any run's reach. It ends a loop with no test.
	blockEnd = 128
)

// huffman decodes by looking up the next bits. A code that is shorter than the index fills every entry that starts
// with it.
type huffman struct {
	// quick gives a whole coefficient, if its code and value fit the index.
	quick [1 << quickBits]coefficient
	// skim passes over all the codes that fit the index, for coefficients that are not needed. Its value is how far it
	// has moved before the last of them, which tells whether the block ended earlier.
	skim [1 << quickBits]coefficient
	// codes gives any code, without its value.
	codes [1 << 16]code
}

// coefficient packs, from the top: 16 bits of value, 8 for the steps to take in zigzag order, and 8 for the bits that
// it takes in the stream. It is zero where a table has no answer.
type coefficient int32

func pack(value int32, skip, length uint) coefficient {
	return coefficient(value<<16 | int32(skip<<8|length))
}

func (c coefficient) value() int16 { return int16(c >> 16) }
func (c coefficient) skip() uint8  { return uint8(c >> 8) }
func (c coefficient) valid() bool  { return c&0xff != 0 }

// length is below 64. The mask shows the compiler so, which spares a test at each shift by it.
func (c coefficient) length() uint { return uint(c & 63) }

// code is a Huffman code with its symbol taken apart.
type code struct {
	_      [0]uint32 // pads it to a word, which is quicker to index and to copy
	length uint8     // of the code in bits; 0 if there is no such code
	size   uint8     // of the value in bits
	skip   uint8     // the run of zeros before the value, plus 1 or plus blockEnd
}

func newCode(symbol byte, length uint) code {
	c := code{length: uint8(length), size: symbol & 15, skip: symbol>>4 + 1}
	if c.size == 0 && symbol != sixteenZero {
		c.skip = blockEnd + symbol>>4
	}
	return c
}

func newHuffman(spec tableSpec) (*huffman, error) {
	h := new(huffman)
	fits := spec.eachCode(func(symbol byte, bits uint32, length uint) {
		// Fill all entries that start with these bits, doubling the filled part each time.
		span := h.codes[bits<<(16-length):][:1<<(16-length)]
		span[0] = newCode(symbol, length)
		for n := 1; n < len(span); n *= 2 {
			copy(span[n:], span[:n])
		}
	})
	if !fits {
		return nil, fault.Damaged.Errorf("a Huffman table is invalid")
	}
	for i := range h.quick {
		if c := h.slow(uint64(i) << (64 - quickBits)); c.length() <= quickBits {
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

// extend reads a value of size bits from the top of window (F.2.2.1). One that starts with a 0 is negative, and stands
// for its bits less 2^size-1. A mask picks that term, since a branch on the sign could not be predicted.
func extend(window uint64, size uint) int32 {
	bits := int32(window >> 1 >> (63 - size)) // in two shifts, so that size may be 0
	ifNegative := int32(^int64(window) >> 63)
	return bits + ifNegative&(1-1<<size)
}

// order gives the index and the quantiser of each coefficient, by its step in zigzag order (A.3.6). It has an entry
// for every byte, so that it needs no bounds check. Those past 63 harmlessly write a zero to the last index.
type order [256]struct {
	index     uint8 // in a kernel.Block
	quantiser int16
}

func newOrder(quantisers *[64]int16) *order {
	var o order
	for k := range o {
		o[k].index = 63
		if k < 64 {
			o[k].index, o[k].quantiser = kernel.Zigzag[k], quantisers[k]
		}
	}
	return &o
}

// maxBlockBytes is more than the longest block, and one look ahead. An offset of one byte cannot leave it, so reads
// within a block need no bounds check.
const maxBlockBytes = 256 + 8

// bitstream is one restart interval. A file has a 0 after each 0xff of coded data, so that it is not taken for a
// marker (B.1.1.5). Removing those beforehand lets the decoder read eight bytes at a time.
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

// lastNeeded is, for each side that a block may be shrunk to, the last step in zigzag order that lies within the top
// left square of that side.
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
	if !next.valid() {
		return false
	}
	c.predicted += next.value()
	table, order := c.ac, c.order
	dst[0] = c.predicted * order[0].quantiser

	k := uint8(0) // the step in zigzag order
	window, at = window<<next.length(), at+next.length()
	for k < last {
		// What is left of window is enough for the look-up, so reading afresh
		// runs beside it and not before it.
		next = table.quick[window>>(64-quickBits)]
		window = binary.BigEndian.Uint64(data[uint8(at/8):]) << (at % 8)
		if next == 0 {
			next = table.slow(window)
			if !next.valid() {
				return false
			}
		}
		window, at = window<<next.length(), at+next.length()
		k += next.skip()
		dst[order[k].index%64] = next.value() * order[k].quantiser
	}
	// The rest of the block is not needed, and is passed over several codes at a time.
	for k < 63 {
		next = table.skim[window>>(64-quickBits)]
		window = binary.BigEndian.Uint64(data[uint8(at/8):]) << (at % 8)
		if next == 0 || k+uint8(next.value()) >= 63 {
			next = table.slow(window)
			if !next.valid() {
				return false
			}
		}
		window, at = window<<next.length(), at+next.length()
		k += next.skip()
	}
	b.at += at - b.at%8
	// A block ends with its last coefficient, or with an end-of-block code. Anything between is a run too long.
	return (k == 63 || k >= blockEnd) && b.at <= b.end
}
