package scan

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/freetype/raster"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
)

// The star has enough edges for strips, and at the larger size enough length for bands. Each edge crosses the clip.
func TestAClippedStarHasItsArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ side, points int }{{40, 12}, {100, 600}, {1100, 1600}} {
		half := float64(c.side) / 2
		star := outline.Polygons{Ends: []int{c.points}}
		for i := range c.points {
			radius := half * (0.2 + float64(i%2)*(2+random.Float64()))
			turn := geom.Translate(half, half).Mul(geom.Rotate(2 * math.Pi * float64(i) / float64(c.points)))
			star.Points = append(star.Points, turn.Apply(geom.Pt(radius, 0)))
		}
		img := image.NewAlpha(image.Rect(0, 0, c.side, c.side))
		s := Scanner{Spend: func(int) bool { return true }}
		s.Fill(&star, true, geom.XYWH(0, 0, 2*half, 2*half), raster.NewAlphaSrcPainter(img))
		for y := 0; y < c.side; y += c.side / 10 {
			got := 0.0
			for _, alpha := range img.Pix[y*img.Stride:][:c.side] {
				got += float64(alpha) / 255
			}
			if want := areaInRow(star.Points, float64(y), 2*half); math.Abs(got-want) > 0.1+0.02*want {
				t.Errorf("side %d: row %d has an area of %.2f, want %.2f", c.side, y, got, want)
			}
		}
	}
}

// areaInRow sums the signed crossings of many lines through a row of pixels.
func areaInRow(polygon []geom.Point, top, width float64) (area float64) {
	const lines = 64
	for line := range lines {
		y, from := top+(float64(line)+0.5)/lines, polygon[len(polygon)-1]
		for _, to := range polygon {
			if (from.Y < y) != (to.Y < y) {
				x := from.X + (to.X-from.X)*(y-from.Y)/(to.Y-from.Y)
				area += math.Copysign(min(max(x, 0), width), to.Y-from.Y) / lines
			}
			from = to
		}
	}
	return area
}
