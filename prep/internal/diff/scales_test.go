package diff

import (
	"image"
	"image/color"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/raster"
)

func TestASeamAtAFractionalScaleIsNoChange(t *testing.T) {
	green, darker := color.NRGBA{26, 188, 156, 255}, color.NRGBA{22, 160, 133, 255}
	page := paint(wordsPage(1, 480, 320), image.Rect(300, 100, 420, 141), green)
	paint(page, image.Rect(300, 141, 420, 180), darker)
	dense := func(rows int, line color.NRGBA) Picture {
		m := imaging.Resize(imaging.Resize(page, 1440, 0, imaging.NearestNeighbor), 720, 0, imaging.Box)
		return lossless(paint(m, image.Rect(450, 211, 630, 211+rows), line))
	}
	leak := color.NRGBA{82, 194, 172, 255} // a quarter of it is the paper
	if got := explained(t, lossless(page), dense(1, leak)); len(got.Changes) > 0 {
		t.Errorf("a seam: got %v, want no change", got)
	}
	if got := explained(t, lossless(page), dense(2, leak)); len(got.Changes) == 0 {
		t.Error("a line of the same colour: got no change, want one")
	}
}

func TestTheOutermostRowCountsUnlessAllIsOffset(t *testing.T) {
	page := wordsPage(1, 480, 320)
	topped := func(m *image.NRGBA) Picture { return lossless(paint(m, image.Rect(0, 0, 480, 1), buttonBlue)) }
	if got := explained(t, topped(pushed(page, 0, image.Pt(0, 1))), doubled(page)); len(got.Changes) > 0 {
		t.Errorf("a row of the neighbour above: got %v, want no change", got)
	}
	if got := explained(t, topped(imaging.Clone(page)), doubled(page)); len(got.Changes) == 0 {
		t.Error("a border that is gone: got no change, want one")
	}
}

func TestTheLossOfOneOfTwoBordersIsFoundAcrossScales(t *testing.T) {
	ruled := func(rows int) *image.NRGBA {
		return paint(wordsPage(1, 480, 240), image.Rect(300, 112, 460, 112+rows), color.NRGBA{232, 232, 232, 255})
	}
	for _, rows := range [][2]int{{1, 2}, {2, 1}} {
		if got := explained(t, lossless(ruled(rows[0])), doubled(ruled(rows[1]))); len(got.Changes) == 0 {
			t.Errorf("from %d to %d rows: got no change, want one", rows[0], rows[1])
		}
	}
}

func TestOnlyAnUnchangedWordMayLieTwoPixelsOff(t *testing.T) {
	word := func(seed uint64, y int) raster.Plane {
		return asRGB(lossless(withWords(blankPage(), seed, image.Pt(310, y), 60)).Pixels)
	}
	place := image.Rect(304, 194, 376, 220)
	move := Change{Kind: Moved, Before: place, After: place.Add(image.Pt(0, 2))}
	for seed, want := range map[uint64]bool{2: true, 3: false} {
		c := comparison{before: word(2, 200), after: word(seed, 202), scaled: true}
		c.noise = noise{reach: maxShift, shifts: shiftsUpTo(1), share: leastShare, hinting: leastHinting}
		if got := c.isRoundedBaseline(move); got != want {
			t.Errorf("word %d: got %v, want %v", seed, got, want)
		}
	}
}
