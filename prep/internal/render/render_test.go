package render

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestOrientationsCompose(t *testing.T) {
	m := testkit.Scenery(rand.New(rand.NewPCG(1, 1)), false)
	turn := func(o raster.Orientation, m *image.NRGBA) *image.NRGBA {
		if o == 1 {
			return m
		}
		return turns[o](m)
	}
	for i := range raster.Orientation(64) {
		first, second := 1+i/8, 1+i%8
		if testkit.Gap(turn(first.Then(second), m), turn(second, turn(first, m))) != 0 {
			t.Errorf("%d and then %d is not %d", first, second, first.Then(second))
		}
	}
}

func TestOddSizesInEveryOrientationKeepChromaInPlace(t *testing.T) {
	red, blue := color.NRGBA{200, 40, 40, 255}, color.NRGBA{40, 90, 200, 255}
	m := imaging.Paste(imaging.New(303, 203, red), imaging.New(160, 96, blue), image.Point{})
	page := testkit.Must(testkit.Must(jpeg.Open(testkit.Encoded(m, imaging.JPEG))).Page(t.Context(), 0))
	for page.Orientation = 2; page.Orientation <= 8; page.Orientation++ {
		want := turns[page.Orientation](imaging.Resize(m, 75, 51, imaging.Lanczos))
		got := testkit.Must(Render(t.Context(), page, View{Region: page.Bounds(), Size: want.Rect.Size(), Photo: true}))
		// The reference is subsampled from its own top left corner.
		subsampled := testkit.Decoded(jpeg.Encode(raster.FromNRGBA(want), 100, false))
		if gap := testkit.Gap(got.Pixels.NRGBA(), subsampled); gap > 2.5 {
			t.Errorf("orientation %d is off by %.2f", page.Orientation, gap)
		}
	}
}

func TestRenderChangesNoInput(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		m := testkit.Scenery(r, true)
		before := slices.Clone(m.Pix)
		page := document.FromBitmap(raster.FromNRGBA(m))
		page.Orientation, page.Colour = raster.Orientation(r.IntN(9)), raster.Colour{Primaries: 12, Transfer: 13}
		view := View{Region: page.Bounds(), Size: page.Upright(), Zoom: r.IntN(3), Rulers: r.IntN(2) == 0}
		first, second := testkit.Must(Render(t.Context(), page, view)), testkit.Must(Render(t.Context(), page, view))
		if !slices.Equal(m.Pix, before) || testkit.Gap(first.Pixels.NRGBA(), second.Pixels.NRGBA()) != 0 {
			t.Fatalf("%+v changed its page", view)
		}
	}
}
