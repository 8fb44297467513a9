package paper

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestFaintPrintIsKeptBesideBlack(t *testing.T) {
	page := image.NewGray(image.Rect(0, 0, 400, 300))
	fill := func(box image.Rectangle, shade byte) {
		draw.Draw(page, box, image.NewUniform(color.Gray{Y: shade}), image.Point{}, draw.Src)
	}
	fill(page.Rect, 240)
	for x := 20; x < 380; x += 12 {
		fill(image.Rect(x, 20, x+8, 34), 0)
		fill(image.Rect(x, 250, x+4, 264), 200)
	}
	sheet, ok := Measure(page)
	if want := image.Rect(20, 20, 370, 264); !ok || !want.In(sheet.printed) || sheet.Crooked() {
		t.Errorf("print in %v at an angle of %v, want it level and all over %v", sheet.printed, sheet.angle, want)
	}
}

func TestBlankPagesHaveNoPrint(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 500}, {500, 1}, {64, 64}} {
		if sheet, ok := Measure(image.NewGray(image.Rectangle{Max: size})); ok {
			t.Errorf("%v: print in %v, want none", size, sheet.printed)
		}
	}
}
