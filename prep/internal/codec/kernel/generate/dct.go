package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// dot adds up, for each p, factors[p] times the pair of words at the address
// first + p*step. That is one row of a matrix product.
func dot(factors []Op, first Mem, step int, vector func() VecVirtual) VecVirtual {
	var sum VecVirtual
	for p, factor := range factors {
		term := vector()
		VPBROADCASTD(first.Offset(p*step), term)
		VPMADDWD(factor, term, term)
		if p > 0 {
			VPADDD(sum, term, term)
		}
		sum = term
	}
	return sum
}

// basisColumns loads the weights of so many pairs of inputs.
func basisColumns(basis Mem, pairs int, vector func() VecVirtual) (columns []Op) {
	for p := range pairs {
		column := vector()
		VMOVDQU(basis.Offset(32*p), column)
		columns = append(columns, column)
	}
	return columns
}

// inverse transforms the rows, and then the columns.
func inverse(name string, size int, vector func() VecVirtual) {
	function(name, "func(dst []byte, stride int, b *[64]int16, m *[4][8][2]int16)")
	dst, stride, block, basis := slice("dst"), argument("stride"), pointer("b"), pointer("m")
	columns, half := basisColumns(basis, size/2, vector), splat(1<<9, vector)
	var rowPairs []Op
	for y := 0; y < size; y += 2 {
		even, odd := dot(columns, block.Offset(16*y), 4, vector), dot(columns, block.Offset(16*y+16), 4, vector)
		VPADDD(half, even, even)
		VPADDD(half, odd, odd)
		// Both rows lose ten bits, and end up as the low and high words of each lane, ready for VPMADDWD.
		VPSRAD(U8(10), even, even)
		VPSLLD(U8(16-10), odd, odd)
		VPBLENDW(U8(0b10101010), odd, even, even)
		rowPairs = append(rowPairs, even)
	}
	level := splat(257<<17, vector) // 128, and a half for rounding
	for y := 0; y < size; y += 4 {
		var rows []VecVirtual
		for i := range 4 {
			row := dot(rowPairs, basis.Offset(4*(y+i)), 32, vector)
			VPADDD(level, row, row)
			VPSRAD(U8(18), row, row)
			rows = append(rows, row)
		}
		storeRows(packBytes(rows), size, dst, stride)
	}
	finish()
}

// storeRows writes four rows, whose right halves are in the upper half of v.
func storeRows(v VecVirtual, size int, dst Mem, stride Register) {
	if size == 4 {
		for i := range 4 {
			VPEXTRD(U8(i), v, dst)
			ADDQ(stride, dst.Base)
		}
		return
	}
	right, top, bottom := XMM(), XMM(), XMM()
	VEXTRACTI128(U8(1), v, right)
	VPUNPCKLDQ(right, v.AsX(), top)
	VPUNPCKHDQ(right, v.AsX(), bottom)
	for _, two := range []VecVirtual{top, bottom} {
		VMOVQ(two, dst)
		VMOVHPS(two, dst.Idx(stride, 1))
		LEAQ(dst.Idx(stride, 2), dst.Base)
	}
}

// forward transforms the columns, and then the rows.
func forward() {
	function("forwardAVX2",
		"func(dst *[64]int16, src []byte, stride int, m *[4][8][2]int16, d *[64]int32, s *[4][8][32]byte) uint64")
	src, stride, basis, divisors := slice("src"), argument("stride"), pointer("m"), pointer("d")
	level := splat(128<<16|128, YMM) // the level shift, in both words of a lane
	var rowPairs []Op
	for range 4 {
		pair, lower := YMM(), XMM()
		VMOVQ(src, pair.AsX())
		VMOVQ(src.Idx(stride, 1), lower)
		VPUNPCKLBW(lower, pair.AsX(), pair.AsX())
		VPMOVZXBW(pair.AsX(), pair)
		VPSUBW(level, pair, pair)
		LEAQ(src.Idx(stride, 2), src.Base)
		rowPairs = append(rowPairs, pair)
	}
	scratch, half := AllocLocal(128), splat(1<<9, YMM)
	storeWords(scratch, func(y int) VecVirtual {
		row := dot(rowPairs, basis.Offset(4*y), 32, YMM)
		VPADDD(half, row, row)
		VPSRAD(U8(10), row, row)
		return row
	})
	columns, half := basisColumns(basis, 4, YMM), splat(1<<19, YMM)
	storeWords(scratch, func(y int) VecVirtual {
		row := dot(columns, scratch.Offset(16*y), 4, YMM)
		// Quantise: keep three bits of fraction, multiply by the reciprocal, and round.
		VPSRAD(U8(15), row, row)
		VPMULLD(divisors.Offset(32*y), row, row)
		VPADDD(half, row, row)
		VPSRAD(U8(20), row, row)
		return row
	})
	Store(nonZeroMask(zigzag(pointer("dst"), scratch, pointer("s"))), ReturnIndex(0))
	finish()
}

// storeWords writes eight rows of 32-bit values as a Block.
func storeWords(block Mem, row func(y int) VecVirtual) {
	for y := 0; y < 8; y += 2 {
		even, odd := row(y), row(y+1)
		VPACKSSDW(odd, even, even)
		VPERMQ(U8(inOrder), even, even)
		VMOVDQU(even, block.Offset(16*y))
	}
}

// zigzag gathers each quarter of dst from the rows of block.
func zigzag(dst, block, shuffle Mem) []VecVirtual {
	quarters := []VecVirtual{zero(YMM), zero(YMM), zero(YMM), zero(YMM)}
	for y := range 8 {
		row := YMM()
		VBROADCASTI128(block.Offset(16*y), row)
		for q, quarter := range quarters {
			picked := YMM()
			VPSHUFB(shuffle.Offset(32*(8*q+y)), row, picked)
			VPOR(picked, quarter, quarter)
		}
	}
	for q, quarter := range quarters {
		VMOVDQU(quarter, dst.Offset(32*q))
	}
	return quarters
}

// nonZeroMask gives one bit for each coefficient. Packing saturates, so no other value becomes a zero byte.
func nonZeroMask(quarters []VecVirtual) Register {
	zeros, halves := zero(YMM), []GPVirtual{GP64(), GP64()}
	for i, mask := range halves {
		v := quarters[2*i]
		VPACKSSWB(quarters[2*i+1], v, v)
		VPERMQ(U8(inOrder), v, v)
		VPCMPEQB(zeros, v, v)
		VPMOVMSKB(v, mask.As32())
	}
	SHLQ(U8(32), halves[1])
	ORQ(halves[1], halves[0])
	NOTQ(halves[0])
	return halves[0]
}
