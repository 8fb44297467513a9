package tiff

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/testkit"

	"github.com/disintegration/imaging"
)

// noisyYCbCr is a 10x8 TIFF of random blocks. No Debian program writes this kind.
func noisyYCbCr(block image.Point, fractions tags) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	strip := make([]byte, (10+block.X-1)/block.X*(8/block.Y)*(block.X*block.Y+2))
	for i := range strip {
		strip[i] = byte(90 + random.IntN(76))
	}
	all := tags{
		imageWidth: {10}, imageLength: {8}, bitsPerSample: {8}, photometric: {yCbCr}, samplesPerPixel: {3},
		chromaSubsampling: {block.X, block.Y},
	}
	maps.Copy(all, fractions)
	return written(binary.LittleEndian, all, strip)
}

func TestYCbCrAgainstLibtiff(t *testing.T) {
	t.Parallel()
	video := tags{lumaCoefficients: {2126, 7152, 722}, referenceRange: {16e4, 235e4, 128e4, 240e4, 128e4, 240e4}}
	for _, block := range []image.Point{{1, 1}, {2, 1}, {2, 2}, {4, 2}} {
		for _, fractions := range []tags{nil, video} {
			file, path := noisyYCbCr(block, fractions), filepath.Join(t.TempDir(), "in.tif")
			testkit.Must(0, os.WriteFile(path, file, 0o600))
			want := testkit.Decoded(testkit.Made(t, dot, "tiff2rgba -c none '"+path+"' out.tif"))
			if gap := testkit.Gap(pixels(t, pageOf(t, file, 0)), want); gap > 1 {
				t.Errorf("blocks of %v with %v: off by %.1f", block, fractions, gap)
			}
		}
	}
}

var dot = imaging.New(1, 1, color.Black)

func TestImpossibleYCbCrRangeIsRefused(t *testing.T) {
	file := noisyYCbCr(image.Pt(2, 2), tags{referenceRange: make([]int, 6)})
	if _, err := testkit.PagePixels(t.Context(), pageOf(t, file, 0)); err == nil {
		t.Error("it was shown")
	}
}

func TestCMYKWithAlpha(t *testing.T) {
	t.Parallel()
	m := imaging.New(10, 7, color.NRGBA{200, 60, 40, 255})
	m = imaging.Paste(m, imaging.New(4, 4, color.NRGBA{40, 60, 200, 255}), image.Point{})
	m.Pix[3] = 0
	file := testkit.Made(t, m, "convert in.png -colorspace cmyk out.tif")
	if testkit.Must(directories(file))[0].value(photometric, 0) != inks {
		t.Error("the file is not CMYK")
	}
	if gap := testkit.Gap(pixels(t, pageOf(t, file, 0)), m); gap > 1 {
		t.Errorf("off by %.1f", gap)
	}
}

func TestUnusedInkProfileIsNoted(t *testing.T) {
	t.Parallel()
	photo := testkit.Shared(t, "corpus/jpeg/pizza-cmyk8-usswop.jpg")
	for alpha, noted := range map[string]bool{"on": true, "off": false} {
		file := testkit.Made(t, dot, "convert '"+photo+"' -resize 16x16 -alpha "+alpha+" -compress none out.tif")
		page := pageOf(t, file, 0)
		if page.Caveats.Has(caveat.ProfileIgnored) != noted || (page.Colour.ICC == nil) != noted {
			t.Errorf("with alpha %s: %+v, and a profile of %d bytes", alpha, page.Caveats, len(page.Colour.ICC))
		}
	}
}

func TestPredictorsAndTilesKeepTheValues(t *testing.T) {
	t.Parallel()
	m := testkit.Scenery(rand.New(rand.NewPCG(3, 4)), false)
	const float = "-define quantum:format=floating-point "
	for depth, predictor := range map[string]string{
		"-depth 8": "2", "-depth 16": "2", "-depth 32": "2", float + "-depth 32": "3", float + "-depth 64": "3",
	} {
		plain := "convert in.png " + depth + " -compress zip -define tiff:predictor=1 "
		want := testkit.Must(testkit.PageValues(t.Context(), pageOf(t, testkit.Made(t, m, plain+"out.tif"), 0), 5))
		orders := []string{"-L"}
		if predictor == "2" { // some versions of libtiff write predicted floats wrongly in the other byte order
			orders = append(orders, "-B")
		}
		for _, order := range orders {
			command := plain + "a.tif && tiffcp " + order + " -t -w 32 -l 16 -c lzw:" + predictor + " a.tif out.tif"
			got, err := testkit.PageValues(t.Context(), pageOf(t, testkit.Made(t, m, command), 0), 5)
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: the values differ: %v", command, err)
			}
		}
	}
}

func TestStackHasThePagesThatAreThere(t *testing.T) {
	whole := testkit.Fixture("pages-imagej.tif")
	stating := func(count string) []byte { return bytes.Replace(whole, []byte("images=2"), []byte("images="+count), 1) }
	for name, test := range map[string]struct {
		file    []byte
		pages   int
		missing bool
	}{
		"whole":            {whole, 2, false},
		"cut short":        {stating("3"), 2, true},
		"bytes after it":   {append(stating("2"), whole...), 2, false},
		"one page cut out": {whole[:len(whole)-64*48*3], 1, false},
		"a single image":   {stating("1"), 1, false},
	} {
		pages, caveats := testkit.Must(Open(test.file)).Pages, pageOf(t, test.file, 0).Caveats
		if pages != test.pages || caveats.Has(caveat.PagesMissing) != test.missing {
			t.Errorf("%s: %d pages, %+v", name, pages, caveats)
		}
	}
}
