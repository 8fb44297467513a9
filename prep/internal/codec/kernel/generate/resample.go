package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// convolve makes 32 bytes at a time. It interleaves two rows, so that one
// VPMADDWD applies two weights.
func convolve() {
	function("convolveSIMD", "func(dst, src []byte, stride int, weights []int16)")
	dst, remaining, src, stride := slice("dst"), length("dst"), slice("src"), argument("stride")
	half, zeros := splat(1<<13, YMM), zero(YMM) // weights have 14 bits of fraction

	Label("columns")
	weights, taps, row := slice("weights"), length("weights"), Mem{Base: GP64()}
	MOVQ(src.Base, row.Base)
	sums := []VecVirtual{YMM(), YMM(), YMM(), YMM()}
	for _, sum := range sums {
		VMOVDQA(half, sum)
	}

	Label("rows")
	pair, upper, lower := YMM(), YMM(), YMM()
	VPBROADCASTD(weights, pair)
	VMOVDQU(row, upper)
	VMOVDQU(row.Idx(stride, 1), lower)
	halves := []func(Op, Op, Op){vpunpcklbw, vpunpckhbw}
	for i, interleave := range halves {
		mixed := YMM()
		interleave(lower, upper, mixed)
		for j, widen := range halves {
			words := YMM()
			widen(zeros, mixed, words)
			VPMADDWD(pair, words, words)
			VPADDD(words, sums[2*i+j], sums[2*i+j])
		}
	}
	LEAQ(row.Idx(stride, 2), row.Base)
	ADDQ(U8(4), weights.Base)
	SUBQ(U8(2), taps)
	JNZ(LabelRef("rows"))

	for _, sum := range sums {
		VPSRAD(U8(14), sum, sum)
	}
	VMOVDQU(packBytes(sums), dst)
	ADDQ(U8(32), dst.Base)
	ADDQ(U8(32), src.Base)
	SUBQ(U8(32), remaining)
	JNZ(LabelRef("columns"))
	finish()
}

func vpunpcklbw(a, b, result Op) { VPUNPCKLBW(a, b, result) }
func vpunpckhbw(a, b, result Op) { VPUNPCKHBW(a, b, result) }

// packBytes clamps four vectors of 32-bit values into one of bytes.
func packBytes(v []VecVirtual) VecVirtual {
	VPACKSSDW(v[1], v[0], v[0])
	VPACKSSDW(v[3], v[2], v[2])
	VPACKUSWB(v[2], v[0], v[0])
	return v[0]
}

// transpose works along a row of 16x16 tiles. A vector holds rows i and i+8,
// and interleaving vector i with i+4, three times over, makes them columns.
func transpose() {
	function("transposeSIMD", "func(dst []byte, dstStride int, src []byte, srcStride, tiles int)")
	dst, dstStride := slice("dst"), argument("dstStride")
	src, srcStride := slice("src"), argument("srcStride")
	tiles := argument("tiles")

	Label("tile")
	row := Mem{Base: GP64()}
	MOVQ(src.Base, row.Base)
	v := make([]VecVirtual, 8)
	for i := range v {
		v[i] = YMM()
		VMOVDQU(row, v[i].AsX())
		VINSERTI128(U8(1), row.Idx(srcStride, 8), v[i], v[i])
		ADDQ(srcStride, row.Base)
	}
	for range 3 {
		var next []VecVirtual
		for i := range 4 {
			low, high := YMM(), v[i] // reused, to stay within AVX2's 16 registers
			VPUNPCKLBW(v[i+4], v[i], low)
			VPUNPCKHBW(v[i+4], v[i], high)
			next = append(next, low, high)
		}
		v = next
	}
	for _, columns := range v {
		VPERMQ(U8(inOrder), columns, columns)
		VMOVDQU(columns.AsX(), dst)
		VEXTRACTI128(U8(1), columns, dst.Idx(dstStride, 1))
		LEAQ(dst.Idx(dstStride, 2), dst.Base)
	}
	ADDQ(U8(16), src.Base)
	DECQ(tiles)
	JNZ(LabelRef("tile"))
	finish()
}

// inOrder makes VPERMQ swap the middle quarters, which undoes the way that
// packing and unpacking keep to each 128-bit half.
const inOrder = 0b11_01_10_00
