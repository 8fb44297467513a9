package tiff

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

// tags are written as LONGs, or, where they must be fractions, as ten-thousandths.
type tags map[uint16][]int

func written(order binary.AppendByteOrder, given tags, strips ...[]byte) []byte {
	all, body := maps.Clone(given), []byte(nil)
	const headerSize = 8
	for _, strip := range strips {
		all[stripOffsets] = append(all[stripOffsets], headerSize+len(body))
		all[stripByteCounts] = append(all[stripByteCounts], len(strip))
		body = append(body, strip...)
	}
	entries := order.AppendUint16(nil, uint16(len(all)))
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		kind, field := uint16(4), []byte(nil)
		for _, v := range all[tag] {
			field = order.AppendUint32(field, uint32(v))
			if tag == lumaCoefficients || tag == referenceRange {
				kind, field = 5, order.AppendUint32(field, 10000)
			}
		}
		if len(field) > 4 {
			offset := headerSize + len(body)
			body = append(body, field...)
			field = order.AppendUint32(nil, uint32(offset))
		}
		entries = order.AppendUint16(order.AppendUint16(entries, tag), kind)
		entries = append(order.AppendUint32(entries, uint32(len(all[tag]))), field...)
	}
	header := order.AppendUint16(order.AppendUint16(nil, 'I'<<8|'I'), 42)
	if order == binary.BigEndian {
		copy(header, "MM")
	}
	return slices.Concat(order.AppendUint32(header, uint32(headerSize+len(body))), body, entries, make([]byte, 4))
}

// packedRow packs samples a bit at a time.
func packedRow(order binary.AppendByteOrder, depth int, samples ...uint64) []byte {
	row := make([]byte, (len(samples)*depth+7)/8)
	for at := range len(samples) * depth {
		row[at/8] |= byte(samples[at/depth]>>(depth-1-at%depth)&1) << (7 - at%8)
	}
	if order == binary.LittleEndian && slices.Contains([]int{16, 24, 32, 64}, depth) {
		for number := range slices.Chunk(row, depth/8) {
			slices.Reverse(number)
		}
	}
	return row
}

func pageOf(t *testing.T, file []byte, index int) *document.Page {
	return testkit.Must(testkit.Must(Open(file)).Page(t.Context(), index))
}

func pixels(t *testing.T, page *document.Page) *image.NRGBA {
	return testkit.Must(testkit.PagePixels(t.Context(), page)).NRGBA()
}

// bandsFile is one row of pixels, each a list of samples.
func bandsFile(order binary.AppendByteOrder, depth int, planar bool, extras []int, row [][]uint64) []byte {
	all := tags{
		imageWidth: {len(row)}, imageLength: {1}, bitsPerSample: {depth}, photometric: {blackIsZero},
		samplesPerPixel: {len(row[0])},
	}
	if extras != nil {
		all[extraSamples] = extras
	}
	if !planar {
		return written(order, all, packedRow(order, depth, slices.Concat(row...)...))
	}
	all[planarConfig] = []int{2}
	var strips [][]byte
	for sample := range row[0] {
		var plane []uint64
		for _, pixel := range row {
			plane = append(plane, pixel[sample])
		}
		strips = append(strips, packedRow(order, depth, plane...))
	}
	return written(order, all, strips...)
}

func TestBandsAtEveryDepth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, test := range map[string]struct {
		samples int
		extras  []int
		pages   [][]int // the samples of each
	}{
		"grey":                  {1, nil, [][]int{{0}}},
		"grey and alpha":        {2, []int{2}, [][]int{{0, 1}}},
		"two bands":             {2, []int{0}, [][]int{{0}, {1}}},
		"two bands, no tag":     {2, nil, [][]int{{0}, {1}}},
		"three bands":           {3, []int{0, 0}, [][]int{{0, 1, 2}}},
		"three bands, no tag":   {3, nil, [][]int{{0, 1, 2}}},
		"two bands and alpha":   {3, []int{0, 2}, [][]int{{0, 2}, {1, 2}}},
		"three bands and alpha": {4, []int{2, 0, 0}, [][]int{{0, 2, 3, 1}}},
		"four bands":            {4, []int{0, 0, 0}, [][]int{{0}, {1}, {2}, {3}}},
	} {
		for depth := 1; depth <= 64; depth++ {
			row := make([][]uint64, 5)
			for x := range row {
				for range test.samples {
					row[x] = append(row[x], r.Uint64()>>(64-depth))
				}
			}
			for variant := range 4 {
				order, planar := []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian}[variant%2], variant > 1
				file := bandsFile(order, depth, planar, test.extras, row)
				what := fmt.Sprintf("%s, %d bits, %v, planar %v", name, depth, order, planar)
				if pages := testkit.Must(Open(file)).Pages; pages != len(test.pages) {
					t.Fatalf("%s: %d pages", what, pages)
				}
				for i, channels := range test.pages {
					checkBands(t, what, pageOf(t, file, i), row, channels)
				}
			}
		}
	}
}

func checkBands(t *testing.T, what string, page *document.Page, row [][]uint64, channels []int) {
	t.Helper()
	var want []float64
	for _, pixel := range row {
		for _, sample := range channels {
			want = append(want, float64(pixel[sample]))
		}
	}
	if got := testkit.Must(testkit.PageValues(t.Context(), page, 0)); !slices.Equal(got, want) {
		t.Fatalf("%s: the values are %v, want %v", what, got, want)
	}
	if page.Caveats.Has(caveat.BandsAsColours) != (len(channels) > 2) {
		t.Fatalf("%s: %+v", what, page.Caveats)
	}
	shownAt := [][]int{1: {0}, 2: {0, 3}, 3: {0, 1, 2}, 4: {0, 1, 2, 3}}[len(channels)]
	shown := pixels(t, page).Pix
	for i, value := range want {
		got := shown[4*(i/len(channels))+shownAt[i%len(channels)]]
		if math.Abs(float64(got)-255*value/page.Samples.White) > 1 {
			t.Fatalf("%s: %v is shown as %d", what, value, got)
		}
	}
}

func TestHundredsOfBands(t *testing.T) {
	pixel := make([]uint64, 224)
	pixel[200] = 77
	file := bandsFile(binary.LittleEndian, 8, false, nil, [][]uint64{pixel})
	if got := pixels(t, pageOf(t, file, 200)).At(0, 0); got != (color.NRGBA{77, 77, 77, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestKindsOfSample(t *testing.T) {
	signedTags, floatTags := tags{sampleFormat: {signed}}, tags{sampleFormat: {floating}}
	for name, test := range map[string]struct {
		tags   tags
		depth  int
		bits   []uint64
		values []float64
		white  float64
		reds   []byte
	}{
		"signed":   {signedTags, 6, []uint64{32, 63, 31}, []float64{-32, -1, 31}, 31, []byte{0, 125, 255}},
		"float":    {floatTags, 32, []uint64{0xc0200000, 0x3f000000}, []float64{-2.5, 0.5}, 1, []byte{0, 128}},
		"half":     {floatTags, 16, []uint64{0, 1, 0x7c00}, []float64{0, 0x1p-24, math.Inf(1)}, 1, []byte{0, 0, 255}},
		"inverted": {tags{photometric: {whiteIsZero}}, 4, []uint64{0, 15}, []float64{0, 15}, 15, []byte{255, 0}},
		"palette": {
			tags{photometric: {palette}, colorMap: {0x1000, 0x2000, 0, 0, 0, 0}},
			1, []uint64{1, 0}, []float64{1, 0}, 1, []byte{0x20, 0x10},
		},
	} {
		all := tags{imageWidth: {len(test.bits)}, imageLength: {1}, bitsPerSample: {test.depth}}
		all[photometric] = []int{blackIsZero}
		maps.Copy(all, test.tags)
		page := pageOf(t, written(binary.BigEndian, all, packedRow(binary.BigEndian, test.depth, test.bits...)), 0)
		s, values := page.Samples, testkit.Must(testkit.PageValues(t.Context(), page, 0))
		flagged := s.Indexed == (name == "palette") && s.Inverted == (name == "inverted")
		if !slices.Equal(values, test.values) || s.White != test.white || !flagged {
			t.Errorf("%s: got %v, of %+v", name, values, s)
		}
		for x, want := range test.reds {
			if got := pixels(t, page).Pix[4*x]; got != want {
				t.Errorf("%s: pixel %d is shown as %d, want %d", name, x, got, want)
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, data := range testkit.Fixtures("*.tif") {
		f.Add(data)
	}
	f.Add(noisyYCbCr(image.Pt(2, 2), nil))
	f.Add(bandsFile(binary.LittleEndian, 12, true, []int{0, 2}, [][]uint64{{1, 2, 3}, {4, 5, 6}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Open(data); err == nil {
			testkit.ReadSmallPages(t.Context(), file)
		}
	})
}
