package raster

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

func TestCropOfYCbCrWithAlpha(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	m := image.NewNYCbCrA(image.Rect(0, 0, 9, 7), image.YCbCrSubsampleRatio420)
	for _, plane := range [][]byte{m.Y, m.Cb, m.Cr, m.A} {
		for i := range plane {
			plane[i] = byte(r.Uint32())
		}
	}
	got := Crop(m, image.Rect(1, 3, 9, 35))
	if got.Rect != image.Rect(0, 0, 8, 4) {
		t.Fatalf("the bounds are %v", got.Rect)
	}
	for i := range 8 * 4 {
		x, y := i%8, i/8
		stored := m.NYCbCrAAt(x+1, y+3)
		red, green, blue := color.YCbCrToRGB(stored.Y, stored.Cb, stored.Cr)
		if want := (color.NRGBA{red, green, blue, stored.A}); got.NRGBAAt(x, y) != want {
			t.Errorf("%d,%d is %v, want %v", x, y, got.NRGBAAt(x, y), want)
		}
	}
}
