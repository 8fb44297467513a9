package main

import (
	"image"
	"testing"

	"github.com/disintegration/imaging"
)

func TestTheEdgesOfAHEICHaveTheColoursNextToThem(t *testing.T) {
	heavy(t)
	t.Parallel()
	got := imaging.Clone(start(t).view("quarters.heic").picture(t))
	right, bottom := got.Rect.Dx()-1, got.Rect.Dy()-1
	x, y := right*3/4, bottom*3/4
	for edge, inner := range map[image.Point]image.Point{
		{x, 0}: {x, 4}, {x, bottom}: {x, bottom - 4}, {0, y}: {4, y}, {right, y}: {right - 4, y},
	} {
		a, b := got.NRGBAAt(edge.X, edge.Y), got.NRGBAAt(inner.X, inner.Y)
		apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > 24 }
		if apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B) {
			t.Errorf("at %v: got %v, want about %v", edge, a, b)
		}
	}
}
