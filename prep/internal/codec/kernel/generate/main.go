// Command generate writes the AVX2 kernels. Each is described beside its Go
// twin, in the package above. Operands are in Go's order: the result is last.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!noasm")
	convolve()
	transpose()
	inverse("inverse8AVX2", 8, YMM)
	inverse("inverse4AVX2", 4, XMM)
	forward()
	bytewise("addAVX2", VPADDB)
	bytewise("subtractAVX2", VPSUBB)
	left()
	average()
	paeth()
	adler()
	inflate()
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

// finish clears the upper halves of the vectors, which would otherwise slow down the SSE code that Go runs next.
func finish() {
	VZEROUPPER()
	RET()
}

func argument(name string) Register { return Load(Param(name), GP64()) }
func pointer(name string) Mem       { return Mem{Base: argument(name)} }
func slice(name string) Mem         { return Mem{Base: Load(Param(name).Base(), GP64())} }
func length(name string) Register   { return Load(Param(name).Len(), GP64()) }

// splat returns a vector with value in each 32-bit lane.
func splat(value uint32, vector func() VecVirtual) VecVirtual {
	scalar, v := GP32(), vector()
	MOVL(U32(value), scalar)
	VMOVD(scalar, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

func zero(vector func() VecVirtual) VecVirtual {
	v := vector()
	VPXOR(v, v, v)
	return v
}
