package diff

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/testkit"
)

func outlinedPage(box image.Rectangle, outline color.NRGBA) *image.NRGBA {
	return paint(paint(wordsPage(1, 480, 320), box, outline), box.Inset(1), paper)
}

func atQuality(m *image.NRGBA, quality int) Picture {
	return ofJPEG(testkit.Encoded(m, imaging.JPEG, imaging.JPEGQuality(quality)))
}

func TestAFaintOutlineIsFoundUnderJPEG(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		box := buttonBox.Add(image.Pt(random.IntN(16), random.IntN(16)))
		grey := uint8(20 + random.IntN(150))
		before := outlinedPage(box, color.NRGBA{grey, grey, grey, 255})
		after := atQuality(outlinedPage(box, color.NRGBA{grey + 14, grey + 14, grey + 14, 255}), 75+random.IntN(15))
		for name, before := range map[string]Picture{"PNG": lossless(before), "JPEG": atQuality(before, 92)} {
			got := explained(t, before, after)
			if !slices.Equal(kindsOf(got), []Kind{Changed}) || !got.Changes[0].After.Overlaps(box) {
				t.Errorf("%s, grey %d at %v: got %v, want that one change", name, grey, box, got)
			}
		}
	}
}

func TestAFaintChangeIsListedBesideAPlainOne(t *testing.T) {
	before := outlinedPage(buttonBox, color.NRGBA{60, 60, 60, 255})
	after := paint(outlinedPage(buttonBox, color.NRGBA{74, 74, 74, 255}), image.Rect(300, 240, 380, 270), buttonBlue)
	got := explained(t, lossless(before), atQuality(after, 80))
	if !slices.Equal(kindsOf(got), []Kind{Added, Changed}) {
		t.Errorf("got %v, want the block added and the outline changed", got)
	}
}

func TestNoGenerationOfAJPEGIsAChange(t *testing.T) {
	page := paint(outlinedPage(buttonBox, color.NRGBA{255, 0, 0, 255}), image.Rect(301, 203, 390, 241), buttonBlue)
	for _, quality := range []int{15, 30, 60, 85, 98} {
		file := atQuality(page, quality)
		shown := file.Pixels.NRGBA()
		for name, other := range map[string]Picture{
			"its source": lossless(page), "another quality": atQuality(page, 75),
			"what it shows": lossless(shown), "a second generation": atQuality(shown, 80),
		} {
			if got := explained(t, other, file); len(got.Changes) > 0 {
				t.Errorf("quality %d and %s: got %v, want no change", quality, name, got)
			}
		}
	}
}
