package effect

import (
	"context"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Shadow is a blurred, moved and coloured copy of a result's alpha.
type Shadow struct {
	Blur   Blur
	Offset Offset
	Colour scene.Colour // sRGB
}

// AddShadow appends the steps that put a shadow under a result.
func (g *Graph) AddShadow(s Shadow, of Result, bounds geom.Rect, linear bool) Result {
	return g.Add(Step{Over, []Result{of, g.Cast(s, of)}, bounds, linear})
}

// Cast appends the steps that make the shadow alone.
func (g *Graph) Cast(s Shadow, of Result) Result {
	// Blurring comes first, because moving loses what leaves the bounds.
	shadow := g.Add(Step{s.Blur, []Result{of}, Everywhere(), false})
	shadow = g.Add(Step{s.Offset, []Result{shadow}, Everywhere(), false})
	return g.Add(Step{tint(s.Colour), []Result{shadow}, Everywhere(), false})
}

// tint paints a colour wherever its input has ink.
type tint scene.Colour

func (tint) reach() geom.Point { return geom.Point{} }
func (tint) floods() bool      { return false }

func (t tint) apply(_ context.Context, j job) error {
	recolour(j.layer, func(c scene.Colour) scene.Colour {
		return scene.Colour{R: t.R, G: t.G, B: t.B, A: times(t.A, c.A)}
	})
	return nil
}
