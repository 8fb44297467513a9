package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of the tables, as package inflate defines it.
const (
	quickMask   = 1<<11 - 1
	literalFlag = 1 << 15
	matchFlag   = 1 << 14
)

// inflater holds the registers of the loop. Instructions that take a number of bits read only the low byte of a
// register or less, so an entry serves as its own length, and only the low six bits of held mean anything.
type inflater struct {
	in, out      Mem
	window, held GPVirtual // the next bits, and how many of them come from before in
	entry        GPVirtual // that of the next code, looked up early so that it is ready after a wrong guess at a branch
	literals     Mem
}

func inflate() {
	function("inflateAVX2",
		"func(out []byte, n int, in []byte, at uint, literals, distances *[2048]uint32) (int, uint)")
	f := inflater{slice("in"), slice("out"), GP64(), GP64(), GP64(), pointer("literals")}
	inEnd, outEnd, outStart := length("in"), length("out"), GP64()
	ADDQ(f.in.Base, inEnd)
	ADDQ(f.out.Base, outEnd)
	MOVQ(f.out.Base, outStart)
	ADDQ(argument("n"), f.out.Base)
	f.start(argument("at"))

	Label("next")
	CMPQ(f.out.Base, outEnd)
	JAE(LabelRef("stop"))
	CMPQ(f.in.Base, inEnd)
	JAE(LabelRef("stop"))
	f.refill()
	TESTL(U32(literalFlag), f.entry.As32())
	JZ(LabelRef("match"))
	for range 3 { // 56 bits hold four literals, and the look-up after them
		f.literal()
		TESTL(U32(literalFlag), f.entry.As32())
		JZ(LabelRef("refill"))
	}
	f.literal()
	JMP(LabelRef("next"))

	Label("refill")
	f.refill()
	Label("match")
	f.match(outStart)

	Label("stop")
	SUBQ(outStart, f.out.Base)
	Store(f.out.Base, ReturnIndex(0))
	SUBQ(slice("in").Base, f.in.Base)
	SHLQ(U8(3), f.in.Base)
	ANDQ(U8(63), f.held)
	SUBQ(f.held, f.in.Base)
	Store(f.in.Base, ReturnIndex(1))
	RET()
}

// start fills the window from a position in bits.
func (f inflater) start(at Register) {
	whole := GP64()
	MOVQ(at, whole)
	SHRQ(U8(3), whole)
	ADDQ(whole, f.in.Base)
	XORQ(f.window, f.window)
	XORQ(f.held, f.held)
	f.refill()
	ANDQ(U8(7), at)
	SHRXQ(at, f.window, f.window)
	SUBQ(at, f.held)
	f.lookUp(f.literals, f.entry)
}

// refill brings held to between 56 and 63, in whole bytes and without a branch.
func (f inflater) refill() {
	t := GP64()
	SHLXQ(f.held, f.in, t)
	ORQ(t, f.window)
	MOVL(f.held.As32(), t.As32())
	NOTL(t.As32())
	SHRL(U8(3), t.As32())
	ANDL(U8(7), t.As32())
	ADDQ(t, f.in.Base)
	ORQ(U8(56), f.held)
}

func (f inflater) lookUp(table Mem, entry GPVirtual) {
	MOVL(f.window.As32(), entry.As32())
	ANDL(U32(quickMask), entry.As32())
	MOVL(table.Idx(entry, 4), entry.As32())
}

func (f inflater) literal() {
	base := GP32()
	SHRXQ(f.entry, f.window, f.window)
	SUBQ(f.entry, f.held)
	RORXL(U8(16), f.entry.As32(), base)
	f.lookUp(f.literals, f.entry)
	MOVB(base.As8(), f.out)
	INCQ(f.out.Base)
}

// value takes a length or a distance from the window, or stops at any other entry. It does not change held.
func (f inflater) value(entry GPVirtual) GPVirtual {
	v, t := GP64(), GP64()
	TESTL(U32(matchFlag), entry.As32())
	JZ(LabelRef("stop"))
	BZHIQ(entry, f.window, v)
	SHRXQ(entry, f.window, f.window)
	RORXL(U8(8), entry.As32(), t.As32())
	SHRXQ(t, v, v)
	MOVL(entry.As32(), t.As32())
	SHRL(U8(16), t.As32())
	ADDQ(t, v)
	return v
}

// match counts its bits as taken only once it has proved sound, so that a stop leaves all of it to the caller.
func (f inflater) match(outStart Register) {
	second := GP64()
	size := f.value(f.entry)
	f.lookUp(pointer("distances"), second)
	distance := f.value(second)
	from := Mem{Base: GP64()}
	MOVQ(f.out.Base, from.Base)
	SUBQ(distance, from.Base)
	CMPQ(from.Base, outStart)
	JLT(LabelRef("stop"))
	SUBQ(f.entry, f.held)
	SUBQ(second, f.held)
	f.lookUp(f.literals, f.entry)
	f.repeat(from, distance, size)
}

// repeat copies a match. A shuffle spreads a period of under 16 bytes through a vector, so short matches need no branch
// on their distance.
func (f inflater) repeat(from Mem, distance, size GPVirtual) {
	period, v, spread := GP64(), XMM(), Mem{Base: GP64()}
	MOVL(U32(16), period.As32())
	CMPQ(distance, period)
	CMOVQLT(distance, period)
	SHLQ(U8(5), period)
	LEAQ(periods(), spread.Base)
	ADDQ(period, spread.Base)
	VMOVDQU(from, v)
	VPSHUFB(spread, v, v)
	VMOVDQU(v, f.out)
	ADDQ(size, f.out.Base)
	CMPQ(size, U8(16))
	JBE(LabelRef("next"))

	// From here on, size counts up to 0 at the end of the match.
	ADDQ(size, from.Base)
	NEGQ(size)
	CMPQ(distance, U8(16))
	JA(LabelRef("far"))
	MOVBQZX(spread.Offset(16), period)
	Label("near")
	VMOVDQU(v, f.out.Idx(size, 1))
	ADDQ(period, size)
	JLT(LabelRef("near"))
	JMP(LabelRef("next"))

	Label("far")
	for offset := 0; offset < 32; offset += 16 {
		VMOVDQU(from.Idx(size, 1).Offset(offset), v)
		VMOVDQU(v, f.out.Idx(size, 1).Offset(offset))
	}
	ADDQ(U8(32), size)
	JLT(LabelRef("far"))
	JMP(LabelRef("next"))
}

// periods has 32 bytes for each period up to 16: the shuffle that repeats it, and the bytes of its whole repeats.
func periods() Mem {
	table := GLOBL("periods", RODATA|NOPTR)
	for period := 1; period <= 16; period++ {
		var shuffle [2]U64
		for i := range 16 {
			shuffle[i/8] |= U64(i%period) << (i % 8 * 8)
		}
		DATA(32*period, shuffle[0])
		DATA(32*period+8, shuffle[1])
		DATA(32*period+16, U64(16-16%period))
	}
	return table
}
