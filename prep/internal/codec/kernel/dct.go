package kernel

// Block is the 8x8 coefficients of a JPEG block.
type Block = [64]int16

// The DCTs (ITU-T T.81, A.3.3) are two matrix products, one along the rows and one down the columns, with cosines
// scaled by 1<<14. Four bits of fraction are kept between them.
const (
	firstShift  = 10
	secondShift = 18
)

// cN is cos(Nπ/16)/2, scaled.
const c1, c2, c3, c4, c5, c6, c7 = 8035, 7568, 6811, 5793, 4551, 3135, 1598

// basis is a matrix as VPMADDWD wants it: [p][i] holds the weights of inputs
// 2p and 2p+1 in output i.
type basis = [4][8][2]int16

// newBasis reads the matrix off a twin, so that the two cannot differ.
func newBasis(transform func(*[8]int32)) *basis {
	var b basis
	for input := range 8 {
		var v [8]int32
		v[input] = 1
		transform(&v)
		for output, weight := range v {
			b[input/2][output][input%2] = int16(weight)
		}
	}
	return &b
}

var inverse8Basis, inverse4Basis, forwardBasis = newBasis(inverseOf8), newBasis(inverseOf4), newBasis(forwardOf8)

// inverseOf8 is the inverse DCT of one row or column. The cosines of even frequencies are symmetric about the middle,
// and those of odd ones change sign, so output 7-i is made from the same two terms as output i.
func inverseOf8(v *[8]int32) {
	a, b, c, d := c4*(v[0]+v[4]), c4*(v[0]-v[4]), c2*v[2]+c6*v[6], c6*v[2]-c2*v[6]
	e0, e1, e2, e3 := a+c, b+d, b-d, a-c
	o0, o1, o2, o3 := oddPart(v[1], v[3], v[5], v[7])
	v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] = e0+o0, e1+o1, e2+o2, e3+o3, e3-o3, e2-o2, e1-o1, e0-o0
}

// inverseOf4 makes half as many samples from the four lowest frequencies, at the same brightness.
func inverseOf4(v *[8]int32) {
	v[0], v[1], v[2], v[3] = fourPoints(v[0], v[1], v[2], v[3])
}

func fourPoints(v0, v1, v2, v3 int32) (int32, int32, int32, int32) {
	e0, e1, o0, o1 := c4*(v0+v2), c4*(v0-v2), c2*v1+c6*v3, c6*v1-c2*v3
	return e0 + o0, e1 + o1, e1 - o1, e0 - o0
}

// forwardOf8 uses the same symmetry: sums of mirrored samples give the even frequencies, and differences the odd.
func forwardOf8(v *[8]int32) {
	s0, s1, s2, s3 := v[0]+v[7], v[1]+v[6], v[2]+v[5], v[3]+v[4]
	v[1], v[3], v[5], v[7] = oddPart(v[0]-v[7], v[1]-v[6], v[2]-v[5], v[3]-v[4])
	v[0] = c4 * (s0 + s1 + s2 + s3)
	v[2] = c2*(s0-s3) + c6*(s1-s2)
	v[4] = c4 * (s0 - s1 - s2 + s3)
	v[6] = c6*(s0-s3) - c2*(s1-s2)
}

// oddPart is the matrix of the odd frequencies. It is its own transpose, so it serves both directions.
func oddPart(a, b, c, d int32) (int32, int32, int32, int32) {
	return c1*a + c3*b + c5*c + c7*d, c3*a - c7*b - c1*c - c5*d, c5*a - c1*b + c7*c + c3*d, c7*a - c5*b + c3*c - c1*d
}

// between rounds the first product to 16 bits, and wraps as the assembly does.
func between(sum int32) int32 { return int32(int16((sum + 1<<(firstShift-1)) >> firstShift)) }

// sample ends the second product. 257 halves are the level shift of 128 (A.3.1), and a half for rounding.
func sample(sum int32) byte { return clamp((sum + 257<<(secondShift-1)) >> secondShift) }

// Inverse writes a block as size by size samples, where size is 1, 2, 4 or 8.
// Below 8, it leaves out the frequencies that the samples cannot hold.
func Inverse(dst []byte, stride int, b *Block, size int) {
	_ = dst[(size-1)*stride+size-1]
	switch {
	case size == 1: // the first coefficient is eight times the mean
		dst[0] = clamp((int32(b[0])+4)>>3 + 128)
	case size == 2: // every cosine is then ±c4, so only sums and differences are left
		top, bottom := int32(b[0])+int32(b[8])+4+128<<3, int32(b[0])-int32(b[8])+4+128<<3
		topSlope, bottomSlope := int32(b[1])+int32(b[9]), int32(b[1])-int32(b[9])
		dst[0], dst[1] = clamp((top+topSlope)>>3), clamp((top-topSlope)>>3)
		dst[stride], dst[stride+1] = clamp((bottom+bottomSlope)>>3), clamp((bottom-bottomSlope)>>3)
	case size == 4 && useAVX2:
		inverse4AVX2(dst, stride, b, inverse4Basis)
	case size == 4:
		inverse4(dst, stride, b)
	case useAVX2:
		inverse8AVX2(dst, stride, b, inverse8Basis)
	default:
		inverse8(dst, stride, b)
	}
}

func inverse4(dst []byte, stride int, b *Block) {
	var t [4][4]int32
	for y := range 4 {
		v0, v1, v2, v3 := fourPoints(int32(b[8*y]), int32(b[8*y+1]), int32(b[8*y+2]), int32(b[8*y+3]))
		t[0][y], t[1][y], t[2][y], t[3][y] = between(v0), between(v1), between(v2), between(v3)
	}
	for x := range 4 {
		v0, v1, v2, v3 := fourPoints(t[x][0], t[x][1], t[x][2], t[x][3])
		dst[x], dst[stride+x], dst[2*stride+x], dst[3*stride+x] = sample(v0), sample(v1), sample(v2), sample(v3)
	}
}

func inverse8(dst []byte, stride int, b *Block) {
	var columns [8][8]int32
	for y := range 8 {
		in := (*[8]int16)(b[8*y:])
		if *in == [8]int16{} { // as most rows are
			continue
		}
		var row [8]int32
		for x := range in {
			row[x] = int32(in[x])
		}
		inverseOf8(&row)
		for x := range row {
			columns[x][y] = between(row[x])
		}
	}
	for x := range columns {
		inverseOf8(&columns[x])
		for y := range 8 {
			dst[y*stride+x] = sample(columns[x][y])
		}
	}
}
