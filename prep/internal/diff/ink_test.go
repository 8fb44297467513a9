package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

func TestWhatIsThereInBothPicturesHasChanged(t *testing.T) {
	black := color.NRGBA{30, 30, 30, 255}
	page := func() *image.NRGBA { return wordsPage(1, 480, 320) }
	button := func(fill color.NRGBA) *image.NRGBA {
		return paint(paint(page(), image.Rect(280, 100, 440, 140), fill), image.Rect(340, 116, 380, 118), black)
	}
	zero := func(ink color.NRGBA) *image.NRGBA {
		digit := image.Rect(300, 100, 330, 148)
		return paint(paint(page(), digit, ink), digit.Inset(5), paper)
	}
	eight := paint(zero(black), image.Rect(300, 122, 330, 126), black)
	smoothZero := func(ink color.NRGBA) Picture { return lossless(imaging.Blur(zero(ink), 0.6)) }
	for name, pair := range map[string][2]Picture{
		"a button gets a fill":         {lossless(button(paper)), lossless(button(color.NRGBA{215, 215, 215, 255}))},
		"a large digit loses a stroke": {lossless(eight), lossless(zero(black))},
		"a thick digit pales":          {smoothZero(black), smoothZero(color.NRGBA{150, 150, 150, 255})},
	} {
		for _, got := range []Explanation{explained(t, pair[0], pair[1]), explained(t, pair[1], pair[0])} {
			if !slices.Equal(kindsOf(got), []Kind{Changed}) {
				t.Errorf("%s: got %v, want it changed", name, got)
			}
		}
	}
}
