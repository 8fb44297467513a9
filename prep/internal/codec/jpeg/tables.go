package jpeg

import (
	"encoding/hex"
	"slices"
)

// tableSpec is a Huffman table as a file has it (B.2.4.2).
type tableSpec struct {
	counts  [16]byte // of codes of each length
	symbols []byte
}

// eachCode calls visit for each symbol, and reports whether the codes fit their lengths. Codes count up from 0, and
// gain a low bit at each new length (annex C).
func (t tableSpec) eachCode(visit func(symbol byte, code uint32, length uint)) bool {
	code, symbols := uint32(0), t.symbols
	for i, count := range t.counts {
		if code+uint32(count) > 2<<i {
			return false
		}
		for _, symbol := range symbols[:count] {
			visit(symbol, code, uint(i+1))
			code++
		}
		code, symbols = code<<1, symbols[count:]
	}
	return true
}

const (
	dc, ac = 0, 1 // table classes: for a block's first coefficient, its mean, and for the other 63

	// The two AC symbols that have no value (F.1.2.2.1).
	endOfBlock  = 0x00 // all the rest are zero
	sixteenZero = 0xf0 // a part of a run that is too long for one symbol
)

// typicalTables are those of annex K.3, by class, for luma and chroma. Frames
// from webcams leave them out, and we encode with them.
var typicalTables = [2][2]tableSpec{
	dc: {
		{[16]byte{0, 1, 5, 1, 1, 1, 1, 1, 1}, dcSymbols},
		{[16]byte{0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1}, dcSymbols},
	},
	ac: {
		{[16]byte{0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125}, acSymbols(
			"01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282",
		)},
		{[16]byte{0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119}, acSymbols(
			"000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f1",
		)},
	},
}

// dcSymbols are the sizes that a DC difference may have (table F.1).
var dcSymbols = []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}

// acSymbols takes, in hexadecimal, those with codes shorter than 16 bits. The rest follow in rising order: every run
// of 0 to 15 zeros, with every size of 1 to 10 bits (tables K.5 and K.6).
func acSymbols(short string) []byte {
	symbols, _ := hex.DecodeString(short) // a constant
	for s := range 256 {
		if size := s & 15; size >= 1 && size <= 10 && !slices.Contains(symbols, byte(s)) {
			symbols = append(symbols, byte(s))
		}
	}
	return symbols
}

// typicalQuantisers are those of annex K.1, for luma and chroma. Each divides the coefficient at its position in a
// block, so the finer detail to the right and below is kept more coarsely.
var typicalQuantisers = [2][64]byte{{
	16, 11, 10, 16, 24, 40, 51, 61,
	12, 12, 14, 19, 26, 58, 60, 55,
	14, 13, 16, 24, 40, 57, 69, 56,
	14, 17, 22, 29, 51, 87, 80, 62,
	18, 22, 37, 56, 68, 109, 103, 77,
	24, 35, 55, 64, 81, 104, 113, 92,
	49, 64, 78, 87, 103, 121, 120, 101,
	72, 92, 95, 98, 112, 100, 103, 99,
}, {
	17, 18, 24, 47, 99, 99, 99, 99,
	18, 21, 26, 66, 99, 99, 99, 99,
	24, 26, 56, 99, 99, 99, 99, 99,
	47, 66, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99,
}}
