//go:build !noasm

#include "textflag.h"

// Go's assembler lacks these instructions. Arguments are register numbers.
#define SMLAL(m, n, d)   WORD $(0x0e608000 | (m)<<16 | (n)<<5 | (d)) // Vd.4S += Vn.4H * Vm.4H
#define SMLAL2(m, n, d)  WORD $(0x4e608000 | (m)<<16 | (n)<<5 | (d)) // the same, of the upper halves
#define SQRSHRUN(n, d)   WORD $(0x2f128c00 | (n)<<5 | (d))           // Vd.4H = Vn.4S >> 14, rounded, at least 0
#define SQRSHRUN2(n, d)  WORD $(0x6f128c00 | (n)<<5 | (d))           // the same, into the upper half
#define UQXTN(n, d)      WORD $(0x2e214800 | (n)<<5 | (d))           // Vd.8B = Vn.8H, at most 255
#define UQXTN2(n, d)     WORD $(0x6e214800 | (n)<<5 | (d))           // the same, into the upper half

// Adds eight samples in register n, times the weight in V2, to sums d and d+1.
#define ACCUMULATE(n, d) SMLAL(2, n, d); SMLAL2(2, n, d+1)

// Turns sums n to n+3 into 16 bytes in register d.
#define NARROW(n, d) \
	SQRSHRUN(n, 4); SQRSHRUN2(n+1, 4); SQRSHRUN(n+2, 5); SQRSHRUN2(n+3, 5); \
	UQXTN(4, d); UQXTN2(5, d)

// func convolveSIMD(dst, src []byte, stride int, weights []int16)
TEXT ·convolveSIMD(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src_base+24(FP), R2
	MOVD stride+48(FP), R3

columns:
	MOVD  weights_base+56(FP), R4
	MOVD  weights_len+64(FP), R5
	MOVD  R2, R6
	VMOVI $0, V16.B16
	VMOVI $0, V17.B16
	VMOVI $0, V18.B16
	VMOVI $0, V19.B16
	VMOVI $0, V20.B16
	VMOVI $0, V21.B16
	VMOVI $0, V22.B16
	VMOVI $0, V23.B16

rows:
	VLD1    (R6), [V0.B16, V1.B16]
	VLD1R.P 2(R4), [V2.H8]
	VUXTL   V0.B8, V4.H8
	VUXTL2  V0.B16, V5.H8
	VUXTL   V1.B8, V6.H8
	VUXTL2  V1.B16, V7.H8
	ACCUMULATE(4, 16)
	ACCUMULATE(5, 18)
	ACCUMULATE(6, 20)
	ACCUMULATE(7, 22)
	ADD     R3, R6
	SUBS    $1, R5
	BNE     rows

	NARROW(16, 0)
	NARROW(20, 1)
	VST1.P [V0.B16, V1.B16], 32(R0)
	ADD    $32, R2
	SUBS   $32, R1
	BNE    columns
	RET

#define LOAD(a, b, c, d) \
	VLD1.P (R5)(R3), [a.B16]; VLD1.P (R5)(R3), [b.B16]; VLD1.P (R5)(R3), [c.B16]; VLD1.P (R5)(R3), [d.B16]

#define STORE(a, b, c, d) \
	VST1.P [a.B16], (R0)(R1); VST1.P [b.B16], (R0)(R1); VST1.P [c.B16], (R0)(R1); VST1.P [d.B16], (R0)(R1)

#define ZIP(a, b, low, high) VZIP1 b.B16, a.B16, low.B16; VZIP2 b.B16, a.B16, high.B16

// Interleaving row i with row i+8, four times over, transposes 16 rows.
#define SHUFFLE_TWICE \
	ZIP(V0, V8, V16, V17);  ZIP(V1, V9, V18, V19);  ZIP(V2, V10, V20, V21);  ZIP(V3, V11, V22, V23); \
	ZIP(V4, V12, V24, V25); ZIP(V5, V13, V26, V27); ZIP(V6, V14, V28, V29);  ZIP(V7, V15, V30, V31); \
	ZIP(V16, V24, V0, V1);  ZIP(V17, V25, V2, V3);  ZIP(V18, V26, V4, V5);   ZIP(V19, V27, V6, V7);  \
	ZIP(V20, V28, V8, V9);  ZIP(V21, V29, V10, V11); ZIP(V22, V30, V12, V13); ZIP(V23, V31, V14, V15)

// func transposeSIMD(dst []byte, dstStride int, src []byte, srcStride, tiles int)
TEXT ·transposeSIMD(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dstStride+24(FP), R1
	MOVD src_base+32(FP), R2
	MOVD srcStride+56(FP), R3
	MOVD tiles+64(FP), R4

tile:
	MOVD R2, R5
	LOAD(V0, V1, V2, V3)
	LOAD(V4, V5, V6, V7)
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	SHUFFLE_TWICE
	SHUFFLE_TWICE
	STORE(V0, V1, V2, V3)
	STORE(V4, V5, V6, V7)
	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	ADD  $16, R2
	SUBS $1, R4
	BNE  tile
	RET
