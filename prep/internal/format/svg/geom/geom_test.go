package geom

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(p, q Point, within float64) bool { return p.Sub(q).Length() <= within }

func randomPoint(r *rand.Rand) Point { return Pt(r.Float64()*200-100, r.Float64()*200-100) }

func TestRectangles(t *testing.T) {
	a, b := XYWH(0, 0, 10, 10), XYWH(5, 5, 10, 10)
	apart := a.Intersect(XYWH(11, 0, 1, 1))
	for name, c := range map[string]struct{ got, want Rect }{
		"union":           {a.Union(b), XYWH(0, 0, 15, 15)},
		"with nowhere":    {Nowhere().Union(b).Union(apart), b},
		"intersection":    {a.Intersect(b), XYWH(5, 5, 5, 5)},
		"grown":           {a.Grow(1), XYWH(-1, -1, 12, 12)},
		"nowhere, grown":  {apart.Grow(5), apart},
		"mirrored":        {Scale(-2, 1).Bounds(a), XYWH(-20, 0, 20, 10)},
		"the unit square": {UnitSquareTo(b).Bounds(XYWH(0, 0, 1, 1)), b},
		"an ellipse":      {Ellipse(Pt(1, 2), Pt(3, 4)).Bounds(), XYWH(-2, -2, 6, 8)},
		"large corners":   {RoundedRect(b, Pt(99, 99)).Bounds(), b},
		"a lone move":     {Path{{Verb: Move}}.Bounds(), Nowhere()},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if line := XYWH(0, 0, 5, 0); !apart.IsNowhere() || line.IsNowhere() || line.HasArea() {
		t.Error("a line is somewhere and has no area, and rectangles that are apart share nothing")
	}
}

func TestPixels(t *testing.T) {
	for r, want := range map[Rect]image.Rectangle{
		XYWH(-0.5, 0.5, 2, 2):     image.Rect(-1, 0, 2, 3),
		XYWH(0, 0, 1e300, 1):      image.Rect(0, 0, 1<<28, 1),
		XYWH(math.NaN(), 0, 1, 1): {},
		Nowhere():                 {},
	} {
		if got := r.Pixels(); got != want {
			t.Errorf("%v: got %v, want %v", r, got, want)
		}
	}
}

func TestMatrices(t *testing.T) {
	m := Translate(10, 0).Mul(Rotate(math.Pi / 2)).Mul(Scale(2, 3))
	if got := m.Apply(Pt(1, 1)); !near(got, Pt(7, 2), 1e-12) || !near(m.Stretch(), Pt(2, 3), 1e-12) {
		t.Errorf("got the point %v and the stretch %v", got, m.Stretch())
	}
	for _, flat := range []Matrix{Scale(0, 1), {1, 2, 2, 4, 0, 0}, Translate(math.Inf(1), 0), Scale(math.NaN(), 1)} {
		if _, ok := flat.Inverse(); ok {
			t.Errorf("%v has an inverse", flat)
		}
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		x, y, shift, p := randomPoint(r), randomPoint(r), randomPoint(r), randomPoint(r)
		m := Matrix{x.X, x.Y, y.X, y.Y, shift.X, shift.Y}
		if inverse, ok := m.Inverse(); !ok || !near(inverse.Apply(m.Apply(p)), p, 1e-6) {
			t.Fatalf("%v does not undo %v", inverse, m)
		}
	}
}

func TestEachSubpathStartsWithAMove(t *testing.T) {
	var p, moved Path
	p.Close()
	p.MoveTo(Pt(1, 1))
	p.LineTo(Pt(2, 1))
	p.Close()
	p.Close()
	p.LineTo(Pt(3, 3))
	moved.Add(p, Scale(2, 2))
	want := Path{
		{Verb: Move, To: Pt(2, 2)}, {Verb: Line, To: Pt(4, 2)}, {Verb: Close, To: Pt(2, 2)},
		{Verb: Move, To: Pt(2, 2)}, {Verb: Line, To: Pt(6, 6)},
	}
	if !slices.Equal(moved, want) {
		t.Errorf("got %v", moved)
	}
}

func TestBoundsOfCurvesAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 200 {
		var p Path
		p.MoveTo(randomPoint(r))
		if i%2 == 0 {
			p.QuadTo(randomPoint(r), randomPoint(r))
		} else {
			p.CubicTo(randomPoint(r), randomPoint(r), randomPoint(r))
		}
		want := Nowhere()
		for step := range 501 {
			want = want.Including(p[1].At(p[0].To, float64(step)/500))
		}
		if got := p.Bounds(); !near(got.Min, want.Min, 0.01) || !near(got.Max, want.Max, 0.01) {
			t.Fatalf("%v: got %v, want %v", p, got, want)
		}
	}
}

func TestArcsFollowTheirEllipse(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		centre, radius, tilt := randomPoint(r), Pt(1+r.Float64()*50, 1+r.Float64()*50), r.Float64()*7
		start, sweep := r.Float64()*7, (r.Float64()*4-2)*math.Pi
		fromCircle := Translate(centre.X, centre.Y).Mul(Rotate(tilt)).Mul(Scale(radius.X, radius.Y))
		toCircle, _ := fromCircle.Inverse()
		var p Path
		p.MoveTo(fromCircle.Mul(Rotate(start)).Apply(Pt(1, 0)))
		p.ArcTo(radius, tilt, math.Abs(sweep) > math.Pi, sweep > 0, fromCircle.Mul(Rotate(start+sweep)).Apply(Pt(1, 0)))
		for i, s := range p[1:] {
			want := Rotate(start + sweep*(float64(i)+0.5)/float64(len(p)-1)).Apply(Pt(1, 0))
			if got := toCircle.Apply(s.At(p[i].To, 0.5)); !near(got, want, 1e-4) {
				t.Fatalf("the middle of piece %d of a sweep of %v is at %v, want %v", i, sweep, got, want)
			}
		}
	}
}

func TestArcsOutOfRange(t *testing.T) {
	for name, c := range map[string]struct {
		radius Point
		want   Rect
	}{
		"small radii grow":      {Pt(1, 2), XYWH(0, -10, 10, 10)},
		"signs are dropped":     {Pt(-5, 5), XYWH(0, -5, 10, 5)},
		"no radius, so a line":  {Pt(0, 5), XYWH(0, 0, 10, 0)},
		"a vast radius is flat": {Pt(1e30, 1e30), XYWH(0, 0, 10, 0)},
	} {
		p := Path{{Verb: Move}}
		p.ArcTo(c.radius, 0, false, true, Pt(10, 0))
		p.ArcTo(c.radius, 0, true, true, p.End()) // an arc that ends where it starts is left out
		if got := p.Bounds(); !near(got.Min, c.want.Min, 1e-6) || !near(got.Max, c.want.Max, 1e-6) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
