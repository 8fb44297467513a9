//go:build noasm || !amd64

package kernel

const hasBMI2 = false

// These let the calls compile. They are never reached.

func inverse8AVX2([]byte, int, *Block, *basis)                            { panic("no AVX2") }
func inverse4AVX2([]byte, int, *Block, *basis)                            { panic("no AVX2") }
func forwardAVX2(*Block, []byte, int, *basis, *Divisors, *shuffle) uint64 { panic("no AVX2") }
func addAVX2([]byte, []byte, []byte)                                      { panic("no AVX2") }
func subtractAVX2([]byte, []byte, []byte)                                 { panic("no AVX2") }
func paethAVX2([]byte, []byte, []byte, int, uint64, uint64)               { panic("no AVX2") }
func averageAVX2([]byte, []byte, []byte, int)                             { panic("no AVX2") }
func leftAVX2([]byte, []byte, int)                                        { panic("no AVX2") }
func inflateAVX2([]byte, int, []byte, uint, *Codes, *Codes) (int, uint)   { panic("no AVX2") }
func adlerAVX2([]byte, *[32]int8) (uint32, uint32)                        { panic("no AVX2") }
