package diff

import (
	"image"
	"slices"
	"testing"

	"viewimage/prep/internal/diff/align"
)

// listFor gives the changes that follow from a layout, so that a test does not depend on how align cuts a page.
func listFor(t *testing.T, before, after Picture, layout align.Layout) Explanation {
	c := comparison{layout: layout, lossy: before.Lossy || after.Lossy}
	c.before, c.after = planes(before.Pixels, after.Pixels)
	if c.lossy {
		c.noise, _ = c.measureNoise()
	}
	return Explanation{Changes: ranked(c.list(t.Context()))}
}

// rowsMoved pairs rows of the picture before with those that lie so far down in the picture after.
func rowsMoved(top, bottom, down int) align.Pair {
	before := image.Rect(0, top, 480, bottom)
	return align.Pair{Before: before, After: before.Add(image.Pt(0, down)), Moved: down != 0}
}

func TestPiecesOfAGrownThingAreOneChange(t *testing.T) {
	button := Change{Kind: Changed, Before: image.Rect(10, 10, 110, 50), After: image.Rect(10, 10, 110, 58)}
	edge := Change{Kind: Moved, Before: image.Rect(12, 46, 108, 50), After: image.Rect(12, 56, 108, 60)}
	lines := Change{Kind: Added, After: image.Rect(10, 52, 110, 54)}
	neighbour := Change{Kind: Moved, Before: image.Rect(115, 10, 155, 40), After: image.Rect(120, 10, 160, 40)}
	farLine := Change{Kind: Added, After: image.Rect(10, 152, 110, 154)}
	got := new(comparison).joined([]Change{edge, lines, button, neighbour, farLine})
	button.After.Max.Y = edge.After.Max.Y
	if want := []Change{button, neighbour, farLine}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSliverJoinsItsBlockUnlessItStandsAlone(t *testing.T) {
	page, block := wordsPage(1, 480, 320), image.Rect(10, 48, 200, 88)
	layout := align.Layout{
		Pairs: []align.Pair{rowsMoved(0, 48, 0), rowsMoved(48, 320, 40)},
		Added: []image.Rectangle{block},
	}
	for speck, want := range map[image.Rectangle][]Kind{
		image.Rect(50, 46, 90, 48):   {Added, Moved},
		image.Rect(400, 46, 440, 48): {Added, Added, Moved},
	} {
		after := paint(withBanner(page, 48, 40), speck, buttonBlue)
		got := listFor(t, lossless(page), lossless(after), layout)
		holdsSpeck := func(change Change) bool { return speck.In(change.After) }
		if !slices.Equal(kindsOf(got), want) || !slices.ContainsFunc(got.Changes, holdsSpeck) {
			t.Errorf("%v: got %v", speck, got)
		}
	}
}

func TestFixedButtonOverAMovedPageIsNoChange(t *testing.T) {
	before := paint(wordsPage(1, 480, 320), buttonBox, buttonBlue)
	after := paint(withBanner(wordsPage(1, 480, 320), 24, 36), buttonBox, buttonBlue)
	got := listFor(t, lossless(before), lossless(after), align.Layout{
		Pairs: []align.Pair{rowsMoved(0, 24, 0), rowsMoved(24, 320, 36)},
		Added: []image.Rectangle{image.Rect(10, 28, 470, 56)},
	})
	if !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
		t.Errorf("got %v", got)
	}
}

func TestUnlikeRowsFarApartAreNoMove(t *testing.T) {
	blank := func() *image.NRGBA { return paint(wordsPage(1, 480, 320), image.Rect(0, 0, 480, 320), paper) }
	before, after := blank(), blank()
	row := 24 * before.Stride
	copy(before.Pix, wordsPage(1, 480, 320).Pix[:row])
	copy(after.Pix[8*row:], wordsPage(2, 480, 320).Pix[:row])
	got := listFor(t, lossless(before), lossless(after), align.Layout{Pairs: []align.Pair{rowsMoved(0, 24, 192)}})
	if !slices.Equal(kindsOf(got), []Kind{Removed, Added}) {
		t.Errorf("got %v", got)
	}
}
