package diff

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/testkit"
)

// These are the habits of real pages that once gave false changes, or hid true ones.

func explained(t *testing.T, before, after Picture) Explanation {
	return testkit.Must(Explain(t.Context(), before, after, Rules{}))
}

// lineByLine lays each line of a wordsPage on a ground, lower by what drop gives for it.
func lineByLine(page, ground *image.NRGBA, drop func(line int) int) *image.NRGBA {
	for dot := range squares(page.Rect, 1) {
		if ink := page.NRGBAAt(dot.Min.X, dot.Min.Y); ink != paper {
			ground.SetNRGBA(dot.Min.X, dot.Min.Y+drop(dot.Min.Y/24), ink)
		}
	}
	return ground
}

func blankPage() *image.NRGBA { return imaging.New(480, 480, paper) }

func gradientPage() *image.NRGBA {
	m := blankPage()
	for dot := range squares(m.Rect, 1) {
		shade := byte(200 + (dot.Min.Y+dot.Min.X%2*4)/10) // dithered
		m.SetNRGBA(dot.Min.X, dot.Min.Y, color.NRGBA{shade, 230, shade, 255})
	}
	return m
}

func stripedPage() *image.NRGBA {
	m := blankPage()
	for y := 3; y < 480; y += 48 {
		paint(m, image.Rect(0, y, 480, y+24), color.NRGBA{238, 240, 243, 255})
	}
	return m
}

func TestOneBlockPushesTheRestDownAsOneMove(t *testing.T) {
	words := wordsPage(1, 480, 360)
	for name, c := range map[string]struct {
		ground func() *image.NRGBA
		drop   func(line int) int
	}{
		"by a fraction of a pixel": {blankPage, func(line int) int { return 24 + line/2%2 }},
		"over a gradient":          {gradientPage, func(int) int { return 24 }},
		"over stripes":             {stripedPage, func(int) int { return 24 }},
	} {
		before := lineByLine(words, c.ground(), func(int) int { return 0 })
		after := lineByLine(words, c.ground(), func(line int) int { return min(line/2, 1) * c.drop(line) })
		paint(after, image.Rect(10, 54, 470, 72), buttonBlue)
		if got := explained(t, lossless(before), lossless(after)); !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
			t.Errorf("%s: got %v", name, got)
		}

		blot := image.Rect(300, 250, 306, 258)
		got := explained(t, lossless(before), lossless(paint(after, blot, buttonBlue)))
		if !slices.ContainsFunc(got.Changes, func(c Change) bool { return c.Kind != Moved && blot.In(c.After) }) {
			t.Errorf("%s: a change within the move is lost: %v", name, got)
		}
	}
}

func TestAFaintPixelIsFoundWithinAMove(t *testing.T) {
	page, dot := wordsPage(1, 480, 320), image.Rect(400, 200, 401, 201)
	after := paint(withBanner(page, 48, 40), dot, color.NRGBA{249, 250, 250, 255})
	got := explained(t, lossless(page), lossless(after))
	if !slices.ContainsFunc(got.Changes, func(c Change) bool { return c.After == dot }) {
		t.Errorf("got %v", got)
	}
}

func TestWhatSlidesUnderAFooterIsNotRemoved(t *testing.T) {
	withFooter := func(page *image.NRGBA) Picture {
		page = imaging.Crop(page, image.Rect(0, 0, 480, 480))
		paint(page, image.Rect(0, 424, 480, 480), color.NRGBA{220, 220, 220, 255})
		draw.Draw(page, image.Rect(100, 440, 400, 460), wordsPage(9, 600, 60), image.Pt(0, 5), draw.Src)
		return lossless(page)
	}
	page := wordsPage(1, 480, 600)
	got := explained(t, withFooter(page), withFooter(withBanner(page, 48, 40)))
	if !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
		t.Errorf("got %v", got)
	}
}

func TestLinesDriftApartAtAnotherScale(t *testing.T) {
	words := wordsPage(1, 480, 460)
	before := lossless(lineByLine(words, blankPage(), func(int) int { return 0 }))
	drifting := lineByLine(words, blankPage(), func(line int) int { return line / 2 })
	if got := explained(t, before, doubled(drifting)); len(got.Changes) > 0 {
		t.Errorf("drift: got %v", got)
	}
	widerMargin := lineByLine(words, blankPage(), func(line int) int { return min(line/8, 1) * 4 })
	if got := explained(t, before, doubled(widerMargin)); !slices.Contains(kindsOf(got), Moved) {
		t.Errorf("a margin that grew: got %v", got)
	}
}

func TestTheCellsOfTheLastRowGoTogether(t *testing.T) {
	before := wordsPage(1, 480, 320)
	for x := 260; x < 460; x += 60 {
		paint(before, image.Rect(x, 280, x+20, 290), buttonBlue)
	}
	got := explained(t, lossless(before), lossless(wordsPage(1, 480, 320)))
	if !slices.Equal(kindsOf(got), []Kind{Removed}) {
		t.Errorf("got %v", got)
	}
}
