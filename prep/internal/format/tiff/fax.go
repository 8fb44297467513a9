package tiff

import (
	"io"

	"viewimage/env/fault"
)

var errFax = fault.Damaged.Errorf("its fax data is corrupt")

// fax reads all three fax codings, a whole row to each Read. x/image refuses
// the fill bits and two-dimensional Group 3 that fax programs write.
type fax struct {
	data               []byte
	at                 int // in bits
	width, compression int
	mixed              bool // each Group 3 row says how it is coded

	// The columns where the colour changes, in the last row and in this one. Even entries start black, and odd ones
	// white, so the length of changes tells the colour of the next run.
	above, changes []int
}

// peek returns the next 13 bits, which lie within three bytes. Past the end they are zeros.
func (f *fax) peek() int {
	var b [3]byte
	copy(b[:], f.data[min(f.at/8, len(f.data)):])
	window := int(b[0])<<16 | int(b[1])<<8 | int(b[2])
	bitsAfter := 24 - faxCodeBits - f.at%8
	return window >> bitsAfter & (1<<faxCodeBits - 1)
}

func (f *fax) bit() bool {
	set := f.peek()>>(faxCodeBits-1) == 1
	f.at++
	return set
}

// code returns -1 for bits that are no code.
func (f *fax) code(table int) int {
	entry := faxTables()[table][f.peek()]
	if entry.length == 0 {
		return -1
	}
	f.at += int(entry.length)
	return int(entry.index)
}

// run adds the change at the end of a run from x, and returns it, or -1.
func (f *fax) run(x int) int {
	for x >= 0 && x <= f.width {
		index := f.code(len(f.changes) % 2)
		if index < 0 {
			break
		}
		if index < firstMakeUp {
			f.changes = append(f.changes, x+index)
			return x + index
		}
		x += 64 * (index - firstMakeUp + 1)
	}
	return -1
}

func (f *fax) Read(row []byte) (int, error) {
	f.above, f.changes = f.changes, f.above[:0]
	relative := f.compression == group4 // T.6 codes every row against the one above, and the first against white
	switch f.compression {
	case modifiedHuffman: // each row starts on a byte
		f.at = (f.at + 7) &^ 7
	case group3:
		// The end-of-line code is eleven zeros and a one, after any zeros of fill (T.4, 4.1.2 and 4.1.3).
		if f.peek()>>(faxCodeBits-11) == 0 {
			for f.at < 8*len(f.data) && !f.bit() {
				continue
			}
		}
		relative = f.mixed && !f.bit() // T.4, 4.2.2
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
	f.paint(row)
	return len(row), nil
}

// paint sets the bits of the black pixels.
func (f *fax) paint(row []byte) {
	clear(row)
	for i := 0; i < len(f.changes); i += 2 {
		for x, end := f.changes[i], f.changeAt(f.changes, i+1); x < end; x++ {
			row[x/8] |= 0x80 >> (x % 8)
		}
	}
}

// changeAt takes the end of the row for any change past the last.
func (f *fax) changeAt(changes []int, i int) int {
	if i < len(changes) {
		return changes[i]
	}
	return f.width
}

// relativeRow reads a row that is coded against the one above (T.4, 4.2.1.3; T.6, 2.2), and returns where it ended,
// or -1. In the words of those, x is a0, and b is the index of b1.
func (f *fax) relativeRow() int {
	x, b := -1, 0
	for x < f.width && len(f.changes) <= f.width+1 {
		// b1 is the first change above that is right of x, and to the other colour. The search backs up a pair,
		// since a vertical mode may have moved left, and then keeps to the entries of that colour.
		pair := max(b-2, 0) &^ 1
		b = pair + len(f.changes)%2
		for f.changeAt(f.above, b) <= x {
			b += 2
		}
		next := -1
		switch mode := f.code(modeTable); {
		case mode == passMode: // the run above ends before this one does
			next = f.changeAt(f.above, b+1)
		case mode == horizontalMode: // two runs follow
			next = f.run(f.run(max(x, 0)))
		case mode >= 0: // the change is within three pixels of b1
			next = f.changeAt(f.above, b) + mode - straightDown
			f.changes = append(f.changes, next)
		}
		if next < max(x, 0) {
			return -1
		}
		x = next
	}
	return x
}
