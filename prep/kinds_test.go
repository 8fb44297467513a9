package prep

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/testkit"

	"github.com/disintegration/imaging"
)

// wantKinds has each command's file in a test of its own, so that a missing program skips only that one.
func wantKinds(t *testing.T, m *image.NRGBA, limit float64, commands ...string) {
	t.Helper()
	p, options := New(0), testOptions
	options.Background, options.Budget = "keep", Budget{Side: 6000, Patches: 10000, PatchSide: 32}
	defer p.Close()
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			if strings.Contains(command, "lzma") {
				testkit.NeedPrograms(t, "tiffcp") // for our second try
			}
			if strings.Contains(command, "cjxl") {
				testkit.NeedPrograms(t, "djxl")
			}
			got, err := p.Inspect(t.Context(), InMemory(testkit.Made(t, m, command)), options, Inspection{})
			if err != nil {
				t.Fatal(err)
			}
			if gap := testkit.Gap(pixels(got), m); gap > limit {
				t.Errorf("off by %.1f", gap)
			}
		})
	}
}

func TestKindsThatOtherProgramsWrite(t *testing.T) {
	testkit.Heavy(t)
	t.Parallel()
	const deep, plain = "convert in.png PNG48:deep.png && ",
		"convert in.png -compress none plain.tif && "
	opaque := testkit.Scenery(rand.New(rand.NewPCG(5, 5)), false)
	translucent := testkit.Scenery(rand.New(rand.NewPCG(5, 5)), true)
	wantKinds(t, opaque, 0.6,
		"convert in.png -compress zstd out.tif",
		"convert in.png -compress lzma out.tif",
		"convert in.png -depth 12 out.tif",
		"convert in.png -depth 16 -compress zip -define tiff:predictor=2 out.tif",
		"convert in.png -colorspace cmyk out.tif",
		"convert in.png -define quantum:format=floating-point -depth 32 -compress zip -define tiff:predictor=3 out.tif",
		"convert in.png -define quantum:format=floating-point -depth 16 -compress lzw -define tiff:predictor=1 out.tif",
		plain+"tiffcp -8 -B -t -p separate -c lzw:2 plain.tif out.tif",
		"convert in.png BMP2:out.bmp",
		"convert in.png -depth 16 out.ppm",
		"convert in.png -compress none out.ppm",
		"convert in.png -colorspace cmyk out.pam")
	wantKinds(t, opaque, 4.5,
		plain+"tiffcp -t -c jpeg:90 plain.tif out.tif",
		plain+"tiffcp -t -c jpeg:r:90 plain.tif out.tif",
		"convert in.png -colorspace cmyk out.jpg",
		"heif-enc -q 95 in.png -o out.heic",
		"heif-enc -q 95 --matrix_coefficients=1 --full_range_flag=0 in.png -o out.heic",
		deep+"heif-enc -q 95 -b 10 -p chroma=422 deep.png -o out.heic",
		deep+"heif-enc -q 95 -b 12 -p chroma=444 deep.png -o out.heic",
		"avifenc -s 9 --min 5 --max 5 -r limited --cicp 1/13/1 in.png out.avif",
		deep+"cjxl -d 0 deep.png out.jxl")
	wantKinds(t, translucent, 3.5, "convert in.png out.tif",
		"convert in.png out.bmp",
		"convert in.png out.pam",
		"convert in.png out.ico",
		"heif-enc -q 95 in.png -o out.heic",
		"avifenc -s 9 --min 5 --max 5 -d 10 -p in.png out.avif")
}

func TestEveryFaxCode(t *testing.T) {
	testkit.Heavy(t)
	t.Parallel()
	r, m := rand.New(rand.NewPCG(1, 1)), imaging.New(2700, 400, color.White)
	for y := range 400 {
		from := y / 2 * 13 % 2700
		if y%4 >= 2 {
			from = y / 4
		}
		for _, run := range [][2]int{{from, from + y/2*13 + r.IntN(4)}, {2600, 2600 + y/4}} {
			for x := run[0]; x < run[1]; x++ {
				m.Set(x, y, color.Black)
			}
		}
	}
	commands := []string{"convert in.png out.pbm",
		"convert in.png -compress none out.pbm"}
	for _, coding := range []string{"g3", "g3:fill", "g3:2d", "g4", "g4 -f lsb2msb"} {
		commands = append(commands,
			"convert in.png -depth 1 -type bilevel -compress group4 plain.tif && "+
				"tiffcp -c "+coding+" plain.tif out.tif")
	}
	wantKinds(t, m, 0, commands...)
}

func TestColourCodes(t *testing.T) {
	for codes, want := range map[string]color.NRGBA{
		"\x01\x0d": {200, 100, 50, 255}, "\x0c\x0d": {215, 93, 31, 255}, "\x01\x08": {229, 168, 122, 255},
	} {
		file := testkit.Encoded(imaging.New(4, 4, color.NRGBA{200, 100, 50, 255}), imaging.PNG)
		got := pixels(must(prepare(slices.Concat(file[:33], pngChunk("cICP", codes+"\x00\x01"), file[33:]))))
		if testkit.Gap(got, imaging.New(4, 4, want)) > 1 {
			t.Errorf("%q gives %v, want %v", codes, got.At(0, 0), want)
		}
	}
}
