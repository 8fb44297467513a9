package diff

import (
	"image"
	"image/color"
	"testing"

	"viewimage/prep/internal/diff/align"
)

func TestMoveLeavesOutTheEmptyRowsBesideASideBar(t *testing.T) {
	const down = 40
	page := func(button image.Rectangle) Picture {
		m := image.NewNRGBA(image.Rect(0, 0, 480, 400))
		paint(m, m.Rect, paper)
		paint(m, image.Rect(0, 0, 100, 400), color.NRGBA{30, 40, 60, 255})
		return lossless(paint(m, button, buttonBlue))
	}
	moved := buttonBox.Add(image.Pt(0, down))
	var c comparison
	c.before, c.after = planes(page(buttonBox).Pixels, page(moved).Pixels)
	strip := image.Rect(92, 50, 480, 400-down)
	c.layout.Pairs = []align.Pair{{Before: strip, After: strip.Add(image.Pt(0, down)), Moved: true}}
	if got := c.withLayout(nil); len(got) != 1 || got[0].After != moved {
		t.Errorf("got %v, want %v", got, moved)
	}
}
