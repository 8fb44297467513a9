package diff

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

// toolbar has five close buttons, the second of which has grown.
func toolbar(growth int) Picture {
	m := paint(wordsPage(1, 1280, 320), image.Rect(0, 90, 1280, 140), paper)
	left := 100
	for i, width := range []int{60, 95 + growth, 70, 38, 30} {
		paint(m, image.Rect(left, 100, left+width, 130), color.NRGBA{byte(50 * i), 120, byte(250 - 50*i), 255})
		left += width + 2
	}
	return lossless(m)
}

func TestAButtonThatPushesItsNeighboursHasChanged(t *testing.T) {
	if got := explained(t, toolbar(0), toolbar(20)); !slices.Contains(kindsOf(got), Changed) {
		t.Errorf("got %v, want a change beside any move", got)
	}
}

func TestThePushedEndOfALineHasOnlyMoved(t *testing.T) {
	c := comparison{before: asRGB(toolbar(0).Pixels), after: asRGB(toolbar(20).Pixels)}
	line := image.Rect(162, 100, 421, 130)
	got := c.withoutEnds(Change{Kind: Changed, Before: line, After: line})
	if len(got) != 2 || got[0].After.Max.X > 279+wordGap || got[1].After.Min.X < 277 ||
		distanceOf(got[1]) != image.Pt(20, 0) {
		t.Errorf("got %v, want the second button changed and the rest moved by 20 px", got)
	}
}

func TestAShadowThatGoesAlongIsNoChangeOfItsOwn(t *testing.T) {
	card := func(x int) *image.NRGBA {
		m := paint(blankPage(), image.Rect(x-4, 96, x+104, 144), color.NRGBA{240, 240, 240, 255})
		return paint(m, image.Rect(x, 100, x+100, 140), buttonBlue)
	}
	c := comparison{before: asRGB(lossless(card(100)).Pixels), after: asRGB(lossless(card(130)).Pixels)}
	move := Change{Kind: Moved, Before: image.Rect(100, 100, 200, 140), After: image.Rect(130, 100, 230, 140)}
	changed := func(box image.Rectangle) Change { return Change{Kind: Changed, Before: box, After: box} }
	shadow, inside := changed(image.Rect(230, 96, 234, 144)), changed(image.Rect(160, 115, 170, 125))
	if got := c.withoutAftermath([]Change{move, shadow, inside}); !slices.Equal(got, []Change{move, inside}) {
		t.Errorf("got %v, want the move and what changed inside it", got)
	}
}
