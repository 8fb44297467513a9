package kernel

// Codes is the look-up table of a Huffman code. Package inflate defines its entries.
type Codes = [1 << 11]uint32

// The capacity that Inflate needs past the lengths of its slices.
const (
	// InflateOverrun covers a few literals and then the longest match, copied in whole vectors.
	InflateOverrun = 3 + 9*32
	// InflateLookAhead covers the words that are read for them.
	InflateLookAhead = 32
)

// CanInflate reports whether Inflate may be called. Its twin is the loop in package inflate.
func CanInflate() bool { return useAVX2 && hasBMI2 }

// Inflate decodes deflate's literals and matches, from bit at of in to byte n of out, and returns where it has got to.
// It stops near the end of either slice, and before any code that is not in the tables, ends the block or is unsound.
func Inflate(out []byte, n int, in []byte, at uint, literals, distances *Codes) (int, uint) {
	_, _ = out[n:len(out)+InflateOverrun], in[at/8:len(in):cap(in)-InflateLookAhead]
	return inflateAVX2(out, n, in, at, literals, distances)
}
