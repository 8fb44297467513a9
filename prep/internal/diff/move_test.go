package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"viewimage/prep/internal/raster"

	"github.com/disintegration/imaging"
)

func TestFixedButtonOverAMovedPageIsNoChange(t *testing.T) {
	before := paint(wordsPage(1, 480, 320), buttonBox, buttonBlue)
	after := paint(withBanner(wordsPage(1, 480, 320), 24, 36), buttonBox, buttonBlue)
	if got := explained(t, lossless(before), lossless(after)); !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
		t.Errorf("got %v", got)
	}
}

func TestMoveLeavesOutTheEmptyRowsBesideASideBar(t *testing.T) {
	page := func(button image.Rectangle) Picture {
		m := paint(imaging.New(480, 400, paper), image.Rect(0, 0, 100, 400), color.NRGBA{30, 40, 60, 255})
		return lossless(paint(m, button, buttonBlue))
	}
	moved := buttonBox.Add(image.Pt(0, 40))
	want := []Change{{Kind: Moved, Before: buttonBox, After: moved}}
	if got := explained(t, page(buttonBox), page(moved)).Changes; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPiecesOfAGrownThingAreOneChange(t *testing.T) {
	button := Change{Kind: Changed, Before: image.Rect(10, 10, 110, 50), After: image.Rect(10, 10, 110, 58)}
	edge := Change{Kind: Moved, Before: image.Rect(12, 46, 108, 50), After: image.Rect(12, 56, 108, 60)}
	lines := Change{Kind: Added, After: image.Rect(10, 52, 110, 54)}
	neighbour := Change{Kind: Moved, Before: image.Rect(115, 10, 155, 40), After: image.Rect(120, 10, 160, 40)}
	farLine := Change{Kind: Added, After: image.Rect(10, 152, 110, 154)}
	page := raster.NewPlane(image.Pt(200, 200), 3)
	got := (&comparison{before: page, after: page}).joined([]Change{edge, lines, button, neighbour, farLine})
	button.After.Max.Y = edge.After.Max.Y
	if want := []Change{button, neighbour, farLine}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFaintRuleIsRemovedUnderEachNoise(t *testing.T) {
	before := paint(wordsPage(1, 480, 320), image.Rect(260, 101, 460, 102), color.NRGBA{236, 236, 236, 255})
	for name, noise := range map[string]func(*image.NRGBA) Picture{
		"plain": lossless, "JPEG": throughJPEG, "doubled": doubled,
	} {
		got := explained(t, lossless(before), noise(wordsPage(1, 480, 320)))
		if !slices.Equal(kindsOf(got), []Kind{Removed}) {
			t.Errorf("%s: got %v, want one removal", name, got)
		}
	}
}
