package paint

import (
	"image"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func BenchmarkDraw(b *testing.B) {
	const side = 2000
	random := rand.New(rand.NewPCG(1, 2))
	many := func(count int, at func(x, y float64) scene.Node) *scene.Group {
		g := group()
		for range count {
			g.Children = append(g.Children, at(side*random.Float64(), side*random.Float64()))
		}
		return g
	}
	marker := func(x, y float64) scene.Node {
		s := stroked(disc(x, y, 4), scene.Stroke{Width: 1, MiterLimit: 4})
		s.Fill = &scene.Fill{Paint: blue, Opacity: 0.5}
		return s
	}
	var noise []float64
	for i := range 100_000 {
		noise = append(noise, float64(i)/50, side/2+100*random.NormFloat64())
	}
	plot := group(stroked(polyline(noise...), scene.Stroke{Width: 1.5, Join: "round"}))
	clip := group(box(10.5, 10.5, 1900, 1900, red))
	all := func(paint scene.Paint) *scene.Group { return group(box(0, 0, side, side, paint)) }
	stops := []scene.Stop{{Colour: red}, {Offset: 1, Colour: blue}}
	tile := group(marker(9, 9))
	for _, c := range []struct {
		name string
		root *scene.Group
	}{
		{"rectangles", many(100_000, func(x, y float64) scene.Node { return box(x, y, 8, 8, red) })},
		{"discs", many(100_000, func(x, y float64) scene.Node { return filled(disc(x, y, 4), red) })},
		{"markers", many(100_000, marker)},
		{"clipped", many(100_000, func(x, y float64) scene.Node {
			return with(group(filled(disc(x, y, 4), red)), func(g *scene.Group) { g.Clip = clip })
		})},
		{"layers", many(10_000, func(x, y float64) scene.Node {
			return with(group(marker(x, y)), func(g *scene.Group) { g.Opacity = 0.5 })
		})},
		{"long lines", many(1000, func(x, y float64) scene.Node {
			return stroked(polyline(x, 0, y, side), scene.Stroke{Width: 1})
		})},
		{"plot", plot},
		{"zoomed plot", scene.NewGroup(geom.Scale(1000, 1000).Mul(geom.Translate(-1000, -1000)), plot)},
		{"translucent", all(scene.Colour{R: 255, A: 128})},
		{"linear", all(&scene.Gradient{Transform: geom.Identity(), To: geom.Pt(side, side), Stops: stops})},
		{"radial", all(&scene.Gradient{Transform: geom.Identity(), Radial: true, ToRadius: side, Stops: stops})},
		{"pattern", all(&scene.Pattern{Transform: geom.Rotate(1), Tile: geom.Pt(20, 20), Content: tile})},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Draw(b.Context(), c.root, geom.Identity(), image.Pt(side, side)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
