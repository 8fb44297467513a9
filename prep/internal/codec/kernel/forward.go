package kernel

// Zigzag gives the index in a Block of each coefficient, in the order of a file. That runs along the diagonals, up and
// down in turn, from the lowest frequency to the highest (ITU-T T.81, figure A.6).
var Zigzag = func() (order [64]uint8) {
	k := 0
	for diagonal := range 15 {
		for i := max(0, diagonal-7); i <= min(diagonal, 7); i++ {
			x, y := i, diagonal-i
			if diagonal%2 == 1 {
				x, y = y, x
			}
			order[k] = uint8(8*y + x)
			k++
		}
	}
	return order
}()

// shuffle is Zigzag as VPSHUFB wants it: [q][r] picks from row r what belongs
// in quarter q of the result.
type shuffle = [4][8][32]byte

var zigzagShuffle = func() *shuffle {
	var s shuffle
	for k, at := range Zigzag {
		for row := range uint8(8) {
			pick := s[k/16][row][2*(k%16):]
			pick[0], pick[1] = 0x80, 0x80 // picks zero
			if row == at/8 {
				pick[0], pick[1] = at%8*2, at%8*2+1
			}
		}
	}
	return &s
}()

// Divisors are the reciprocals of a quantisation table, times 1<<17, since multiplying is faster than dividing.
type Divisors = [64]int32

// NewDivisors takes a table in the order of a Block.
func NewDivisors(table *[64]byte) *Divisors {
	var d Divisors
	for i, q := range table {
		d[i] = (1<<17 + int32(q)/2) / int32(q)
	}
	return &d
}

// Forward transforms and quantises 8x8 samples, into zigzag order. Bit k of the
// result is set if coefficient k is not zero.
func Forward(dst *Block, src []byte, stride int, d *Divisors) uint64 {
	_ = src[7*stride+7]
	if useAVX2 {
		return forwardAVX2(dst, src, stride, forwardBasis, d, zigzagShuffle)
	}
	return forward(dst, src, stride, d)
}

func forward(dst *Block, src []byte, stride int, d *Divisors) (nonZero uint64) {
	var rows [8][8]int32
	for x := range 8 {
		var column [8]int32
		for y := range column {
			column[y] = int32(src[y*stride+x]) - 128
		}
		forwardOf8(&column)
		for y := range column {
			rows[y][x] = between(column[y])
		}
	}
	for y := range rows {
		forwardOf8(&rows[y])
	}
	for k := 63; k >= 0; k-- {
		at := Zigzag[k] % 64
		eighths := rows[at/8][at%8] >> (secondShift - 3)
		v := (eighths*d[at] + 1<<19) >> 20 // rounds away those 3 bits, and the divisor's 17
		isNonZero := uint32(v|-v) >> 31    // of v and -v, one is negative unless both are zero
		dst[k] = int16(v)
		nonZero = nonZero<<1 | uint64(isNonZero)
	}
	return nonZero
}
