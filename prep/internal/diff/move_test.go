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

func TestAButtonMovesAwayFromItsNeighbour(t *testing.T) {
	withButtons := func(aside int) *image.NRGBA {
		m := paint(wordsPage(1, 480, 320), image.Rect(260, 100, 297, 130), color.NRGBA{30, 30, 30, 255})
		return withWords(paint(m, buttonBox.Add(image.Pt(aside, 0)), buttonBlue), 2, image.Pt(310+aside, 107), 60)
	}
	got := explained(t, lossless(withButtons(0)), doubled(withButtons(10)))
	if !slices.Equal(kindsOf(got), []Kind{Moved}) {
		t.Errorf("got %v, want one move", got)
	}
}

func TestALineThatAMoveCoversIsNotRemoved(t *testing.T) {
	move := Change{Kind: Moved, Before: buttonBox, After: buttonBox.Add(image.Pt(30, 0))}
	covered := Change{Kind: Removed, Before: image.Rect(390, 100, 392, 130)}
	for line, want := range map[image.Rectangle][]Change{
		image.Rect(390, 40, 392, 240): {move},
		covered.Before:                {move, covered}, // all of it is gone
	} {
		page := asRGB(lossless(paint(blankPage(), line, buttonBlue)).Pixels)
		c := comparison{before: page, after: asRGB(lossless(blankPage()).Pixels)}
		if got := c.withoutAftermath([]Change{move, covered}); !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", line, got, want)
		}
	}
}

func TestABarThatGrowsOrShrinksHasNotMoved(t *testing.T) {
	chart := func(top int) Picture {
		m := paint(imaging.New(400, 260, paper), image.Rect(50, 222, 360, 223), color.NRGBA{0, 0, 0, 255})
		for i, y := range []int{126, 62, top} {
			m = paint(m, image.Rect(64+100*i, y, 145+100*i, 222), buttonBlue)
		}
		return lossless(m)
	}
	for _, top := range []int{75, 87, 106, 140} {
		got := explained(t, chart(94), chart(top))
		if len(got.Changes) != 1 || got.Changes[0].Kind == Moved {
			t.Errorf("to %d: got %v, want one change that is no move", top, got)
		}
	}
}
