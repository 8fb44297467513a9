//go:build !noasm

package kernel

const useAVX2, useNEON = false, true

//go:noescape
func convolveSIMD(dst, src []byte, stride int, weights []int16)

//go:noescape
func transposeSIMD(dst []byte, dstStride int, src []byte, srcStride, tiles int)
