package diff

import (
	"image"
	"slices"
	"testing"

	"viewimage/prep/internal/testkit"
)

// pushed moves all below a row by a whole distance.
func pushed(m *image.NRGBA, top int, by image.Point) *image.NRGBA {
	moved := image.NewNRGBA(m.Rect)
	for dot := range squares(m.Rect, 1) {
		from := dot.Min
		if from.Y >= top && from.Sub(by).In(m.Rect) {
			from = from.Sub(by)
		}
		moved.SetNRGBA(dot.Min.X, dot.Min.Y, m.NRGBAAt(from.X, from.Y))
	}
	return moved
}

// offsetByAThird moves a picture a third of a pixel to the right.
func offsetByAThird(m *image.NRGBA) Picture {
	moved := image.NewNRGBA(m.Rect)
	for i, v := range m.Pix {
		moved.Pix[i] = byte((2*int(v) + int(m.Pix[max(i-4, i%4)]) + 1) / 3)
	}
	return lossless(moved)
}

func TestExplainFindsMostOfAJPEGMovedByAPixel(t *testing.T) {
	page := wordsPage(1, 480, 320)
	for _, top := range []int{0, 52, 196} {
		for _, by := range []image.Point{{0, 1}, {0, -1}, {1, 0}} {
			got := testkit.Must(Explain(t.Context(), throughJPEG(page), throughJPEG(pushed(page, top, by)), Rules{}))
			isMove := func(change Change) bool { return change.Kind == Moved && distanceOf(change) == by }
			if !slices.ContainsFunc(got.Changes, isMove) || len(got.Changes) > 2 {
				t.Errorf("below %d by %v: got %v", top, by, got)
			}
		}
	}
}

func TestExplainFindsANudgeUnderAnOffset(t *testing.T) {
	before := lossless(paint(wordsPage(1, 480, 320), buttonBox, buttonBlue))
	for _, by := range []image.Point{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		after := offsetByAThird(paint(wordsPage(1, 480, 320), buttonBox.Add(by), buttonBlue))
		got := testkit.Must(Explain(t.Context(), before, after, Rules{})).Changes
		if (len(got) == 0) != (by == image.Point{}) {
			t.Errorf("by %v: got %v", by, got)
		}
	}
}
