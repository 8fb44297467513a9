package align

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"viewimage/prep/internal/raster"
)

func fill(m *image.RGBA, r image.Rectangle, grey uint8) {
	draw.Draw(m, r, image.NewUniform(color.Gray{Y: grey}), image.Point{}, draw.Src)
}

func blank(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(m, m.Rect, 255)
	return m
}

const rowHeight = 40

// drawRows draws a table row for each seed: a word that all share, strokes of its own, and a rule.
func drawRows(m *image.RGBA, left, right int, seeds []int) {
	for i, seed := range seeds {
		top := i * rowHeight
		random := rand.New(rand.NewPCG(0, 0))
		for x := left + 16; x < right-24; x += 4 {
			if x == left+64 {
				random = rand.New(rand.NewPCG(uint64(seed), 1))
			}
			if (x-left)%400 < 200 {
				y := top + 12 + random.IntN(8)
				fill(m, image.Rect(x, y, x+2+random.IntN(3), y+2+random.IntN(6)), 30)
			}
		}
		fill(m, image.Rect(left+8, top+rowHeight-1, right-8, top+rowHeight), 220)
	}
}

// page is a table beside a side bar.
func page(width, height, bar int, seeds []int) *image.RGBA {
	m := blank(width, height)
	fill(m, image.Rect(0, 0, bar, height), 235)
	if bar > 0 {
		drawRows(m, 0, 150, count(900, 8))
	}
	drawRows(m, bar, min(width, bar+width*2/3), seeds)
	return m
}

func count(from, n int) (seeds []int) {
	for i := range n {
		seeds = append(seeds, from+i)
	}
	return seeds
}

func plane(m *image.RGBA) raster.Plane {
	return raster.Plane{Pix: m.Pix, Width: m.Rect.Dx(), Height: m.Rect.Dy(), Channels: 4}
}

func compressed(t testing.TB, m *image.RGBA) *image.RGBA {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, nil); err != nil {
		t.Fatal(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	out := image.NewRGBA(m.Rect)
	draw.Draw(out, m.Rect, decoded, image.Point{}, draw.Src)
	return out
}

func withoutAlpha(p raster.Plane) raster.Plane {
	out := raster.NewPlane(bounds(p).Max, 3)
	for i := range p.Width * p.Height {
		copy(out.Pix[3*i:], p.Pix[4*i:][:3])
	}
	return out
}

// layoutOf also checks what holds for every layout.
func layoutOf(t *testing.T, before, after *image.RGBA, noisy bool) Layout {
	t.Helper()
	noise := Exact
	if noisy {
		after, noise = compressed(t, after), Compressed
	}
	layout := Find(t.Context(), plane(before), plane(after), noise)
	for _, p := range layout.Pairs {
		if p.Before.Size() != p.After.Size() || !p.Before.In(before.Rect) || !p.After.In(after.Rect) {
			t.Fatalf("bad pair %v", p)
		}
	}
	back := Find(t.Context(), withoutAlpha(plane(after)), withoutAlpha(plane(before)), noise)
	if back = back.reversed(); !reflect.DeepEqual(back, layout) {
		t.Fatalf("got %v, but %v when swapped and without alpha", layout, back)
	}
	return layout
}

func wantEqualPairs(t *testing.T, layout Layout, before, after *image.RGBA) {
	t.Helper()
	for _, p := range layout.Pairs {
		for y := range p.Before.Dy() {
			a := before.Pix[before.PixOffset(p.Before.Min.X, p.Before.Min.Y+y):][:4*p.Before.Dx()]
			b := after.Pix[after.PixOffset(p.After.Min.X, p.After.Min.Y+y):][:4*p.Before.Dx()]
			if !bytes.Equal(a, b) {
				t.Fatalf("the sides of %v differ in row %d: %v", p, y, layout)
			}
		}
	}
}

func TestSplicedRowsAreAdded(t *testing.T) {
	for seed := range 24 {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		noisy, viewport, bar := seed&1 > 0, seed&2 > 0, seed&4*45
		places := []int{random.IntN(4), 7 + random.IntN(3)}[:1+random.IntN(2)]
		old := count(100*seed, 16)
		seeds := slices.Clone(old)
		for _, at := range places {
			seeds = slices.Insert(seeds, at, 5000+at)
		}
		height := len(seeds) * rowHeight
		if viewport {
			height = len(old) * rowHeight
		}
		before, after := page(640, len(old)*rowHeight, bar, old), page(640, height, bar, seeds)
		layout := layoutOf(t, before, after, noisy)
		if len(layout.Added) != len(places) || len(layout.Removed) > 0 {
			t.Fatalf("seed %d, rows %v: %v", seed, places, layout)
		}
		for i, at := range places {
			text := image.Rect(bar+24, at*rowHeight+14, bar+190, at*rowHeight+24)
			if got := layout.Added[i]; !text.In(got) || got.Dy() > rowHeight+2 || got.Min.X < bar-binWidth {
				t.Errorf("seed %d: row %d is given as %v", seed, at, got)
			}
		}
		if !noisy {
			wantEqualPairs(t, layout, before, after)
		}
	}
}

// The rules of a wide table hold more ink than its text, and fit wherever the rows go.
func TestLongRulesDoNotHideAShift(t *testing.T) {
	before := page(3000, 480, 200, count(0, 12))
	after := page(3000, 480, 200, slices.Insert(count(0, 12), 3, 5000))
	layout := layoutOf(t, before, after, false)
	if len(layout.Added) != 1 || len(layout.Removed) > 0 {
		t.Error(layout)
	}
	wantEqualPairs(t, layout, before, after)
}

func TestChangedRowStaysInOnePair(t *testing.T) {
	for seed := range 12 {
		seeds := count(100*seed, 12)
		before := page(640, 480, 180, seeds)
		seeds[seed] = 5000
		layout := layoutOf(t, before, page(640, 480, 180, seeds), seed%2 == 0)
		if !reflect.DeepEqual(layout, byCorner(before.Rect, before.Rect)) {
			t.Errorf("seed %d: %v", seed, layout)
		}
	}
}

func TestMovesAreOnlyMoves(t *testing.T) {
	seeds := count(0, 12)
	before := page(900, 480, 180, seeds)
	for name, after := range map[string]*image.RGBA{
		"wider side bar": page(900, 480, 217, seeds),
		"swapped rows":   page(900, 480, 180, []int{0, 1, 3, 4, 5, 2, 6, 7, 8, 9, 10, 11}),
	} {
		for _, noisy := range []bool{false, true} {
			layout := layoutOf(t, before, after, noisy)
			if !layout.displaced() || len(layout.Added)+len(layout.Removed) > 0 {
				t.Errorf("%s, noisy %v: %v", name, noisy, layout)
			}
			if !noisy {
				wantEqualPairs(t, layout, before, after)
			}
		}
	}
}

func TestFaintPixelInNewSpaceIsAdded(t *testing.T) {
	before, after := page(400, 200, 0, count(0, 4)), blank(400, 260)
	draw.Draw(after, before.Rect.Add(image.Pt(0, 60)), before, image.Point{}, draw.Src)
	dot := image.Rect(300, 30, 301, 31)
	fill(after, dot, 254)
	if layout := layoutOf(t, before, after, false); !slices.Equal(layout.Added, []image.Rectangle{dot}) {
		t.Error(layout)
	}
}

func TestPicturesThatShareNothingMeetByTheirCorners(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	noise := func(width, height int) *image.RGBA {
		m := blank(width, height)
		for i := range m.Pix {
			m.Pix[i] = uint8(random.Uint32()) | uint8(i%4/3*255)
		}
		return m
	}
	for name, pair := range map[string][2]*image.RGBA{
		"noise":            {noise(300, 400), noise(320, 350)},
		"unequal shapes":   {noise(1, 60000), noise(60000, 1)},
		"more background":  {page(400, 300, 0, count(0, 4)), page(400, 380, 0, count(0, 4))},
		"wider background": {blank(100, 100), blank(130, 100)},
	} {
		for _, noisy := range []bool{false, true} {
			got := layoutOf(t, pair[0], pair[1], noisy)
			if !reflect.DeepEqual(got, byCorner(pair[0].Rect, pair[1].Rect)) {
				t.Errorf("%s, noisy %v: %v", name, noisy, got)
			}
		}
	}
}

// Whatever is cut and pasted, the layout is well formed and symmetric.
func TestRandomCollages(t *testing.T) {
	for seed := range 60 {
		random := rand.New(rand.NewPCG(uint64(seed), 4))
		point := func() image.Point { return image.Pt(random.IntN(400), random.IntN(400)) }
		before := page(1+random.IntN(500), 1+random.IntN(400), seed%3*90, count(seed, 10))
		after := blank(1+random.IntN(500), 1+random.IntN(400))
		draw.Draw(after, after.Rect, before, image.Point{}, draw.Src)
		for range 4 {
			to := image.Rectangle{Min: point(), Max: point()}.Canon()
			shift := []image.Point{{X: random.IntN(60)}, {Y: random.IntN(60)}}[random.IntN(2)]
			draw.Draw(after, to, before, to.Min.Add(shift), draw.Src)
		}
		layoutOf(t, before, after, seed%2 == 0)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, c := range []struct {
		name          string
		width, height int
		seeds         []int
		noisy         bool
	}{
		{"4K changed", 3840, 2160, count(0, 54), false},
		{"4K shifted", 3840, 2160, slices.Insert(count(0, 54), 3, 5000), false},
		{"4K shifted noisy", 3840, 2160, slices.Insert(count(0, 54), 3, 5000), true},
		{"tall shifted", 1280, 16000, slices.Insert(count(0, 400), 3, 5000), false},
	} {
		b.Run(c.name, func(b *testing.B) {
			before := page(c.width, c.height, 200, count(0, c.height/rowHeight))
			after := page(c.width, c.height, 200, c.seeds)
			fill(after, image.Rect(620, 1212, 660, 1226), 90)
			noise := Exact
			if c.noisy {
				after, noise = compressed(b, after), Compressed
			}
			b.ReportAllocs()
			for b.Loop() {
				Find(b.Context(), plane(before), plane(after), noise)
			}
		})
	}
}
