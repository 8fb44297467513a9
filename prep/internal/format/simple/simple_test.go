package simple

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

var formats = []struct {
	fixture string
	is      func([]byte) bool
	open    func([]byte) (*document.Document, error)
}{
	{"quarters.bmp", IsBMP, OpenBMP},
	{"quarters.ico", IsICO, OpenICO},
	{"quarters.ppm", IsNetpbm, OpenNetpbm},
	{"quarters.qoi", func(data []byte) bool { return bytes.HasPrefix(data, []byte("qoif")) }, OpenQOI},
	{"quarters.tga", IsTGA, OpenTGA},
}

func TestEachFormatShowsTheSamePicture(t *testing.T) {
	want := testkit.Decoded(testkit.Fixture("quarters.png"))
	for _, format := range formats {
		data := testkit.Fixture(format.fixture)
		page := testkit.Must(testkit.Must(format.open(data)).Page(t.Context(), 0))
		got := testkit.Must(testkit.PagePixels(t.Context(), page)).NRGBA()
		// Some of the files are smaller, so compare the middles of the quarters.
		middles := func(m image.Image) *image.NRGBA { return imaging.Resize(m, 2, 2, imaging.NearestNeighbor) }
		if gap := testkit.Gap(middles(got), middles(want)); !format.is(data) || gap > 1 {
			t.Errorf("%s: recognised: %v; off by %.1f", format.fixture, format.is(data), gap)
		}
	}
}

var netpbmFiles = map[string]struct {
	lastRow []float64
	white   float64
	pixels  []byte
}{
	"P1 2 2 0110":                          {[]float64{1, 0}, 1, []byte{255, 0, 0, 255}},
	"P4 2 2\n\x40\x80":                     {[]float64{1, 0}, 1, []byte{255, 0, 0, 255}},
	"P2 # a comment\n1 2 1000 1000 501":    {[]float64{501}, 1000, []byte{255, 128}},
	"P5 1 2 4095\n\x00\x01\x0f\xfe":        {[]float64{4094}, 4095, []byte{0, 255}},
	"P6 1 2 255\n\x01\x02\x03\x04\x05\x06": {[]float64{4, 5, 6}, 255, []byte{1, 2, 3, 4, 5, 6}},
	"P7\nWIDTH 1\nHEIGHT 2\nDEPTH 2\nMAXVAL 3\nENDHDR\n\x00\x03\x01\x02": {
		[]float64{1, 2}, 3, []byte{0, 0, 0, 255, 85, 85, 85, 170},
	},
}

func TestNetpbmValuesAndPixels(t *testing.T) {
	for file, want := range netpbmFiles {
		page := testkit.Must(testkit.Must(OpenNetpbm([]byte(file))).Page(t.Context(), 0))
		s, values := page.Samples, testkit.Must(testkit.PageValues(t.Context(), page, 1))
		if !slices.Equal(values, want.lastRow) || s.White != want.white || s.Inverted != (want.white == 1) {
			t.Errorf("%q: got %v, of %+v", file, values, s)
		}
		if got := testkit.Must(testkit.PagePixels(t.Context(), page)).Planes[0].Pix; !bytes.Equal(got, want.pixels) {
			t.Errorf("%q is shown as %v", file, got)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, format := range formats {
		f.Add(testkit.Fixture(format.fixture))
	}
	for file := range netpbmFiles {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range formats {
			if !format.is(data) {
				continue
			}
			if file, err := format.open(data); err == nil {
				testkit.ReadSmallPages(t.Context(), file)
			}
		}
	})
}
