package jpeg

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"viewimage/prep/internal/codec/kernel"
)

// codebook gives the code of each symbol, by class.
type codebook [2][256]struct{ bits, length uint16 }

// codebooks are the typical tables, for luma and chroma.
var codebooks = func() (books [2]codebook) {
	for class, specs := range typicalTables {
		for t, spec := range specs {
			spec.eachCode(func(symbol byte, bits uint32, length uint) {
				entry := &books[t][class][symbol]
				entry.bits, entry.length = uint16(bits), uint16(length)
			})
		}
	}
	return books
}()

// bitWriter codes one restart interval. Byte stuffing is added at the end, in bulk.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint // bits of pending that are not in out
}

var bitWriters = sync.Pool{New: func() any { return new(bitWriter) }}

func newBitWriter() *bitWriter {
	w := bitWriters.Get().(*bitWriter)
	w.out, w.count = w.out[:0], 0
	return w
}

// block codes coefficients in zigzag order (F.1.2). It visits only those that
// nonZero marks.
func (w *bitWriter) block(b *kernel.Block, nonZero uint64, book *codebook) {
	if cap(w.out)-len(w.out) < maxBlockBytes {
		w.out = slices.Grow(w.out, max(len(w.out), 16<<10))
	}
	out, n := (*[maxBlockBytes]byte)(w.out[len(w.out):cap(w.out)]), uint8(0)
	pending, count := w.pending, w.count
	// put stores a whole word every time, and moves on by the bytes that are full, so it has no branch. The masks show
	// the compiler that shifts are below 64.
	put := func(bits uint64, length uint) {
		pending, count = pending<<(length&63)|bits, count+length
		binary.BigEndian.PutUint64(out[n:], pending<<((64-count)&63))
		n, count = n+uint8(count/8), count%8
	}
	size, value := sizeAndBits(b[0])
	entry := book[dc][uint8(size)]
	put(uint64(entry.bits)<<(size&63)|value, uint(entry.length)+size)
	last := 0
	// Each round clears the lowest bit that is set. Bit 0 is the DC coefficient, which is done.
	for nonZero &^= 1; nonZero != 0; nonZero &= nonZero - 1 {
		k := bits.TrailingZeros64(nonZero)
		run := uint(k - last - 1)
		for ; run > 15; run -= 16 {
			put(uint64(book[ac][sixteenZero].bits), uint(book[ac][sixteenZero].length))
		}
		size, value = sizeAndBits(b[k%64])
		entry, last = book[ac][uint8(run<<4|size)], k
		put(uint64(entry.bits)<<(size&63)|value, uint(entry.length)+size)
	}
	if last < 63 {
		put(uint64(book[ac][endOfBlock].bits), uint(book[ac][endOfBlock].length))
	}
	w.out, w.pending, w.count = w.out[:len(w.out)+int(n)], pending, count
}

// sizeAndBits gives the size of a value, and the bits that stand for it. Those of a negative value are the low bits of
// one less than it (F.1.2.1.1).
func sizeAndBits(v int16) (size uint, value uint64) {
	sign := int32(v) >> 31 // -1 if negative, or else 0
	lowered := int32(v) + sign
	magnitude := lowered ^ sign
	size = uint(sizes[magnitude&2047])
	return size, uint64(uint32(lowered) & (1<<(size&31) - 1))
}

// sizes is bits.Len, whose instruction is slow on some processors.
var sizes = func() (s [2048]uint8) {
	for v := range s {
		s[v] = uint8(bits.Len(uint(v)))
	}
	return s
}()

// finish returns the coded bytes and a marker. The writer must not be used again.
func (w *bitWriter) finish(marker byte) []byte {
	defer bitWriters.Put(w)
	if w.count > 0 {
		w.out = append(w.out, byte(w.pending<<(8-w.count))|0xff>>w.count) // padded with ones (F.1.2.3)
	}
	// The last 0xff starts the marker, which takes the place of its stuffing.
	stuffed := bytes.ReplaceAll(append(w.out, 0xff), []byte{0xff}, []byte{0xff, 0})
	stuffed[len(stuffed)-1] = marker
	return stuffed
}
