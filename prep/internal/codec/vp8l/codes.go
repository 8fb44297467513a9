package vp8l

import "math/bits"

const (
	maxCodeLength = 15
	maxQuickBits  = 10
)

// entry is a symbol, above four bits for the length of its code.
type entry uint16

// longCode stands in the quick table for the codes that do not fit it. No alphabet reaches its symbol.
const longCode = ^entry(0)

func (e entry) symbol() uint32 { return uint32(e >> 4) }
func (e entry) length() uint   { return uint(e & 15) }

// code is a canonical prefix code (3.7.2.1).
type code struct {
	quick  []entry                   // by the next bits; its length is a power of two
	counts [maxCodeLength + 1]uint16 // of the codes of each length
	sorted []entry                   // in the order of their codes
}

// first returns the entry of the code that a window of bits starts with.
func (c *code) first(window uint64) entry {
	e := c.quick[window&uint64(len(c.quick)-1)]
	if e == longCode {
		return c.search(window)
	}
	return e
}

// search goes a bit at a time. The codes of one length are consecutive numbers, so a code less the lowest of its length
// is its rank among them. Every code is complete, so it always finds one.
func (c *code) search(window uint64) entry {
	rank, shorter := 0, 0
	for length := 1; ; length++ {
		rank, window = rank<<1|int(window&1), window>>1
		count := int(c.counts[length])
		if rank < count {
			return c.sorted[shorter+rank]
		}
		rank, shorter = rank-count, shorter+count
	}
}

func (c *code) read(r *bitReader) int {
	e := c.first(r.peek())
	r.at += e.length()
	return int(e.symbol())
}

// newCode takes the length of each symbol's code, which is 0 for those that are not used.
func newCode(lengths []byte) (c code, err error) {
	for _, length := range lengths {
		c.counts[length]++
	}
	var starts [maxCodeLength + 1]int
	used, longest, filled := 0, 0, 0
	for length := 1; length <= maxCodeLength; length++ {
		if count := int(c.counts[length]); count > 0 {
			starts[length] = used
			used, longest, filled = used+count, length, filled+count<<(maxCodeLength-length)
		}
	}
	c.sorted = make([]entry, used)
	for symbol, length := range lengths {
		if length > 0 {
			c.sorted[starts[length]] = entry(symbol)<<4 | entry(length)
			starts[length]++
		}
	}
	if used == 1 { // a lone symbol takes no bits
		c.quick = []entry{c.sorted[0] &^ 15}
		return c, nil
	}
	if filled != 1<<maxCodeLength {
		return c, errCorrupt
	}
	c.quick = make([]entry, 1<<min(longest, maxQuickBits))
	var next uint16 // the next code, at the top of the word; the stream has its highest bit first
	for _, e := range c.sorted {
		at, step := int(bits.Reverse16(next)), 1<<e.length()
		next += 1 << (16 - e.length())
		if e.length() > maxQuickBits {
			at, e = at%len(c.quick), longCode
		}
		for ; at < len(c.quick); at += step {
			c.quick[at] = e
		}
	}
	return c, nil
}

// readCode reads the code of an alphabet of this many symbols.
func readCode(r *bitReader, symbols int) (code, error) {
	lengths := make([]byte, symbols)
	if simple := r.take(1) == 1; !simple {
		if err := readLengths(r, lengths); err != nil {
			return code{}, err
		}
		return newCode(lengths)
	}
	// One or two symbols are listed (3.7.2.1.1), and the first may have a single bit.
	count, width := r.take(1)+1, 1+7*r.take(1)
	for range count {
		symbol := r.take(width)
		if symbol >= symbols {
			return code{}, errCorrupt
		}
		lengths[symbol], width = 1, 8
	}
	return newCode(lengths)
}

// readLengths reads lengths that are themselves in a prefix code (3.7.2.1.2).
func readLengths(r *bitReader, lengths []byte) error {
	const repeatLast, fewZeros, manyZeros = 16, 17, 18
	order := [...]byte{fewZeros, manyZeros, 0, 1, 2, 3, 4, 5, repeatLast, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	var tokenLengths [len(order)]byte
	for _, token := range order[:4+r.take(4)] {
		tokenLengths[token] = byte(r.take(3))
	}
	tokenCode, err := newCode(tokenLengths[:])
	if err != nil {
		return err
	}
	tokens := len(lengths)
	if r.take(1) == 1 {
		if tokens = 2 + r.take(2+2*r.take(3)); tokens > len(lengths) {
			return errCorrupt
		}
	}
	for last := byte(8); tokens > 0 && len(lengths) > 0; tokens-- {
		length, times := byte(0), 1
		switch token := tokenCode.read(r); token {
		case 0:
		case repeatLast:
			length, times = last, 3+r.take(2)
		case fewZeros:
			times = 3 + r.take(3)
		case manyZeros:
			times = 11 + r.take(7)
		default:
			length, last = byte(token), byte(token)
		}
		if times > len(lengths) {
			return errCorrupt
		}
		for i := range times {
			lengths[i] = length
		}
		lengths = lengths[times:]
	}
	return nil
}
