package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/testkit"
)

func TestSecondLookFindsFaintColours(t *testing.T) {
	page := func() *image.NRGBA { return wordsPage(1, 480, 320) }
	blue, bar := color.NRGBA{0, 123, 255, 255}, image.Rect(300, 100, 420, 106)
	bordered := func(border color.NRGBA) *image.NRGBA {
		return paint(paint(page(), buttonBox, border), buttonBox.Inset(1), blue)
	}
	outlined := func(border color.NRGBA) *image.NRGBA {
		box := buttonBox.Add(image.Pt(0, 3))
		return paint(paint(page(), box, border), box.Inset(1), paper)
	}
	badge := func(fill uint8) *image.NRGBA {
		m := paint(page(), image.Rect(300, 100, 340, 115), color.NRGBA{fill, fill, fill, 255})
		for x := 303; x < 338; x += 3 {
			paint(m, image.Rect(x, 104, x+1, 112), color.NRGBA{30, 30, 30, 255})
		}
		return m
	}
	for name, pair := range map[string][2]Picture{
		"a border across scales":        {lossless(bordered(blue)), doubled(bordered(color.NRGBA{37, 99, 235, 255}))},
		"a darker border across scales": {lossless(bordered(color.NRGBA{0, 110, 242, 255})), doubled(bordered(blue))},
		"a badge's fill across scales":  {lossless(badge(220)), doubled(badge(208))},
		"a thin bar across scales": {
			lossless(paint(page(), bar, color.NRGBA{45, 206, 137, 255})),
			doubled(paint(page(), bar, color.NRGBA{30, 190, 120, 255})),
		},
		"a hairline's hue under JPEG": {
			lossless(outlined(color.NRGBA{190, 90, 110, 255})), throughJPEG(outlined(color.NRGBA{100, 120, 190, 255})),
		},
	} {
		if got := explained(t, pair[0], pair[1]); !slices.Equal(kindsOf(got), []Kind{Changed}) {
			t.Errorf("%s: got %v, want one change", name, got)
		}
		rules := Rules{Ignore: []image.Rectangle{image.Rect(280, 80, 900, 300)}}
		if got := testkit.Must(Explain(t.Context(), pair[0], pair[1], rules)); len(got.Changes) > 0 {
			t.Errorf("%s, ignored: got %v, want no change", name, got)
		}
	}
}

func TestTipsOfLettersAtTheBottomAreNoChangeAcrossScales(t *testing.T) {
	after := paint(wordsPage(1, 480, 320), image.Rect(300, 319, 306, 320), color.NRGBA{30, 30, 30, 255})
	if got := explained(t, lossless(wordsPage(1, 480, 320)), doubled(after)); len(got.Changes) > 0 {
		t.Errorf("got %v, want no change", got)
	}
}

func TestAButtonThatGrewIsNoMereMove(t *testing.T) {
	withButton := func(left int) Picture {
		m := paint(wordsPage(1, 640, 320), image.Rect(left, 100, 600, 130), buttonBlue)
		label := wordsPage(2, 200, 48)
		for dot := range squares(image.Rect(10, 10, 100, 22), 1) {
			m.SetNRGBA(left+dot.Min.X, 98+dot.Min.Y, label.NRGBAAt(dot.Min.X, dot.Min.Y))
		}
		return lossless(m)
	}
	for _, lefts := range [][2]int{{480, 455}, {455, 480}} {
		got := explained(t, withButton(lefts[0]), withButton(lefts[1]))
		if !slices.Equal(kindsOf(got), []Kind{Changed}) {
			t.Errorf("from %d to %d: got %v, want one change", lefts[0], lefts[1], got)
		}
	}
}

func TestSecondLookFindsASlightTintOfText(t *testing.T) {
	tinted := wordsPage(1, 480, 320)
	for dot := range squares(image.Rect(10, 34, 60, 46), 1) {
		if tinted.NRGBAAt(dot.Min.X, dot.Min.Y) != paper {
			paint(tinted, dot, color.NRGBA{18, 30, 48, 255})
		}
	}
	got := explained(t, lossless(wordsPage(1, 480, 320)), doubled(tinted))
	if !slices.Equal(kindsOf(got), []Kind{Changed}) {
		t.Errorf("got %v, want one change", got)
	}
}

func TestAResizedScreenshotIsEquivalent(t *testing.T) {
	large := paint(wordsPage(1, 960, 640), image.Rect(600, 200, 760, 260), buttonBlue)
	for _, filter := range []imaging.ResampleFilter{imaging.Lanczos, imaging.Linear, imaging.CatmullRom} {
		for _, width := range []int{480, 640} {
			small := imaging.Resize(large, width, 0, filter)
			if got := explained(t, lossless(large), lossless(small)); len(got.Changes) > 0 {
				t.Errorf("at %d px, with a support of %g: got %v, want no change", width, filter.Support, got)
			}
		}
	}
}

func TestABadgeOverAnIconComesAndGoes(t *testing.T) {
	icon := func() *image.NRGBA {
		m := paint(wordsPage(1, 480, 320), image.Rect(300, 100, 324, 124), color.NRGBA{30, 30, 30, 255})
		return paint(m, image.Rect(303, 103, 321, 121), paper)
	}
	badged := paint(icon(), image.Rect(314, 94, 330, 110), color.NRGBA{220, 50, 70, 255})
	if got := explained(t, lossless(badged), throughJPEG(icon())); !slices.Equal(kindsOf(got), []Kind{Removed}) {
		t.Errorf("got %v, want the badge removed", got)
	}
	if got := explained(t, lossless(icon()), throughJPEG(badged)); !slices.Equal(kindsOf(got), []Kind{Added}) {
		t.Errorf("got %v, want the badge added", got)
	}
}

func TestADividerThatMovedThreePixelsIsFoundAcrossScales(t *testing.T) {
	withDivider := func(y int) *image.NRGBA {
		return paint(wordsPage(1, 480, 240), image.Rect(300, y, 420, y+1), color.NRGBA{226, 229, 233, 255})
	}
	for _, y := range []int{109, 115} {
		if got := explained(t, lossless(withDivider(112)), doubled(withDivider(y))); len(got.Changes) == 0 {
			t.Errorf("to row %d: got no change, want one", y)
		}
	}
}

func TestALineAlongTheEdgeChangesColourAcrossScales(t *testing.T) {
	topped := func(line color.NRGBA) *image.NRGBA {
		return paint(wordsPage(1, 480, 320), image.Rect(0, 0, 480, 2), line)
	}
	got := explained(t, lossless(topped(color.NRGBA{225, 78, 202, 255})), doubled(topped(buttonBlue)))
	if !slices.Equal(kindsOf(got), []Kind{Changed}) {
		t.Errorf("got %v, want one change", got)
	}
}

func TestADottedLineChangesColourAcrossScales(t *testing.T) {
	dotted := func(dot color.NRGBA) *image.NRGBA {
		m := wordsPage(1, 480, 320)
		for y := 100; y < 200; y += 2 {
			paint(m, image.Rect(300, y, 301, y+1), dot)
		}
		return m
	}
	grey, bluish := color.NRGBA{128, 128, 128, 255}, color.NRGBA{110, 128, 160, 255}
	got := explained(t, lossless(dotted(grey)), doubled(dotted(bluish)))
	if !slices.Equal(kindsOf(got), []Kind{Changed}) {
		t.Errorf("got %v, want one change", got)
	}
}

func TestADividerAcrossAWidePageMovesUnderJPEG(t *testing.T) {
	withDivider := func(y int) *image.NRGBA {
		m := paint(wordsPage(1, 1280, 240), image.Rect(0, 100, 1280, 130), paper)
		return paint(m, image.Rect(10, y, 1270, y+1), color.NRGBA{232, 232, 232, 255})
	}
	got := explained(t, lossless(withDivider(111)), throughJPEG(withDivider(118)))
	if !slices.Equal(kindsOf(got), []Kind{Moved}) || distanceOf(got.Changes[0]) != image.Pt(0, 7) {
		t.Errorf("got %v, want a move by 7 px down", got)
	}
}
