package tiff

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"
)

// The codes of ITU-T T.4, tables 2 and 3: for runs of 0 to 63, and then for
// multiples of 64.
const (
	whiteCodes = `00110101 000111 0111 1000 1011 1100 1110 1111 10011 10100 00111 01000 001000 000011 110100 110101
101010 101011 0100111 0001100 0001000 0010111 0000011 0000100 0101000 0101011 0010011 0100100 0011000 00000010 00000011 00011010
00011011 00010010 00010011 00010100 00010101 00010110 00010111 00101000 00101001 00101010 00101011 00101100 00101101 00000100 00000101 00001010
00001011 01010010 01010011 01010100 01010101 00100100 00100101 01011000 01011001 01011010 01011011 01001010 01001011 00110010 00110011 00110100
11011 10010 010111 0110111 00110110 00110111 01100100 01100101 01101000 01100111 011001100 011001101 011010010 011010011
011010100 011010101 011010110 011010111 011011000 011011001 011011010 011011011 010011000 010011001 010011010 011000 010011011`
	blackCodes = `0000110111 010 11 10 011 0011 0010 00011 000101 000100 0000100 0000101 0000111 00000100 00000111 000011000
0000010111 0000011000 0000001000 00001100111 00001101000 00001101100 00000110111 00000101000 00000010111 00000011000 000011001010
000011001011 000011001100 000011001101 000001101000 000001101001 000001101010 000001101011 000011010010 000011010011 000011010100
000011010101 000011010110 000011010111 000001101100 000001101101 000011011010 000011011011 000001010100 000001010101 000001010110
000001010111 000001100100 000001100101 000001010010 000001010011 000000100100 000000110111 000000111000 000000100111 000000101000
000001011000 000001011001 000000101011 000000101100 000001011010 000001100110 000001100111
0000001111 000011001000 000011001001 000001011011 000000110011 000000110100 000000110101 0000001101100 0000001101101 0000001001010
0000001001011 0000001001100 0000001001101 0000001110010 0000001110011 0000001110100 0000001110101 0000001110110 0000001110111
0000001010010 0000001010011 0000001010100 0000001010101 0000001011010 0000001011011 0000001100100 0000001100101`
	longCodes = ` 00000001000 00000001100 00000001101 000000010010 000000010011 000000010100 000000010101 000000010110 000000010111
000000011100 000000011101 000000011110 000000011111`

	// Table 4: vertical, from 3 left to 3 right, and then horizontal and pass.
	modeCodes                = "0000010 000010 010 1 011 000011 0000011 001 0001"
	horizontalMode, passMode = 7, 8
)

const faxCodeBits = 13

// faxTable gives, by the next bits, a code's place in its list and its length.
type faxTable [1 << faxCodeBits]struct{ index, length uint8 }

var faxTables = sync.OnceValue(func() *[3]faxTable {
	var tables [3]faxTable
	for t, list := range []string{whiteCodes + longCodes, blackCodes + longCodes, modeCodes} {
		for index, code := range strings.Fields(list) {
			bits, _ := strconv.ParseUint(code, 2, 16) // a constant
			spare := faxCodeBits - len(code)
			for i := bits << spare; i < (bits+1)<<spare; i++ {
				tables[t][i].index, tables[t][i].length = uint8(index), uint8(len(code))
			}
		}
	}
	return &tables
})

var errFax = errors.New("its fax data is corrupt")

// fax reads all three fax codings, a whole row to each Read. x/image refuses
// the fill bits and two-dimensional Group 3 that fax programs write.
type fax struct {
	data               []byte
	at                 int // in bits
	width, compression int
	mixed              bool  // each Group 3 row says how it is coded
	above, changes     []int // the columns where the colour changes
}

func (f *fax) peek() int {
	var window [3]byte
	copy(window[:], f.data[min(f.at/8, len(f.data)):])
	return (int(window[0])<<16 | int(window[1])<<8 | int(window[2])) >> (24 - faxCodeBits - f.at%8) & (1<<faxCodeBits - 1)
}

func (f *fax) bit() bool {
	set := f.peek()>>(faxCodeBits-1) == 1
	f.at++
	return set
}

// code returns -1 for bits that are no code.
func (f *fax) code(table int) int {
	entry := faxTables()[table][f.peek()]
	if f.at += int(entry.length); entry.length == 0 {
		return -1
	}
	return int(entry.index)
}

// run adds the change at the end of a run from x, and returns it, or -1.
func (f *fax) run(x int) int {
	for x >= 0 && x <= f.width {
		index := f.code(len(f.changes) % 2)
		if index < 0 {
			break
		}
		if index < 64 {
			f.changes = append(f.changes, x+index)
			return x + index
		}
		x += 64 * (index - 63)
	}
	return -1
}

func (f *fax) Read(row []byte) (int, error) {
	f.above, f.changes = f.changes, f.above[:0]
	relative := f.compression == group4
	switch f.compression {
	case modifiedHuffman:
		f.at = (f.at + 7) &^ 7
	case group3:
		if f.peek()>>2 == 0 { // fill, and the end-of-line code
			for f.at < 8*len(f.data) && !f.bit() {
				continue
			}
		}
		relative = f.mixed && !f.bit()
	}
	x := 0
	if relative {
		x = f.relativeRow()
	}
	for !relative && x >= 0 && x < f.width && len(f.changes) <= f.width {
		x = f.run(x)
	}
	if f.at > 8*len(f.data) {
		return 0, io.ErrUnexpectedEOF
	}
	if x != f.width {
		return 0, errFax
	}
	clear(row)
	for i := 0; i < len(f.changes); i += 2 {
		for x, end := f.changes[i], f.changeAt(f.changes, i+1); x < end; x++ {
			row[x/8] |= 0x80 >> (x % 8)
		}
	}
	return len(row), nil
}

func (f *fax) changeAt(changes []int, i int) int {
	if i < len(changes) {
		return changes[i]
	}
	return f.width
}

// relativeRow follows T.4, 4.2.1.3, and returns where it ended.
func (f *fax) relativeRow() int {
	x, b := -1, 0
	for x < f.width && len(f.changes) <= f.width+1 {
		// b is the first change above that is right of x, and to the other colour.
		for b = max(b-2, 0)&^1 | len(f.changes)%2; f.changeAt(f.above, b) <= x; {
			b += 2
		}
		next := -1
		switch mode := f.code(2); {
		case mode == passMode:
			next = f.changeAt(f.above, b+1)
		case mode == horizontalMode:
			next = f.run(f.run(max(x, 0)))
		case mode >= 0:
			next = f.changeAt(f.above, b) + mode - 3
			f.changes = append(f.changes, next)
		}
		if next < max(x, 0) {
			return -1
		}
		x = next
	}
	return x
}
