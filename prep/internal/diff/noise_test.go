package diff

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"viewimage/prep/internal/raster"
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

// invoice draws lines of small text, the last of which holds the digit.
func invoice(digit int, size, scale, offset float64, grey uint8) Picture {
	typeface := testkit.Must(opentype.Parse(goregular.TTF))
	face := testkit.Must(opentype.NewFace(typeface, &opentype.FaceOptions{Size: size * scale, DPI: 72}))
	m := image.NewNRGBA(times(image.Rect(0, 0, 240, 120), scale))
	paint(m, m.Rect, paper)
	pen := font.Drawer{Dst: m, Src: image.NewUniform(color.NRGBA{grey, grey + 10, grey + 25, 255}), Face: face}
	lines := []string{"Account billing and delivery", "Estimate of the refund: 1,207", "Shipped in fulfilment of 96"}
	for i, line := range append(lines, fmt.Sprintf("Total 4,5%d4", digit)) {
		pen.Dot.X = fixed.Int26_6(64 * (12*scale + offset))
		pen.Dot.Y = fixed.I(int(math.Round(float64(24*(i+1)) * scale)))
		pen.DrawString(line)
	}
	return lossless(m)
}

func TestExplainTellsLikeDigitsApartWhenDrawnAnew(t *testing.T) {
	testkit.Heavy(t)
	alike := []int{0, 3, 5, 6, 8, 9}
	for _, camera := range []struct {
		size, scale, offset float64
		grey                uint8
	}{
		{11, 1, 0.35, 30}, {11, 2, 0, 30}, {14, 1, 0.35, 30}, {14, 1.25, 0, 30}, {14, 1.5, 0, 30},
		{11, 2, 0, 185}, {12, 2, 0, 205},
	} {
		for _, is := range alike {
			after := invoice(is, camera.size, camera.scale, camera.offset, camera.grey)
			for _, was := range alike {
				got := explained(t, invoice(was, camera.size, 1, 0, camera.grey), after).Changes
				if (len(got) == 0) != (was == is) {
					t.Errorf("%d to %d, %v: got %v", was, is, camera, got)
				}
			}
		}
	}
}

func TestTwoJPEGsOfOneQualityShowAFaintChange(t *testing.T) {
	withLine := func(c color.NRGBA) Picture {
		return throughJPEG(paint(wordsPage(1, 480, 320), image.Rect(260, 101, 460, 102), c))
	}
	got := explained(t, withLine(color.NRGBA{233, 30, 99, 255}), withLine(color.NRGBA{215, 45, 70, 255}))
	if !slices.Equal(kindsOf(got), []Kind{Changed}) {
		t.Errorf("got %v, want one change", got)
	}
}

func TestCompressionAloneIsNoChange(t *testing.T) {
	page := paint(wordsPage(1, 480, 320), buttonBox, buttonBlue)
	for quality := 50; quality <= 100; quality += 10 {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, page, &jpeg.Options{Quality: quality}); err != nil {
			t.Fatal(err)
		}
		compressed := Picture{Pixels: raster.FromNRGBA(testkit.Decoded(file.Bytes())), Lossy: true}
		if got := explained(t, lossless(page), compressed); len(got.Changes) > 0 {
			t.Errorf("quality %d: got %v, want no change", quality, got)
		}
	}
}
