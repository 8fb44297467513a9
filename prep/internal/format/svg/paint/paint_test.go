package paint

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

var (
	red    = scene.Colour{R: 255, A: 255}
	blue   = scene.Colour{B: 255, A: 255}
	canvas = image.Pt(100, 100)
)

func filled(path geom.Path, paint scene.Paint) *scene.Shape {
	return &scene.Shape{Path: path, Fill: &scene.Fill{Paint: paint, Opacity: 1}}
}

func box(x, y, width, height float64, paint scene.Paint) *scene.Shape {
	return filled(geom.RectPath(geom.XYWH(x, y, width, height)), paint)
}

func disc(x, y, radius float64) geom.Path {
	return geom.Ellipse(geom.Pt(x, y), geom.Pt(radius, radius))
}

func polyline(xy ...float64) (path geom.Path) {
	path.MoveTo(geom.Pt(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		path.LineTo(geom.Pt(xy[i], xy[i+1]))
	}
	return path
}

func stroked(path geom.Path, style scene.Stroke) *scene.Shape {
	style.Paint, style.Opacity, style.MiterLimit = red, 1, max(style.MiterLimit, 1)
	return &scene.Shape{Path: path, Stroke: &style}
}

func group(children ...scene.Node) *scene.Group { return scene.NewGroup(geom.Identity(), children...) }

func with(g *scene.Group, change func(*scene.Group)) *scene.Group {
	change(g)
	return g
}

func drawn(t testing.TB, nodes ...scene.Node) *image.RGBA {
	t.Helper()
	img, err := Draw(t.Context(), group(nodes...), geom.Identity(), canvas)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func inkedArea(img *image.RGBA) (area float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		area += float64(img.Pix[i]) / 255
	}
	return area
}

func distance(a, b []byte) (most int) {
	for i := range a {
		most = max(most, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return most
}

func TestInkedArea(t *testing.T) {
	line, corner := polyline(10, 50, 90, 50), polyline(10, 20, 60, 20, 60, 70)
	square := geom.RectPath(geom.XYWH(20, 20, 40, 40))
	rings := append(disc(50, 50, 40), disc(50, 50, 20)...)
	ring := filled(rings, red)
	ring.Fill.EvenOdd = true
	crisp := stroked(line, scene.Stroke{Width: 0.1})
	crisp.Crisp = true
	steady := stroked(line, scene.Stroke{Width: 8, NonScaling: true})
	flattened := stroked(line, scene.Stroke{Width: 2})
	flattened.Crisp = true
	for name, c := range map[string]struct {
		node scene.Node
		want float64
	}{
		"rectangle":       {box(10.25, 10.5, 20.5, 10.25, red), 20.5 * 10.25},
		"non-zero":        {filled(rings, red), 1600 * math.Pi},
		"even-odd":        {ring, 1200 * math.Pi},
		"huge triangle":   {filled(polyline(-1e12, -1e12, 1e12, 1e12, -1e12, 1e12), red), 5000},
		"huge disc":       {filled(disc(50+1e9, 50, 1e9), red), 5000},
		"butt caps":       {stroked(line, scene.Stroke{Width: 10}), 800},
		"square caps":     {stroked(line, scene.Stroke{Width: 10, Cap: "square"}), 900},
		"round caps":      {stroked(line, scene.Stroke{Width: 10, Cap: "round"}), 800 + 25*math.Pi},
		"square dot":      {stroked(polyline(50, 50, 50, 50), scene.Stroke{Width: 10, Cap: "square"}), 100},
		"butt dot":        {stroked(polyline(50, 50, 50, 50), scene.Stroke{Width: 10}), 0},
		"miter":           {stroked(corner, scene.Stroke{Width: 20, MiterLimit: 1.42}), 2000},
		"past the limit":  {stroked(corner, scene.Stroke{Width: 20, MiterLimit: 1.41}), 1950},
		"round join":      {stroked(corner, scene.Stroke{Width: 20, Join: "round"}), 1900 + 25*math.Pi},
		"circle":          {stroked(disc(50, 50, 30), scene.Stroke{Width: 10}), 600 * math.Pi},
		"pen over circle": {stroked(disc(50, 50, 5), scene.Stroke{Width: 60}), 35 * 35 * math.Pi},
		"hairline":        {stroked(line, scene.Stroke{Width: 0.125}), 10},
		"crisp hairline":  {crisp, 80},
		"crisp and flat":  {scene.NewGroup(geom.Scale(1, 0.1), flattened), 80},
		"dashes":          {stroked(line, scene.Stroke{Width: 10, Dashes: []float64{20, 10}, DashOffset: -5}), 550},
		"dots":            {stroked(line, scene.Stroke{Width: 4, Cap: "square", Dashes: []float64{0, 30}}), 48},
		"fine dashes":     {stroked(line, scene.Stroke{Width: 10, Dashes: []float64{1e-9, 3e-9}}), 200},
		"long dashed": {
			stroked(polyline(-1e12, 50, 1e12, 50), scene.Stroke{Width: 2, Dashes: []float64{5, 5}}), 100,
		},
		"dash round the start": {
			stroked(square, scene.Stroke{Width: 20, MiterLimit: 4, Dashes: []float64{40, 120}, DashOffset: 20}), 800,
		},
		"uneven scale": {scene.NewGroup(geom.Scale(1, 0.5), stroked(line, scene.Stroke{Width: 8})), 320},
		"non-scaling": {with(scene.NewGroup(geom.Scale(1, 0.5), steady),
			func(g *scene.Group) { g.Blend = "multiply" }), 640},
		"rectangular clip": {with(group(filled(disc(50, 50, 40), red)),
			func(g *scene.Group) { g.Clip = group(box(0, 0, 50, 50, red)) }), 400 * math.Pi},
		"clipped clip": {with(group(box(0, 0, 100, 100, red)), func(g *scene.Group) {
			g.Clip = scene.ClipTo(disc(50, 50, 40))
			g.Clip.Clip = group(box(0, 0, 50, 100, red))
		}), 800 * math.Pi},
		"empty clip": {with(group(box(0, 0, 100, 100, red)), func(g *scene.Group) { g.Clip = group() }), 0},
	} {
		if got := inkedArea(drawn(t, c.node)); math.Abs(got-c.want) > 0.005*c.want {
			t.Errorf("%s covers %.2f pixels, want %.2f", name, got, c.want)
		}
	}
}

// shift is a filter that moves its input to the right.
type shift struct{ by float64 }

func (s shift) Region(input geom.Rect) geom.Rect { return input.Grow(s.by) }
func (s shift) Reach() geom.Point                { return geom.Pt(s.by, 0) }

func (s shift) Apply(_ context.Context, layer *image.RGBA, toPixels geom.Matrix) (*image.RGBA, error) {
	if toPixels.A <= 0 || toPixels.D <= 0 || toPixels.B != 0 || toPixels.C != 0 {
		return nil, errors.New("the layer is not upright")
	}
	out := image.NewRGBA(layer.Rect)
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		aligned{layer}.shade(row(out, y, out.Rect.Min.X, out.Rect.Max.X), out.Rect.Min.X-int(s.by*toPixels.A), y)
	}
	return out, nil
}

// halves is a picture that is red on the left and blue on the right.
func halves(r geom.Rect, size image.Point, pixelated bool) *scene.Picture {
	decode := func(_ context.Context, region image.Rectangle, to image.Point) (*image.NRGBA, error) {
		if to.X > 110 || to.X > region.Dx() {
			return nil, errors.New("more is decoded than is shown")
		}
		img := image.NewNRGBA(image.Rectangle{Max: to})
		for i := range to.X * to.Y {
			img.SetNRGBA(i%to.X, i/to.X, color.NRGBA(blue))
			if region.Min.X+i%to.X*region.Dx()/to.X < size.X/2 {
				img.SetNRGBA(i%to.X, i/to.X, color.NRGBA(red))
			}
		}
		return img, nil
	}
	return &scene.Picture{Rect: r, Size: size, Pixelated: pixelated, Decode: decode}
}

func TestColourAtTheMiddle(t *testing.T) {
	all := func(paint scene.Paint) *scene.Shape { return box(0, 0, 100, 100, paint) }
	ramp := func(g scene.Gradient) scene.Node {
		g.Transform, g.Stops = geom.Translate(0.5, 0.5), []scene.Stop{{Colour: red}, {Offset: 1, Colour: blue}}
		return all(&g)
	}
	tiled := func(tile float64, m geom.Matrix) scene.Node {
		content := group(box(0, 0, tile, tile, red), box(0, 0, tile/2, tile, blue))
		return all(&scene.Pattern{Transform: m, Tile: geom.Pt(tile, tile), Content: content})
	}
	masked := func(luminance bool) scene.Node {
		return with(group(all(blue)), func(g *scene.Group) {
			g.Mask = &scene.Mask{Content: group(all(red)), Luminance: luminance}
		})
	}
	shifted := func(m geom.Matrix, by float64, child scene.Node) scene.Node {
		return with(scene.NewGroup(m, child), func(g *scene.Group) { g.Filters = []scene.Filter{shift{by}} })
	}
	faded := func(g *scene.Group) { g.Opacity = 0.5 }
	screened := with(group(all(blue)), func(g *scene.Group) { g.Blend = "screen" })
	type rgba = [4]byte
	for name, c := range map[string]struct {
		node scene.Node
		want rgba
	}{
		"linear":           {ramp(scene.Gradient{To: geom.Pt(200, 0)}), rgba{191, 0, 64, 255}},
		"pad":              {ramp(scene.Gradient{To: geom.Pt(40, 0)}), rgba{0, 0, 255, 255}},
		"repeat":           {ramp(scene.Gradient{To: geom.Pt(40, 0), Spread: "repeat"}), rgba{191, 0, 64, 255}},
		"reflect":          {ramp(scene.Gradient{To: geom.Pt(40, 0), Spread: "reflect"}), rgba{64, 0, 191, 255}},
		"radial":           {ramp(scene.Gradient{Radial: true, ToRadius: 200 * math.Sqrt2}), rgba{191, 0, 64, 255}},
		"outside the cone": {ramp(scene.Gradient{Radial: true, To: geom.Pt(50, 0), ToRadius: 5}), rgba{}},
		"pattern":          {tiled(20, geom.Translate(5, 0)), rgba{0, 0, 255, 255}},
		"huge tile":        {tiled(1e6, geom.Translate(50, 0)), rgba{0, 0, 255, 255}},
		"huge tile before": {tiled(1e6, geom.Translate(51, 0)), rgba{255, 0, 0, 255}},
		"faded shape":      {with(group(all(red)), faded), rgba{128, 0, 0, 128}},
		"faded as a whole": {with(group(all(red), all(blue)), faded), rgba{0, 0, 128, 128}},
		"alpha mask":       {masked(false), rgba{0, 0, 255, 255}},
		"luminance mask":   {masked(true), rgba{0, 0, 54, 54}},
		"blend":            {group(all(red), group(screened)), rgba{255, 0, 255, 255}},
		"isolated blend": {
			group(all(red), with(group(screened), func(g *scene.Group) { g.Isolate = true })), rgba{0, 0, 255, 255},
		},
		"filter from out of sight": {shifted(geom.Identity(), 100, box(-55, 45, 10, 10, red)), rgba{255, 0, 0, 255}},
		"turned filter": {
			shifted(geom.Rotate(math.Pi/2), 20, box(25, -55, 10, 10, red)), rgba{255, 0, 0, 255},
		},
		"smooth picture": {
			halves(geom.XYWH(0.5, 0, 100, 100), image.Pt(2, 2), false), rgba{128, 0, 128, 255},
		},
		"blocky picture": {halves(geom.XYWH(0, 0, 100, 100), image.Pt(2, 2), true), rgba{0, 0, 255, 255}},
		"large picture": {
			halves(geom.XYWH(-945, 0, 2000, 2000), image.Pt(9000, 9000), false), rgba{255, 0, 0, 255},
		},
	} {
		if got := row(drawn(t, c.node), 50, 50, 51); distance(got, c.want[:]) > 1 {
			t.Errorf("%s is %v, want %v", name, got, c.want)
		}
	}
}

func TestRectangularClipsAndLoneShapesNeedNoLayer(t *testing.T) {
	p := newPainter(t.Context(), canvas)
	p.mostHeld = 0
	root := group(filled(disc(50, 50, 40), red))
	root.Opacity, root.Clip = 0.5, group(box(0.5, 0.5, 60, 60, red))
	if _, err := p.draw(root, geom.Identity()); err != nil {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	deep, wide := group(), group()
	for range 1000 {
		deep = with(group(box(0, 0, 100, 100, red), deep), func(g *scene.Group) { g.Opacity = 0.99 })
	}
	for range 60 {
		wide = group(wide, wide)
	}
	if got := inkedArea(drawn(t, deep)); got < 9800 {
		t.Errorf("deep layers cover %v pixels", got)
	}
	for name, root := range map[string]*scene.Group{"memory": deep, "work": wide} {
		p := newPainter(t.Context(), canvas)
		p.mostHeld, p.mostWork = 1<<20, 1<<24
		if _, err := p.draw(root, geom.Identity()); !errors.Is(err, fault.TooLarge) {
			t.Errorf("past the limit on %s, the error is %v", name, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Draw(ctx, wide, geom.Identity(), canvas); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled, the error is %v", err)
	}
}
