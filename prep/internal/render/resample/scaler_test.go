package resample

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func resized(m *image.NRGBA, size image.Point) *image.NRGBA {
	return Scale(raster.FromNRGBA(m), raster.Want{Region: m.Rect, Size: size}).NRGBA()
}

func TestScalingAgainstImaging(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		m, size := testkit.Scenery(r, seed%2 == 0), image.Pt(1+r.IntN(250), 1+r.IntN(250))
		if gap := testkit.Gap(resized(m, size), imaging.Resize(m, size.X, size.Y, imaging.Lanczos)); gap > 1 {
			t.Errorf("%v to %v is off by %.2f", m.Rect.Size(), size, gap)
		}
	}
}

func TestAFlatPictureKeepsItsExactColour(t *testing.T) {
	r, flat := rand.New(rand.NewPCG(0, 0)), color.NRGBA{1, 128, 254, 255}
	for range 40 {
		size := image.Pt(1+r.IntN(90), 1+r.IntN(90))
		got := resized(imaging.New(1+r.IntN(200), 1+r.IntN(200), flat), size)
		if !bytes.Equal(got.Pix, imaging.New(size.X, size.Y, flat).Pix) {
			t.Fatalf("at %v, it is not flat", size)
		}
	}
}

func TestTooFewRowsAreAnError(t *testing.T) {
	scaler := New(raster.Want{Region: image.Rect(0, 0, 1, 2), Size: image.Pt(1, 2)}, 1)
	scaler.Start(raster.Gray, raster.Pixels(image.Pt(1, 2)))
	scaler.Row(0, []byte{7})
	if _, err := scaler.Image(); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestVeryWideRowsAreScaledAcrossFirst(t *testing.T) {
	const width, height = 40000, 600
	scaler := New(raster.Want{Region: image.Rect(0, 0, width, height), Size: image.Pt(2, 2)}, 1)
	scaler.Start(raster.Gray, raster.Pixels(image.Pt(width, height)))
	for y := range height {
		scaler.Row(0, slices.Concat(bytes.Repeat([]byte{byte(y / 300 * 200)}, width/2), make([]byte, width/2)))
	}
	if pix := testkit.Must(scaler.Image()).Planes[0].Pix; pix[2] < 150 || max(pix[0], pix[1], pix[3]) > 25 {
		t.Errorf("want only the lower left light, got %v", pix)
	}
}
