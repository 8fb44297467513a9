package colour

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func near(got, want []byte) bool {
	return slices.EqualFunc(got, want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 })
}

// Display P3 has the primaries that H.273 numbers 12, so the stated matrix and a derived one must agree.
func TestChromaticitiesGiveTheStatedMatrix(t *testing.T) {
	p3 := srgb
	p3.Red, p3.Green = raster.Chromaticity{X: 0.68, Y: 0.32}, raster.Chromaticity{X: 0.265, Y: 0.69}
	got := toAdaptedCones(srgb).inverse().after(toAdaptedCones(p3))
	for i := range 9 {
		if math.Abs(got[i/3][i%3]-gamuts[12][i/3][i%3]) > 0.001 {
			t.Fatalf("got %v, want %v", got, gamuts[12])
		}
	}
}

func TestUselessSpacesAreErrors(t *testing.T) {
	for name, space := range map[string]raster.Colour{
		"no primaries":      {Calibration: raster.Calibration{Gamma: 0.5, White: srgb.White}},
		"unknown primaries": {Primaries: 200},
		"a short profile":   {ICC: make([]byte, 40)},
	} {
		if transform, err := For(space); transform != nil || err == nil {
			t.Errorf("%s: %v, %v", name, transform, err)
		}
	}
}

func TestApplyConvertsLinearLightAndKeepsAlpha(t *testing.T) {
	m := raster.New(raster.RGBA, image.Pt(1, 1))
	copy(m.Planes[0].Pix, []byte{0, 128, 255, 77})
	got, converted := testkit.Must(For(raster.Colour{Primaries: 1, Transfer: 8})).Apply(m)
	if !converted || !near(got.Planes[0].Pix, []byte{0, 188, 255, 77}) {
		t.Errorf("got %v", got.Planes[0].Pix)
	}
}

func TestAGridInterpolatesLinearSpacesExactly(t *testing.T) {
	transform := fromGrid(4, func(in [4]float64) vector { return vector{1 - in[0], (in[1] + in[3]) / 2, in[2]} })
	r := rand.New(rand.NewPCG(0, 0))
	for range 1000 {
		pixel := []byte{byte(r.Uint32()), byte(r.Uint32()), byte(r.Uint32()), byte(r.Uint32())}
		want := []byte{255 - pixel[0], byte((int(pixel[1]) + int(pixel[3])) / 2), pixel[2], 255}
		transform.convert(pixel)
		if !near(pixel, want) {
			t.Fatalf("got %v, want %v", pixel, want)
		}
	}
}
