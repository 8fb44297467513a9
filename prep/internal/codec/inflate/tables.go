package inflate

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"viewimage/prep/internal/codec/kernel"
)

// entry is what a code means, packed into one word so that a look-up is one load. Zero is no code. kernel.Inflate
// reads entries too.
//
//	bits 0-5    the length of the code and of the extra bits that follow it
//	bits 8-11   the length of the code alone
//	bits 13-15  the kind
//	bits 16-31  the base: a literal byte, or the least length or distance, to which the extra bits are added
type entry uint32

// The kinds of entry.
const (
	literal entry = 1 << 15
	match   entry = 1 << 14 // a length, or a distance
	end     entry = 1 << 13
)

func newEntry(kind entry, base, extraBits int) entry { return entry(base<<16|extraBits) | kind }

func (e entry) total() uint  { return uint(e & 63) }
func (e entry) length() uint { return uint(e >> 8 & 15) }
func (e entry) base() int    { return int(e >> 16) }

// value adds the extra bits to the base. The window starts with the code.
func (e entry) value(window uint64) int {
	return e.base() + int(window&(1<<e.total()-1)>>e.length())
}

func (e entry) endOfBlock() error {
	if e&end == 0 {
		return ErrCorrupt
	}
	return nil
}

// The meanings of the symbols (3.2.5). Those below 256 are literals, 256 ends a block, and the rest are lengths. Every
// four lengths, and every two distances, take one more extra bit. The last two symbols of each kind are unused.
var literalEntries, distanceEntries = func() (literals [288]entry, distances [32]entry) {
	for symbol := range 256 {
		literals[symbol] = newEntry(literal, symbol, 0)
	}
	literals[256], literals[285] = end, newEntry(match, 258, 0)
	for i, base := 0, 3; i < 28; i++ {
		extra := max(i/4-1, 0)
		literals[257+i] = newEntry(match, base, extra)
		base += 1 << extra
	}
	for i, base := 0, 1; i < 30; i++ {
		extra := max(i/2-1, 0)
		distances[i] = newEntry(match, base, extra)
		base += 1 << extra
	}
	return literals, distances
}()

const (
	quickBits = 11 // covers nearly all codes, in a table that is cheap to build for each block
	quickSize = 1 << quickBits
)

// table is a Huffman code.
type table struct {
	quick  kernel.Codes // by the next bits, for codes that are no longer
	counts [16]int      // of codes of each length
	sorted [288]entry   // in the order of their codes
}

// build assigns the codes, and reports whether they fit their lengths. The lengths alone fix them: shorter codes come
// first, and those of one length count up in the order of their symbols (3.2.2).
func (t *table) build(lengths []byte, meanings []entry) bool {
	t.counts = [16]int{}
	for _, length := range lengths {
		t.counts[length]++
	}
	var index [16]int // in sorted, of the next code of each length
	for length := 2; length < 16; length++ {
		index[length] = index[length-1] + t.counts[length-1]
	}
	for symbol, length := range lengths {
		if length > 0 {
			t.sorted[index[length]] = meanings[symbol] + entry(length)<<8 + entry(length) // both lengths
			index[length]++
		}
	}
	// The table doubles with each length, and keeps the shorter codes in both halves.
	code, sorted := 0, t.sorted[:]
	t.quick[0] = 0
	for length := 1; length < 16; length++ {
		count := t.counts[length]
		if code+count > 1<<length {
			return false
		}
		if length <= quickBits {
			copy(t.quick[1<<(length-1):], t.quick[:1<<(length-1)])
			for i, e := range sorted[:count] {
				// Codes alone are packed from their highest bit on (3.1.1).
				t.quick[bits.Reverse16(uint16(code+i))>>(16-length)] = uint32(e)
			}
		}
		code, sorted = (code+count)<<1, sorted[count:]
	}
	return true
}

// lookUp finds a short code at the start of window.
func (t *table) lookUp(window uint64) entry { return entry(t.quick[window%quickSize]) }

// slow finds any code, a bit at a time.
func (t *table) slow(window uint64) entry {
	offset, index := 0, 0 // offset counts from the first code of the length
	for _, count := range t.counts[1:] {
		offset = offset<<1 | int(window&1)
		window >>= 1
		if offset < count {
			return t.sorted[index+offset]
		}
		offset, index = offset-count, index+count
	}
	return 0
}

// fixedLengths are those of a block that states none (3.2.6).
var fixedLengths = slices.Concat(
	bytes.Repeat([]byte{8}, 144), // literals 0 to 143
	bytes.Repeat([]byte{9}, 112), // literals 144 to 255
	bytes.Repeat([]byte{7}, 24),  // symbols 256 to 279
	bytes.Repeat([]byte{8}, 8),   // symbols 280 to 287
	bytes.Repeat([]byte{5}, 32),  // distances
)

// The types of block (3.2.3).
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

// readHeader starts a block (3.2.3).
func (s *Stream) readHeader() error {
	s.final = s.bits(1) == 1
	lengths, literals := fixedLengths, len(literalEntries)
	switch s.bits(2) {
	case storedBlock:
		sizes, err := s.Bytes(4) // the size, and its complement (3.2.4)
		if err != nil || sizes[0] != ^sizes[2] || sizes[1] != ^sizes[3] {
			return ErrCorrupt
		}
		s.stored = int(binary.LittleEndian.Uint16(sizes))
		return nil
	case fixedBlock:
	case dynamicBlock:
		literals = 257 + s.bits(5)
		distances := 1 + s.bits(5)
		lengths = s.readLengths(literals + distances)
	default:
		return ErrCorrupt
	}
	if lengths == nil ||
		!s.literals.build(lengths[:literals], literalEntries[:]) ||
		!s.distances.build(lengths[literals:], distanceEntries[:]) {
		return ErrCorrupt
	}
	s.inBlock = true
	return nil
}

// lengthOrder is the order in which a block gives the code for its code lengths. The rarest come last, so that they
// can be left out.
var lengthOrder = []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// readLengths reads n code lengths, or returns nil. They have a Huffman code of their own, in which 16 repeats the
// last length, and 17 and 18 are runs of zeros (3.2.7).
func (s *Stream) readLengths(n int) []byte {
	var own [19]byte
	for _, symbol := range lengthOrder[:4+s.bits(4)] {
		own[symbol] = byte(s.bits(3))
	}
	if !s.distances.build(own[:], literalEntries[:]) { // that table is free until this is done
		return nil
	}
	lengths := make([]byte, 0, n)
	for len(lengths) < n {
		e := s.distances.lookUp(s.peek())
		s.at += e.length()
		length, times := byte(e.base()), 1
		switch {
		case e == 0, length == 16 && len(lengths) == 0:
			return nil
		case length == 16:
			length, times = lengths[len(lengths)-1], 3+s.bits(2)
		case length == 17:
			length, times = 0, 3+s.bits(3)
		case length == 18:
			length, times = 0, 11+s.bits(7)
		}
		for range times {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) > n {
		return nil
	}
	return lengths
}
