package diff

import (
	"image"
	"image/color"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestChangedEdgesOfASparseJPEGAreNoNoise(t *testing.T) {
	page := func(button image.Rectangle) Picture {
		m := imaging.Paste(imaging.New(400, 300, color.White), imaging.New(120, 60, color.Gray{90}), image.Pt(30, 30))
		m = imaging.Paste(m, imaging.New(button.Dx(), button.Dy(), color.NRGBA{30, 90, 220, 255}), button.Min)
		return Picture{Pixels: raster.FromNRGBA(testkit.Decoded(testkit.Encoded(m, imaging.JPEG))), Lossy: true}
	}
	button := image.Rect(200, 180, 300, 220)
	for by := 1; by <= 5; by++ {
		wider := image.Rectangle{Min: button.Min, Max: button.Max.Add(image.Pt(by, 0))}
		for _, after := range []image.Rectangle{button.Add(image.Pt(by, 0)), button.Add(image.Pt(0, by)), wider} {
			if got := testkit.Must(Explain(t.Context(), page(button), page(after), Rules{})); len(got.Changes) == 0 {
				t.Errorf("%v against %v is called equivalent", button, after)
			}
		}
	}
}

func TestAChangeToMostOfTheInkIsNotOneOfTheWholePicture(t *testing.T) {
	onGround := func(seed uint64) Picture {
		return lossless(imaging.Paste(imaging.New(900, 600, color.White), wordsPage(seed, 400, 300), image.Pt(20, 20)))
	}
	got := testkit.Must(Explain(t.Context(), onGround(1), onGround(2), Rules{})).Changes
	if len(got) != 1 || !got[0].After.In(image.Rect(20, 20, 420, 320)) {
		t.Errorf("got %v, want one change around the words", got)
	}
}
