package effect

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func graphOf(operation Operation, linear bool) *Graph {
	g := NewGraph(Everywhere())
	g.Add(Step{operation, []Result{Source}, Everywhere(), linear})
	return g
}

func apply(t testing.TB, g *Graph, layer *image.RGBA) *image.RGBA {
	t.Helper()
	result, err := g.Apply(t.Context(), layer, geom.Identity())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func block(bounds, ink image.Rectangle) *image.RGBA {
	layer := image.NewRGBA(bounds)
	draw.Draw(layer, ink, image.White, image.Point{}, draw.Src)
	return layer
}

func noise(random *rand.Rand, bounds image.Rectangle) *image.RGBA {
	layer := image.NewRGBA(bounds)
	for pixel := range slices.Chunk(layer.Pix, 4) {
		v := random.Uint32()
		c := scene.Colour{R: uint8(v), G: uint8(v >> 8), B: uint8(v >> 16), A: uint8(v >> 24)}
		*(*[4]uint8)(pixel) = premultiplied(c)
	}
	return layer
}

func cropped(layer *image.RGBA, bounds image.Rectangle) *image.RGBA {
	part := image.NewRGBA(bounds)
	draw.Draw(part, bounds, layer, bounds.Min, draw.Src)
	return part
}

func TestBlurFollowsTheGaussian(t *testing.T) {
	// The ink touches the layer's edge, where passes that each cut their result would lose some.
	for _, deviation := range []float64{0.7, 1.9, 2, 3.2, 8, 40, 300, 1000, 1e12} {
		layer := block(image.Rect(0, 0, 100, 1), image.Rect(0, 0, 60, 1))
		layer = apply(t, graphOf(Blur{X: deviation}, false), layer)
		for x := range 100 {
			upTo := func(edge float64) float64 { return math.Erf((edge-float64(x)-0.5)/deviation/math.Sqrt2) / 2 }
			if got, want := float64(layer.RGBAAt(x, 0).A), 255*(upTo(60)-upTo(0)); math.Abs(got-want) > 7 {
				t.Errorf("deviation %g: alpha at %d is %g, want %.1f", deviation, x, got, want)
			}
		}
	}
}

func TestMorphologyIsTheExtremeOfAWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		source := noise(random, image.Rect(-3, 2, 14, 13))
		rx, ry, dilate := random.IntN(7), random.IntN(4), random.IntN(2) == 0
		operation := Morphology{geom.Pt(float64(rx), float64(ry)), dilate}
		result := apply(t, graphOf(operation, false), cropped(source, source.Rect))
		x, y := random.IntN(17)-3, random.IntN(11)+2
		var window []uint8
		for i := range (2*rx + 1) * (2*ry + 1) {
			window = append(window, source.RGBAAt(x-rx+i%(2*rx+1), y-ry+i/(2*rx+1)).G)
		}
		want := slices.Min(window)
		if dilate {
			want = slices.Max(window)
		}
		if got := result.RGBAAt(x, y).G; got != want {
			t.Fatalf("%+v at %d,%d gives %d, want %d", operation, x, y, got, want)
		}
	}
}

func randomGraph(random *rand.Rand) *Graph {
	g := NewGraph(geom.XYWH(-25, -25, 55, 50))
	upTo := func(most float64) geom.Point { return geom.Pt(random.Float64(), random.Float64()).Times(most) }
	earlier := func() Result { return Result(random.IntN(int(g.Last()) + 1)) }
	for range 1 + random.IntN(5) {
		unary := []Operation{
			Blur(upTo(3)), Offset(upTo(10).Sub(upTo(10))), Morphology{upTo(3), true}, HueRotate(2), Matrix{3: {4: 0.5}},
		}
		binary := []Operation{Composite(random.IntN(6)), Arithmetic{1, -1, 2, 0}, Blend("multiply")}
		bounds := geom.Rect{}.Grow(5 + 30*random.Float64())
		step := Step{unary[random.IntN(len(unary))], []Result{earlier()}, bounds, false}
		if random.IntN(3) == 0 {
			step.Operation, step.Inputs = binary[random.IntN(len(binary))], []Result{earlier(), earlier()}
		}
		g.Add(step)
	}
	return g
}

// A painter gives a filter only what Region and Reach ask for, so that must be enough.
func TestRegionAndReachAreEnough(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 200 {
		g, ink := randomGraph(random), geom.XYWH(-12, -8, 20, 19)
		source := noise(random, ink.Pixels())
		whole := apply(t, g, cropped(source, image.Rect(-40, -40, 40, 40)))
		for pixel := range slices.Chunk(whole.Pix, 4) {
			if slices.Max(pixel) > pixel[3] {
				t.Fatalf("round %d: %v is not premultiplied", round, pixel)
			}
		}
		visible := geom.XYWH(float64(random.IntN(30)-20), float64(random.IntN(30)-20), 8, 8)
		needed := geom.Rect{Min: visible.Min.Sub(g.Reach()), Max: visible.Max.Add(g.Reach())}
		part := apply(t, g, cropped(source, needed.Intersect(g.Region(ink)).Pixels()))
		got, want := cropped(part, visible.Pixels()).Pix, cropped(whole, visible.Pixels()).Pix
		if !slices.EqualFunc(got, want, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }) {
			t.Fatalf("round %d: a part differs from the whole for %+v", round, g.steps)
		}
	}
}

func TestALongChainFitsAndAWideGraphDoesNot(t *testing.T) {
	bounds := image.Rect(0, 0, 1100, 1100)
	chain, wide := NewGraph(Everywhere()), NewGraph(Everywhere())
	for range 2 * maxLayers {
		chain.Add(Step{Over, []Result{chain.Last(), Source}, Everywhere(), false})
		wide.Add(Step{Offset{}, []Result{Source}, Everywhere(), false})
	}
	for r := range wide.Last() {
		wide.Add(Step{Over, []Result{wide.Last(), r}, Everywhere(), false})
	}
	if got := apply(t, chain, block(bounds, bounds)).RGBAAt(5, 5); got != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the chain gives %v", got)
	}
	if _, err := wide.Apply(t.Context(), image.NewRGBA(bounds), geom.Identity()); !errors.Is(err, fault.TooLarge) {
		t.Errorf("the wide graph gives %v", err)
	}
}

func TestBlurStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Blur{3, 3}.apply(ctx, job{layer: image.NewRGBA(image.Rect(0, 0, 9, 9)), scale: geom.Pt(1, 1)})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkApply(b *testing.B) {
	bounds := image.Rect(0, 0, 2000, 2000)
	source, layer := block(bounds, bounds.Inset(100)), image.NewRGBA(bounds)
	run := func(name string, g *Graph) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				copyPixels(layer, source)
				apply(b, g, layer)
			}
		})
	}
	for _, deviation := range []float64{1, 1.9, 4, 40, 400} {
		run(fmt.Sprint("blur ", deviation), graphOf(Blur{deviation, deviation}, true))
	}
	run("dilate", graphOf(Morphology{geom.Pt(10, 10), true}, true))
	run("matrix", graphOf(Sepia(1), true))
	shadow := NewGraph(Everywhere())
	shadow.AddShadow(Shadow{Blur{8, 8}, Offset{5, 5}, scene.Black}, Source, Everywhere(), true)
	run("shadow", shadow)
}
