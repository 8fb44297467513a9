package overlay

import (
	"image"
	"image/color"
	"testing"
)

func TestRulersStandAtRoundSourcePixels(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 400, 400))
	Fill(m, m.Rect, ink)
	Rulers(m, image.Rect(130, 0, 330, 200), 0) // at twice the size, so a line for every 50 source pixels
	for x := range 400 {
		if onLine := (x/2+130)%50 == 0 && x%2 == 0; onLine == (m.NRGBAAt(x, 390) == ink) {
			t.Errorf("column %d is %v", x, m.NRGBAAt(x, 390))
		}
	}
}

func TestOutlineStaysInSight(t *testing.T) {
	m, red := image.NewNRGBA(image.Rect(0, 0, 20, 20)), color.NRGBA{R: 255, A: 255}
	Outline(m, image.Rect(-5, -5, 30, 30), red)
	if m.NRGBAAt(0, 10) != red || m.NRGBAAt(19, 10) != red || m.NRGBAAt(10, 10) == red {
		t.Error("want the edges painted, and nothing else")
	}
}
