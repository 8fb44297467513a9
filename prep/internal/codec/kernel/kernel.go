// Package kernel holds the inner loops of the fast path. Each has a plain Go
// twin that gives the same bytes, and assembly that is picked at run time. The
// exported functions check every bound before assembly runs.
package kernel

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel

// Name says which kernels are in use.
func Name() string {
	switch {
	case useAVX2:
		return "AVX2"
	case useNEON:
		return "NEON (resampling only)"
	}
	return "plain Go"
}
