package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"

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
	for name, pair := range map[string][2]Picture{
		"a border across scales": {lossless(bordered(blue)), doubled(bordered(color.NRGBA{37, 99, 235, 255}))},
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
