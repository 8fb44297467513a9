//go:build noasm || (!amd64 && !arm64)

package kernel

const useAVX2, useNEON = false, false

// These let the calls compile. They are never reached.

func convolveSIMD([]byte, []byte, int, []int16)   { panic("no SIMD") }
func transposeSIMD([]byte, int, []byte, int, int) { panic("no SIMD") }
