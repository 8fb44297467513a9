package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

// buttonOnPhoto has a button whose label is one bar, which is a gap further right.
func buttonOnPhoto(aside, gap int, fill color.NRGBA) Picture {
	m := wordsPage(1, 480, 320)
	for dot := range squares(image.Rect(260, 60, 470, 200), 1) {
		grain := uint8(dot.Min.X*dot.Min.Y%23 + dot.Min.X%37)
		paint(m, dot, color.NRGBA{190 + grain, 180 + grain, 170 + grain, 255})
	}
	paint(m, buttonBox.Add(image.Pt(aside, 0)), fill)
	return lossless(paint(m, image.Rect(330, 108, 333, 122).Add(image.Pt(aside+gap, 0)), paper))
}

func TestAThingThatSlidOverAPhotoHasMoved(t *testing.T) {
	for _, aside := range []int{-9, 4, 11} {
		got := explained(t, buttonOnPhoto(0, 0, buttonBlue), buttonOnPhoto(aside, 0, buttonBlue))
		if !slices.ContainsFunc(got.Changes, func(c Change) bool { return distanceOf(c) == image.Pt(aside, 0) }) {
			t.Errorf("got %v, want a move by %d px", got, aside)
		}
	}
}

func TestASlideHidesNoOtherChange(t *testing.T) {
	before := buttonOnPhoto(0, 0, buttonBlue)
	for aside := 20; aside < 50; aside += 7 {
		for name, after := range map[string]Picture{
			"label": buttonOnPhoto(aside, 5, buttonBlue),
			"fill":  buttonOnPhoto(aside, 0, color.NRGBA{50, 112, 232, 255}),
		} {
			got := explained(t, before, after)
			if !slices.ContainsFunc(kindsOf(got), func(k Kind) bool { return k != Moved }) {
				t.Errorf("another %s, by %d px: got %v, want more than moves", name, aside, got)
			}
		}
	}
}

func TestACommasTailIsFoundInABlockThatMoved(t *testing.T) {
	page := func() *image.NRGBA { return withWords(wordsPage(1, 480, 320), 2, image.Pt(310, 200), 60) }
	tail := image.Rect(330, 211, 331, 213)
	after := withBanner(paint(page(), tail, color.NRGBA{90, 90, 90, 255}), 28, 40)
	got := explained(t, lossless(page()), lossless(after)).Changes
	if !slices.ContainsFunc(got, func(c Change) bool { return c.Kind != Moved && c.Before.Overlaps(tail) }) {
		t.Errorf("got %v, want a change at %v", got, tail)
	}
}
