package prep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// Windows and GraphicsMagick each have another program called convert.
var hasImageMagick = sync.OnceValue(func() bool {
	out, _ := exec.Command("convert", "-version").Output()
	return bytes.HasPrefix(out, []byte("Version: ImageMagick"))
})

func needProgram(t testing.TB, name string) {
	t.Helper()
	if name == "convert" && !hasImageMagick() {
		t.Skip("needs ImageMagick's convert")
	}
	if _, err := exec.LookPath(name); err != nil {
		t.Skipf("needs the program %s", name)
	}
}

func pipe(t testing.TB, input []byte, command string) []byte {
	t.Helper()
	argv := strings.Fields(command)
	needProgram(t, argv[0])
	var stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v: %s", command, err, &stderr)
	}
	return out
}

func encoded(m image.Image, format imaging.Format) []byte {
	var out bytes.Buffer
	must(0, imaging.Encode(&out, m, format))
	return out.Bytes()
}

func decoded(data []byte) *image.NRGBA {
	return imaging.Clone(must(imaging.Decode(bytes.NewReader(data))))
}

// scenery is a random picture of odd size, smooth enough for JPEG.
func scenery(r *rand.Rand, alpha bool) *image.NRGBA {
	size := image.Pt(1+r.IntN(200), 1+r.IntN(200))
	seed := image.NewNRGBA(image.Rect(0, 0, 1+size.X/24, 1+size.Y/24))
	for i := range seed.Pix {
		if seed.Pix[i] = byte(40 + r.IntN(176)); i%4 == 3 && !alpha {
			seed.Pix[i] = 255
		}
	}
	return imaging.Resize(seed, size.X, size.Y, imaging.Linear)
}

// gap is the root mean square difference, on black.
func gap(a, b *image.NRGBA) float64 {
	if a.Rect.Size() != b.Rect.Size() {
		return math.Inf(1)
	}
	var squares float64
	for i := range a.Pix {
		d := (float64(a.Pix[i])*float64(a.Pix[i|3]) - float64(b.Pix[i])*float64(b.Pix[i|3])) / 255
		squares += d * d
	}
	return math.Sqrt(squares / float64(len(a.Pix)))
}

// decodeScaled runs a decoder and the resampler alone. An empty region means all.
func decodeScaled(ctx context.Context, open func([]byte) (*document.Document, error), data []byte, region image.Rectangle, shrink int) (*image.NRGBA, error) {
	file, err := open(data)
	if err != nil {
		return nil, err
	}
	source := must(file.Page(ctx, 0))
	if n := raster.Bytes(source.Size, 1); n == 0 || n > 1<<22 || max(source.Size.X, source.Size.Y) > 1<<14 {
		return nil, raster.ErrTooLarge
	}
	if region.Empty() {
		region.Max = source.Size
	}
	want := raster.Want{Region: region, Size: scaled(region.Size(), 1/float64(shrink)), FullChroma: true}
	scaler := resample.New(want, 1)
	if err := source.Decode(ctx, want, scaler); err != nil {
		return nil, err
	}
	m, err := scaler.Image()
	if err != nil {
		return nil, err
	}
	return m.NRGBA(), nil
}

func wantLike(t *testing.T, name string, open func([]byte) (*document.Document, error), data []byte, want *image.NRGBA, exact, shrunken float64) {
	t.Helper()
	size := want.Rect.Size()
	corner := image.Rect(size.X*2/3, size.Y/2, size.X, size.Y)
	if g := gap(must(decodeScaled(t.Context(), open, data, corner, 1)), imaging.Crop(want, corner)); g > exact*1.5 {
		t.Errorf("%s: a region is off by %.2f", name, g)
	}
	for shrink, limit := range map[int]float64{1: exact, 3: shrunken, 5: shrunken, 9: shrunken} {
		got := must(decodeScaled(t.Context(), open, data, image.Rectangle{}, shrink))
		if g := gap(got, imaging.Resize(want, got.Rect.Dx(), got.Rect.Dy(), imaging.Lanczos)); g > limit {
			t.Errorf("%s, %v at 1/%d: off by %.2f", name, size, shrink, g)
		}
	}
}

func TestCorpusAgainstTheStandardLibrary(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, path := range slices.Concat(sharedFiles(t, "corpus/jpeg/*"), sharedFiles(t, "corpus/png/*")) {
		data := must(os.ReadFile(path))
		want, err := imaging.Decode(bytes.NewReader(data))
		switch {
		case err != nil, bytes.Contains(data, []byte("acTL")):
			continue
		case data[0] == 0xff:
			wantLike(t, path, jpeg.Open, data, imaging.Clone(want), 2.5, 6)
		default:
			wantLike(t, path, png.Open, data, imaging.Clone(want), 0, 6)
		}
		compared++
	}
	if compared < 35 {
		t.Errorf("only %d files were compared", compared)
	}
}

func TestRandomImagesAgainstTheStandardLibrary(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		m := scenery(rand.New(rand.NewPCG(seed, 0)), seed%2 == 0)
		file := encoded(m, imaging.PNG)
		wantLike(t, fmt.Sprint("PNG ", seed), png.Open, file, m, 0, 1)
		file = encoded(m, imaging.JPEG)
		wantLike(t, fmt.Sprint("JPEG ", seed), jpeg.Open, file, decoded(file), 2.5, 4)
		for _, effort := range []png.Effort{png.Fast, png.Small} {
			if !bytes.Equal(decoded(png.Encode(raster.FromNRGBA(m), effort)).Pix, m.Pix) {
				t.Errorf("seed %d: the PNG encoder lost something", seed)
			}
		}
		if g := gap(decoded(jpeg.Encode(raster.FromNRGBA(m), 92, seed%4 == 1)), m); seed%2 == 1 && g > 3 {
			t.Errorf("seed %d: the JPEG encoder is off by %.2f", seed, g)
		}
	}
}

func TestJPEGKindsAgainstLibjpeg(t *testing.T) {
	t.Parallel()
	scans := t.TempDir() + "/scans"
	must(0, os.WriteFile(scans, []byte("0; 2; 1;"), 0o644))
	seed := uint64(0)
	for _, sampling := range []string{"-sample 2x2", "-sample 2x1", "-sample 1x1", "-sample 1x2", "-sample 4x1", "-sample 2x2,2x1,1x2", "-sample 1x1,2x2,2x2", "-grayscale", "-rgb"} {
		for _, coding := range []string{"", "-restart 1", "-restart 3B -optimize", "-progressive", "-progressive -restart 2B", "-quality 100", "-scans " + scans} {
			if seed++; sampling == "-grayscale" && strings.HasPrefix(coding, "-scans") {
				continue
			}
			file := pipe(t, encoded(scenery(rand.New(rand.NewPCG(seed, 1)), false), imaging.BMP), "cjpeg "+sampling+" "+coding)
			wantLike(t, sampling+" "+coding, jpeg.Open, file, decoded(pipe(t, file, "djpeg -bmp")), 2.5, 4)
		}
	}
}

func TestPNGKindsAgainstTheStandardLibrary(t *testing.T) {
	t.Parallel()
	seed := uint64(0)
	for _, kind := range []string{"PNG24:-", "PNG32:-", "PNG48:-", "PNG64:-", "PNG8:-", "-colorspace gray PNG:-", "-colorspace gray -alpha off -depth 2 PNG:-"} {
		for _, options := range []string{"-quality 91", "-quality 92", "-quality 93", "-quality 94", "-quality 00", "-interlace PNG"} {
			seed++
			file := pipe(t, encoded(scenery(rand.New(rand.NewPCG(seed, 2)), true), imaging.PNG), "convert - "+options+" "+kind)
			// At hard edges of alpha, the two resamplers clip their ringing differently.
			wantLike(t, kind+" "+options, png.Open, file, decoded(file), 0, 5)
		}
	}
}

func TestOutputOpensInLibjpegAndLibpng(t *testing.T) {
	t.Parallel()
	for _, path := range sharedFiles(t, "bench/[cds]*g") {
		m := must(prepare(must(os.ReadFile(path))))
		reader, limit := "pngtopnm", 0.0
		if m.MIME == "image/jpeg" {
			reader, limit = "djpeg", 2
		}
		if g := gap(decoded(pipe(t, pipe(t, m.Data, reader), "ppmtobmp -quiet -bpp 24")), pixels(m)); g > limit {
			t.Errorf("%s: %s sees it off by %.2f", path, reader, g)
		}
	}
}

func TestOddSizesInEveryOrientationKeepChromaInPlace(t *testing.T) {
	m := imaging.Paste(imaging.New(303, 203, color.NRGBA{200, 40, 40, 255}), imaging.New(160, 96, color.NRGBA{40, 90, 200, 255}), image.Point{})
	source := must(must(jpeg.Open(encoded(m, imaging.JPEG))).Page(t.Context(), 0))
	for source.Orientation = 2; source.Orientation <= 8; source.Orientation++ {
		want := turns[source.Orientation](imaging.Resize(m, 75, 51, imaging.Lanczos))
		p := &page{Page: source, preparer: New(0), facts: Source{Size: source.Orientation.Size(source.Size)}}
		j := newJob(p, testOptions, p.bounds(), want.Rect.Size())
		must(0, j.run(t.Context(), decode, orient))
		// The reference is subsampled from its own top left corner.
		if g := gap(j.pixels.NRGBA(), decoded(jpeg.Encode(raster.FromNRGBA(want), 100, false))); g > 2.5 {
			t.Errorf("orientation %d is off by %.2f", source.Orientation, g)
		}
	}
}

func TestVeryWideRowsAreScaledAcrossFirst(t *testing.T) {
	const width, height = 40000, 600
	scaler := resample.New(raster.Want{Region: image.Rect(0, 0, width, height), Size: image.Pt(2, 2)}, 1)
	scaler.Start(raster.Gray, raster.Pixels(image.Pt(width, height)))
	for y := range height {
		scaler.Row(0, slices.Concat(bytes.Repeat([]byte{byte(y / 300 * 200)}, width/2), make([]byte, width/2)))
	}
	if pix := must(scaler.Image()).Planes[0].Pix; pix[2] < 150 || max(pix[0], pix[1], pix[3]) > 25 {
		t.Errorf("want only the lower left light, got %v", pix)
	}
}

func TestCancelStopsTheDecoders(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, open := range map[string]func([]byte) (*document.Document, error){"quarters.jpg": jpeg.Open, "quarters.png": png.Open} {
		if _, err := decodeScaled(ctx, open, fixture(name), image.Rectangle{}, 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
