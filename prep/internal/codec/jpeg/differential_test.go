package jpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/codectest"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

var codec = codectest.Opener(Open)

func scenery(seed, stream uint64) *image.NRGBA {
	return testkit.Scenery(rand.New(rand.NewPCG(seed, stream)), false)
}

func TestCorpusAgainstTheStandardLibrary(t *testing.T) {
	testkit.Heavy(t)
	compared := 0
	for name, data := range codectest.SharedFiles(t, "corpus/jpeg") {
		if want, err := imaging.Decode(bytes.NewReader(data)); err == nil {
			codec.WantLike(t, name, data, imaging.Clone(want), 2.5, 6)
			compared++
		}
	}
	if compared < 15 {
		t.Errorf("only %d files were compared", compared)
	}
}

func TestRandomImagesAgainstTheStandardLibrary(t *testing.T) {
	for seed := range uint64(40) {
		m := scenery(seed, 0)
		file := testkit.Encoded(m, imaging.JPEG)
		codec.WantLike(t, fmt.Sprint("seed ", seed), file, testkit.Decoded(file), 2.5, 4)
		ours := Encode(raster.FromNRGBA(m), 92, seed%4 == 1)
		if gap := testkit.Gap(testkit.Decoded(ours), m); gap > 3 {
			t.Errorf("seed %d: the encoder is off by %.2f", seed, gap)
		}
	}
}

func TestJPEGKindsAgainstLibjpeg(t *testing.T) {
	testkit.NeedPrograms(t, "cjpeg", "djpeg")
	scans := filepath.Join(t.TempDir(), "scans")
	testkit.Must(0, os.WriteFile(scans, []byte("0; 2; 1;"), 0o644))
	samplings := []string{
		"-sample 2x2", "-sample 2x1", "-sample 1x1", "-sample 1x2", "-sample 4x1", "-sample 2x2,2x1,1x2",
		"-sample 1x1,2x2,2x2", "-grayscale", "-rgb",
	}
	codings := []string{
		"", "-restart 1", "-restart 3B -optimize", "-progressive", "-progressive -restart 2B", "-quality 100",
		"-scans " + scans,
	}
	seed := uint64(0)
	for _, sampling := range samplings {
		for _, coding := range codings {
			seed++
			if sampling == "-grayscale" && strings.HasPrefix(coding, "-scans") {
				continue
			}
			command := "cjpeg " + sampling + " " + coding
			file := testkit.Pipe(t, testkit.Encoded(scenery(seed, 1), imaging.BMP), command)
			codec.WantLike(t, command, file, testkit.Decoded(testkit.Pipe(t, file, "djpeg -bmp")), 2.5, 4)
		}
	}
}

func TestOutputAgainstLibjpeg(t *testing.T) {
	testkit.NeedPrograms(t, "djpeg")
	for seed := range uint64(6) {
		m := imaging.Resize(scenery(seed, 3), 301, 700, imaging.Linear) // tall enough for all eight restart markers
		file := Encode(raster.FromNRGBA(m), 85, seed%2 == 0)
		if gap := testkit.Gap(testkit.Decoded(testkit.Pipe(t, file, "djpeg -bmp")), m); gap > 2 {
			t.Errorf("seed %d: djpeg sees it off by %.2f", seed, gap)
		}
	}
}

func TestCancelStopsTheDecoder(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := codec.Scaled(ctx, testkit.Fixture("quarters.jpg"), image.Rectangle{}, 1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzJPEG(f *testing.F) {
	for i, file := range testkit.Fixtures("quarters*.jpg") {
		f.Add(file, uint8(i))
	}
	restarts := Encode(raster.FromNRGBA(tall(8)), 50, true)
	f.Add(restarts[:len(restarts)-10], uint8(0))
	f.Add(renumbered(restarts, func(int) int { return 3 }), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, shrink uint8) {
		if m, err := codec.Scaled(t.Context(), data, image.Rectangle{}, 1+int(shrink%12)); err == nil {
			testkit.Decoded(Encode(raster.FromNRGBA(m.NRGBA), 85, shrink > 127))
			_ = Blocks(t.Context(), [][]byte{data, data}, func(box image.Rectangle, _ bool, blocks []Block) {
				if *blocks[0].Coefficients != *blocks[1].Coefficients {
					t.Fatalf("%v: got %v, want %v again", box, blocks[1].Coefficients, blocks[0].Coefficients)
				}
			})
		}
	})
}
