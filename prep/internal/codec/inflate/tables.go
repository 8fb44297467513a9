package inflate

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// entry is what a code means. Its bytes, from the lowest, are the bits of the
// code and its extra bits together, the bits of the code alone with the kind,
// and two for the base of its value. Zero is no code.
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

func (e entry) value(window uint64) int {
	return e.base() + int(window&(1<<e.total()-1)>>e.length())
}

func (e entry) endOfBlock() error {
	if e&end == 0 {
		return ErrCorrupt
	}
	return nil
}

// The meanings of the symbols (3.2.5).
var literalEntries, distanceEntries = func() (literals [288]entry, distances [32]entry) {
	for symbol := range 256 {
		literals[symbol] = newEntry(literal, symbol, 0)
	}
	literals[256], literals[285] = end, newEntry(match, 258, 0)
	for i, base := 0, 3; i < 28; i++ {
		extra := max(i/4-1, 0)
		literals[257+i], base = newEntry(match, base, extra), base+1<<extra
	}
	for i, base := 0, 1; i < 30; i++ {
		extra := max(i/2-1, 0)
		distances[i], base = newEntry(match, base, extra), base+1<<extra
	}
	return literals, distances
}()

const (
	quickBits = 11
	quickSize = 1 << quickBits
)

// table is a Huffman code.
type table struct {
	quick  [quickSize]entry // by the next bits, for codes that are no longer
	counts [16]int          // of codes of each length
	sorted [288]entry       // in the order of their codes
}

// build assigns the codes (3.2.2), and reports whether they fit their lengths.
func (t *table) build(lengths []byte, meanings []entry) bool {
	t.counts = [16]int{}
	for _, length := range lengths {
		t.counts[length]++
	}
	var place [16]int
	for length := 2; length < 16; length++ {
		place[length] = place[length-1] + t.counts[length-1]
	}
	for symbol, length := range lengths {
		if length > 0 {
			t.sorted[place[length]] = meanings[symbol] + entry(length)<<8 + entry(length)
			place[length]++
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
				t.quick[bits.Reverse16(uint16(code+i))>>(16-length)] = e
			}
		}
		code, sorted = (code+count)<<1, sorted[count:]
	}
	return true
}

// slow finds any code, a bit at a time.
func (t *table) slow(window uint64) entry {
	offset, place := 0, 0 // offset counts from the first code of the length
	for _, count := range t.counts[1:] {
		if offset, window = offset<<1|int(window&1), window>>1; offset < count {
			return t.sorted[place+offset]
		}
		offset, place = offset-count, place+count
	}
	return 0
}

var fixedLengths = slices.Concat(bytes.Repeat([]byte{8}, 144), bytes.Repeat([]byte{9}, 112), bytes.Repeat([]byte{7}, 24),
	bytes.Repeat([]byte{8}, 8), bytes.Repeat([]byte{5}, 32))

// readHeader starts a block (3.2.3).
func (s *Stream) readHeader() error {
	s.final = s.bits(1) == 1
	lengths, literals := fixedLengths, len(literalEntries)
	switch s.bits(2) {
	case 0:
		sizes, err := s.Bytes(4)
		if err != nil || sizes[0] != ^sizes[2] || sizes[1] != ^sizes[3] {
			return ErrCorrupt
		}
		s.stored = int(binary.LittleEndian.Uint16(sizes))
		return nil
	case 2:
		literals = 257 + s.bits(5)
		lengths = s.readLengths(literals + 1 + s.bits(5))
	case 3:
		return ErrCorrupt
	}
	if lengths == nil || !s.literals.build(lengths[:literals], literalEntries[:]) || !s.distances.build(lengths[literals:], distanceEntries[:]) {
		return ErrCorrupt
	}
	s.inBlock = true
	return nil
}

// readLengths reads n code lengths (3.2.7), or returns nil.
func (s *Stream) readLengths(n int) []byte {
	var own [19]byte
	for _, symbol := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:4+s.bits(4)] {
		own[symbol] = byte(s.bits(3))
	}
	if !s.distances.build(own[:], literalEntries[:]) { // that table is free until this is done
		return nil
	}
	lengths := make([]byte, 0, n)
	for len(lengths) < n {
		e := s.distances.quick[s.peek()%quickSize]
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
