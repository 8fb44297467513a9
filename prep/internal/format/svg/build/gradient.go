package build

import (
	"cmp"
	"slices"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func isGradient(e *dom.Element) bool { return e.Is("linearGradient") || e.Is("radialGradient") }

// gradientTemplate is what all the shapes that use a gradient share.
type gradientTemplate struct {
	all      template
	sameKind template // only these lend their geometry
	stops    []scene.Stop
}

func (b *builder) gradientTemplate(e *dom.Element) *gradientTemplate {
	if known := b.gradients[e]; known != nil {
		return known
	}
	t := &gradientTemplate{all: b.template(e, isGradient)}
	for _, lender := range t.all {
		if lender.Name == e.Name {
			t.sameKind = append(t.sameKind, lender)
		}
		if t.stops == nil {
			t.stops = b.stops(lender)
		}
	}
	b.checkInterpolation(b.definition(e))
	b.gradients[e] = t
	return t
}

func (b *builder) stops(gradient *dom.Element) (stops []scene.Stop) {
	least := 0.0
	for _, e := range gradient.Children {
		if !e.Is("stop") || !b.spend(1) {
			continue
		}
		s := b.styles.Of(e)
		for _, name := range s.Unread {
			b.findings.Miss(name)
		}
		if offset, ok := css.Fraction(e.Attr("offset")); ok {
			least = min(max(offset, least), 1)
		}
		colour, _ := s.Colour(cmp.Or(s.Get("stop-color"), "black"))
		colour.A = uint8(float64(colour.A)*s.Opacity("stop-opacity") + 0.5)
		stops = append(stops, scene.Stop{Offset: least, Colour: colour})
	}
	return stops
}

func (b *builder) gradient(p place, e *dom.Element, box func() geom.Rect) (paint scene.Paint, usable bool) {
	t := b.gradientTemplate(e)
	f, ok := frameOf(t.all.attr("gradientUnits") != userUnits, box, p.Viewport)
	if !ok || len(t.stops) == 0 {
		return nil, ok
	}
	def := b.definition(e)
	g := &scene.Gradient{
		Transform: f.toUser.Mul(b.transform(def, t.all.attr("gradientTransform"), box)),
		Radial:    e.Name == "radialGradient", Spread: "pad", Stops: t.stops,
	}
	if spread := t.all.attr("spreadMethod"); slices.Contains([]string{"reflect", "repeat"}, spread) {
		g.Spread = spread
	}
	attr := t.sameKind.attr
	point := func(x, y, xFallback, yFallback string) geom.Point {
		return geom.Pt(def.lengthOr(x, xFallback, f.whole.X), def.lengthOr(y, yFallback, f.whole.Y))
	}
	if g.Radial {
		g.To = point(attr("cx"), attr("cy"), "50%", "50%")
		g.From = point(cmp.Or(attr("fx"), attr("cx")), cmp.Or(attr("fy"), attr("cy")), "50%", "50%")
		g.ToRadius = def.lengthOr(attr("r"), "50%", diagonal(f.whole))
		g.FromRadius = max(def.lengthOr(attr("fr"), "0", diagonal(f.whole)), 0)
	} else {
		g.From, g.To = point(attr("x1"), attr("y1"), "0", "0"), point(attr("x2"), attr("y2"), "100%", "0")
	}
	return simplified(g), true
}

// simplified replaces a gradient that has no room to change in by its limit.
func simplified(g *scene.Gradient) scene.Paint {
	last := g.Stops[len(g.Stops)-1].Colour
	switch {
	case len(g.Stops) == 1 || g.Radial && g.ToRadius <= 0:
		return last
	case g.From != g.To || g.FromRadius != g.ToRadius:
		return g
	case g.Spread != "pad":
		return meanColour(g.Stops)
	case g.Radial:
		g.FromRadius *= 1 - 1e-4 // a disc of the first colour, on the last
		return g
	}
	return last
}

func meanColour(stops []scene.Stop) scene.Colour {
	var r, g, b, a float64
	for i, stop := range stops {
		// A stop has the stretch from halfway to the one before it, to halfway to the next.
		from, to := 0.0, 1.0
		if i > 0 {
			from = (stops[i-1].Offset + stop.Offset) / 2
		}
		if i < len(stops)-1 {
			to = (stop.Offset + stops[i+1].Offset) / 2
		}
		c, share := stop.Colour, to-from
		r, g, b, a = r+share*float64(c.R), g+share*float64(c.G), b+share*float64(c.B), a+share*float64(c.A)
	}
	return scene.Colour{R: uint8(r + 0.5), G: uint8(g + 0.5), B: uint8(b + 0.5), A: uint8(a + 0.5)}
}
