package png

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/codectest"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

var codec = codectest.Opener(Open)

func scenery(seed, stream uint64, alpha bool) *image.NRGBA {
	return testkit.Scenery(rand.New(rand.NewPCG(seed, stream)), alpha)
}

func TestCorpusAgainstTheStandardLibrary(t *testing.T) {
	testkit.Heavy(t)
	compared := 0
	for name, data := range codectest.SharedFiles(t, "corpus/png") {
		if want, err := imaging.Decode(bytes.NewReader(data)); err == nil && !bytes.Contains(data, []byte("acTL")) {
			codec.WantLike(t, name, data, imaging.Clone(want), 0, 6)
			compared++
		}
	}
	if compared < 15 {
		t.Errorf("only %d files were compared", compared)
	}
}

func TestRandomImagesAgainstTheStandardLibrary(t *testing.T) {
	for seed := range uint64(40) {
		m := scenery(seed, 0, seed%2 == 0)
		codec.WantLike(t, fmt.Sprint("seed ", seed), testkit.Encoded(m, imaging.PNG), m, 0, 1)
		for _, effort := range []Effort{Fast, Small} {
			if !bytes.Equal(testkit.Decoded(Encode(raster.FromNRGBA(m), effort)).Pix, m.Pix) {
				t.Errorf("seed %d: the encoder lost something", seed)
			}
		}
	}
}

func TestPNGKindsAgainstTheStandardLibrary(t *testing.T) {
	testkit.NeedPrograms(t, "convert")
	kinds := []string{
		"PNG24:-", "PNG32:-", "PNG48:-", "PNG64:-", "PNG8:-", "-colorspace gray PNG:-",
		"-colorspace gray -alpha off -depth 2 PNG:-",
	}
	// The last digit of ImageMagick's quality picks the filter.
	codings := []string{"-quality 91", "-quality 92", "-quality 93", "-quality 94", "-quality 00", "-interlace PNG"}
	seed := uint64(0)
	for _, kind := range kinds {
		for _, coding := range codings {
			seed++
			command := "convert - " + coding + " " + kind
			file := testkit.Pipe(t, testkit.Encoded(scenery(seed, 2, true), imaging.PNG), command)
			// At hard edges of alpha, the two resamplers clip their ringing differently.
			codec.WantLike(t, command, file, testkit.Decoded(file), 0, 5)
		}
	}
}

func TestOutputAgainstLibpng(t *testing.T) {
	testkit.NeedPrograms(t, "pngtopnm", "ppmtobmp")
	m := imaging.Resize(scenery(1, 3, false), 701, 600, imaging.Linear) // large enough for several bands
	for _, effort := range []Effort{Fast, Small} {
		plain := testkit.Pipe(t, Encode(raster.FromNRGBA(m), effort), "pngtopnm")
		if !bytes.Equal(testkit.Decoded(testkit.Pipe(t, plain, "ppmtobmp -quiet -bpp 24")).Pix, m.Pix) {
			t.Errorf("effort %d: libpng sees other pixels", effort)
		}
	}
}

func TestCancelStopsTheDecoder(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := codec.Scaled(ctx, testkit.Fixture("quarters.png"), image.Rectangle{}, 1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzPNG builds a file with sound checksums, so that changes reach the pixels.
func FuzzPNG(f *testing.F) {
	for _, kind := range [][2]uint8{{1, 0}, {16, 0}, {8, 2}, {16, 2}, {4, 3}, {8, 4}, {8, 6}} {
		f.Add(uint8(1), uint8(2), kind[0], kind[1], kind[0] == 8, []byte{0, 1, 0, 2, 0, 3}, []byte{1, 2, 3, 4, 0, 1, 4})
	}
	f.Fuzz(func(t *testing.T, width, height, depth, colourType uint8, interlaced bool, colours, rows []byte) {
		h := header{size: image.Pt(int(width), int(height)), depth: int(depth), colourType: colourType}
		h.interlaced = interlaced
		var extra []byte
		if colourType == indexed {
			extra = appendChunk(extra, "PLTE", colours)
		}
		if len(colours) > 0 && colours[0] == 0 {
			extra = appendChunk(extra, "tRNS", colours[:len(colours)/3])
		}
		file := build(h, extra, rows)
		got, err := codec.Whole(file)
		if err == nil {
			testkit.Must(0, codec.Page(file).Samples.Rows(t.Context(), 0, h.size.Y, func(int, []float64) {}))
		}
		want, wantErr := imaging.Decode(bytes.NewReader(file))
		if wantErr == nil && extra == nil && (err != nil || testkit.Gap(got.NRGBA, imaging.Clone(want)) > 1) {
			t.Errorf("it differs from the standard library: %v", err)
		}
	})
}
