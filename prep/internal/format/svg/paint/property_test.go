package paint

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func randomPath(random *rand.Rand, number func() float64) (path geom.Path) {
	point := func() geom.Point { return geom.Pt(number(), number()) }
	path.MoveTo(point())
	for range 1 + random.IntN(4) {
		if random.IntN(2) == 0 {
			path.LineTo(point())
		} else {
			path.CubicTo(point(), point(), point())
		}
	}
	if random.IntN(2) == 0 {
		path.Close()
	}
	return path
}

// A round pen inks exactly the points that are within its radius of the path.
func TestRoundStrokesFollowTheirPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 60 {
		path, radius := randomPath(random, func() float64 { return 140*random.Float64() - 20 }), 2+20*random.Float64()
		img := drawn(t, stroked(path, scene.Stroke{Width: 2 * radius, Cap: "round", Join: "round"}))
		var samples []geom.Point
		for from, s := range path[1:].Steps() {
			if len(samples) == 0 {
				from = path[0].To
			}
			if s.Verb != geom.Cubic {
				s.Control1, s.Control2 = from, s.To
			}
			for i := range 401 {
				samples = append(samples, s.At(from, float64(i)/400))
			}
		}
		for i := 0; i < 100*100; i += 7 {
			away := math.Inf(1)
			for _, sample := range samples {
				away = min(away, sample.Sub(centre(i%100, i/100)).Length())
			}
			if alpha := img.Pix[4*i+3]; away < radius-1 && alpha < 250 || away > radius+1 && alpha > 5 {
				t.Fatalf("round %d: a pixel %.1f from a path of radius %.1f has alpha %d", round, away, radius, alpha)
			}
		}
	}
}

func TestARegionMatchesTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 100 {
		shape := stroked(randomPath(random, func() float64 { return 300*random.Float64() - 100 }),
			scene.Stroke{Width: 6, MiterLimit: 4, Dashes: []float64{17, 6}})
		shape.Fill = &scene.Fill{Paint: blue, Opacity: 1, EvenOdd: round%2 == 0}
		whole, err := Draw(t.Context(), group(shape), geom.Translate(100, 100), image.Pt(300, 300))
		if err != nil {
			t.Fatal(err)
		}
		region := drawn(t, shape)
		for y := range 100 {
			if d := distance(row(region, y, 0, 100), row(whole, 100+y, 100, 200)); d > 48 {
				t.Fatalf("round %d: row %d differs by %d", round, y, d)
			}
		}
	}
}

func TestBandsChangeNoPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	root, clip := group(), group(box(5.5, 5.5, 80, 80, red))
	for i := range 3 * shortestRun {
		shape := stroked(randomPath(random, func() float64 { return 30 * random.Float64() }), scene.Stroke{Width: 1})
		shape.Fill = &scene.Fill{Paint: blue, Opacity: 0.3}
		child := scene.NewGroup(geom.Translate(90*random.Float64()-10, 90*random.Float64()-10), shape)
		if i%3 == 0 {
			child = with(group(child), func(g *scene.Group) { g.Clip = clip })
		}
		if i%3 == 1 {
			child.Opacity = 0.5
		}
		if i == 2*shortestRun-1 { // this one ends the run
			child = with(group(child, child), func(g *scene.Group) { g.Opacity = 0.5 })
		}
		root.Children = append(root.Children, child)
	}
	inBands := func(bands int) []byte {
		p := newPainter(t.Context(), canvas)
		p.bands = bands
		img, err := p.draw(root, geom.Identity())
		if err != nil {
			t.Fatal(err)
		}
		return img.Pix
	}
	if d := distance(inBands(1), inBands(3)); d != 0 {
		t.Errorf("they differ by %d", d)
	}
}

func TestExtremeNumbersLeaveValidPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	extremes := []float64{0, 1e-300, 1e-9, 1e9, -1e9, 1e18, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	number := func() float64 {
		if random.IntN(12) == 0 {
			return extremes[random.IntN(len(extremes))]
		}
		return 20 * random.Float64()
	}
	matrix := func() geom.Matrix { return geom.Matrix{A: number() / 9, B: number() / 9, D: number() / 9, E: number()} }
	for round := range 1000 {
		paints := []scene.Paint{
			red,
			&scene.Pattern{Transform: matrix(), Tile: geom.Pt(number(), 3), Content: group(box(0, 0, 2, 2, red))},
			&scene.Gradient{
				Transform: matrix(), To: geom.Pt(number(), number()), Radial: round%2 == 0, ToRadius: number(),
				Spread: "reflect", Stops: []scene.Stop{{Colour: red}, {Offset: 1}},
			},
		}
		shape := stroked(randomPath(random, number), scene.Stroke{Width: 3, Cap: "round"})
		shape.Fill, shape.Crisp = &scene.Fill{Paint: paints[round%3], Opacity: number()}, round%5 == 0
		if round%4 == 0 {
			shape.Stroke.Dashes, shape.Stroke.DashOffset = []float64{math.Abs(number()), 1}, number()
		}
		root := group(shape, scene.NewGroup(matrix(), filled(shape.Path, blue),
			halves(geom.XYWH(number(), 0, number(), 9), image.Pt(4, 4), false)))
		if root.Opacity = number() / 10; round%7 == 0 {
			root.Clip = scene.ClipTo(randomPath(random, number))
		}
		img, err := Draw(t.Context(), root, geom.Identity(), image.Pt(20, 20))
		if errors.Is(err, fault.TooLarge) {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		for p := img.Pix; len(p) > 0; p = p[4:] {
			if max(p[0], p[1], p[2]) > p[3] {
				t.Fatalf("round %d: %v is not premultiplied", round, p[:4])
			}
		}
	}
}
