package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// along runs body at each step through dst. Body gets the offset.
func along(step Op, body func(at Register)) {
	at, end := GP64(), length("dst")
	XORQ(at, at)
	Label("step")
	body(at)
	ADDQ(step, at)
	CMPQ(at, end)
	JB(LabelRef("step"))
	finish()
}

// bytewise applies one instruction to two rows, 32 bytes at a time.
func bytewise(name string, operation func(...Op)) {
	function(name, "func(dst, a, b []byte)")
	dst, a, b := slice("dst"), slice("a"), slice("b")
	along(U8(32), func(at Register) {
		v := YMM()
		VMOVDQU(a.Idx(at, 1), v)
		operation(b.Idx(at, 1), v, v)
		VMOVDQU(v, dst.Idx(at, 1))
	})
}

// The PNG filters go a pixel at a time. They move eight bytes whatever its
// size, and the next pixel overwrites the surplus.

func left() {
	function("leftAVX2", "func(dst, src []byte, pixel int)")
	dst, src, a := slice("dst"), slice("src"), zero(XMM)
	along(argument("pixel"), func(at Register) { addResidual(a, dst.Idx(at, 1), src.Idx(at, 1)) })
}

// addResidual stores a pixel, and leaves it in guess as the next one's left neighbour.
func addResidual(guess VecVirtual, dst, src Mem) {
	residual := XMM()
	VMOVQ(src, residual)
	VPADDB(residual, guess, guess)
	VMOVQ(guess, dst)
}

func average() {
	function("averageAVX2", "func(dst, src, above []byte, pixel int)")
	dst, src, above, a, ones := slice("dst"), slice("src"), slice("above"), zero(XMM), splat(0x01010101, XMM)
	along(argument("pixel"), func(at Register) {
		b, odd := XMM(), XMM()
		VMOVQ(above.Idx(at, 1), b)
		VPXOR(a, b, odd)
		VPAND(ones, odd, odd)
		VPAVGB(b, a, a) // rounds up, where PNG rounds down
		VPSUBB(odd, a, a)
		addResidual(a, dst.Idx(at, 1), src.Idx(at, 1))
	})
}

// paeth works in 16-bit lanes, since the distances need a sign (PNG, 9.4). The names are those of its twin.
func paeth() {
	function("paethAVX2", "func(dst, src, above []byte, pixel int, left, corner uint64)")
	widened := func(name string) VecVirtual {
		v := XMM()
		VMOVQ(argument(name), v)
		VPMOVZXBW(v, v)
		return v
	}
	dst, src, above, a, c := slice("dst"), slice("src"), slice("above"), widened("left"), widened("corner")
	along(argument("pixel"), func(at Register) {
		b, residual, toA, toB, toC, better := XMM(), XMM(), XMM(), XMM(), XMM(), XMM()
		VPMOVZXBW(above.Idx(at, 1), b)
		VPMOVZXBW(src.Idx(at, 1), residual)
		VPSUBW(c, b, toA)
		VPSUBW(c, a, toB)
		VPADDW(toA, toB, toC)
		for _, distance := range []VecVirtual{toA, toB, toC} {
			VPABSW(distance, distance)
		}
		VPCMPGTW(toB, toA, better)
		VPBLENDVB(better, b, a, a)
		VPMINSW(toB, toA, toA)
		VPCMPGTW(toC, toA, better)
		VPBLENDVB(better, c, a, a)
		VPADDB(residual, a, a)
		VMOVDQA(b, c)
		VPACKUSWB(a, a, b)
		VMOVQ(b, dst.Idx(at, 1))
	})
}

// adler returns the sum of the bytes, and their sum weighted by the distance
// to the end.
func adler() {
	function("adlerAVX2", "func(data []byte, weights *[32]int8) (plain, weighted uint32)")
	data, remaining, weights := slice("data"), length("data"), YMM()
	VMOVDQU(pointer("weights"), weights)
	zeros, ones, plain, earlier, weighted := zero(YMM), splat(1<<16|1, YMM), zero(YMM), zero(YMM), zero(YMM)

	Label("step")
	v, sum := YMM(), YMM()
	VMOVDQU(data, v)
	VPADDD(plain, earlier, earlier)
	VPSADBW(zeros, v, sum)
	VPADDD(sum, plain, plain)
	VPMADDUBSW(weights, v, v)
	VPMADDWD(ones, v, v)
	VPADDD(v, weighted, weighted)
	ADDQ(U8(32), data.Base)
	SUBQ(U8(32), remaining)
	JNZ(LabelRef("step"))

	// With each further step, all earlier bytes lay 32 farther from the end.
	VPSLLD(U8(5), earlier, earlier)
	VPADDD(earlier, weighted, weighted)
	for i, lanes := range []VecVirtual{plain, weighted} {
		upper, total := XMM(), GP32()
		VEXTRACTI128(U8(1), lanes, upper)
		VPADDD(lanes.AsX(), upper, upper)
		VPHADDD(upper, upper, upper)
		VPHADDD(upper, upper, upper)
		VMOVD(upper, total)
		Store(total, ReturnIndex(i))
	}
	finish()
}
