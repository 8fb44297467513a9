package paint

import (
	"math"
	"sort"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
	"viewimage/prep/internal/format/svg/scene"
)

const (
	rampSteps = 1024
	maxRamps  = 256
)

// ramp has a gradient's colour for each step of offset. A step is worked out when it is first needed, so a small
// shape pays for few.
type ramp struct {
	stops   []scene.Stop
	colours [rampSteps]blend.Pixel
	state   [rampSteps]stepState
}

type stepState uint8

const (
	unknown stepState = iota
	even              // one colour serves for the whole step
	steep             // it does not, and a zoom would show that
)

// rampKey tells lists of stops apart by where they are.
type rampKey struct {
	first *scene.Stop
	count int
}

func (r *ramp) at(offset float64) blend.Pixel {
	switch {
	case offset >= 1:
		return premultiplied(r.stops[len(r.stops)-1].Colour)
	case !(offset >= 0):
		return premultiplied(r.stops[0].Colour)
	}
	i := int(offset * rampSteps)
	if r.state[i] == unknown {
		r.learn(i)
	}
	if r.state[i] == steep {
		return r.exact(offset)
	}
	return r.colours[i]
}

func (r *ramp) learn(step int) {
	from, to := float64(step)/rampSteps, float64(step+1)/rampSteps
	next := r.after(from)
	r.state[step] = steep
	if next == 0 || next == len(r.stops) || r.stops[next].Offset-r.stops[next-1].Offset > 128.0/rampSteps {
		if next == len(r.stops) || r.stops[next].Offset >= to {
			r.state[step], r.colours[step] = even, r.exact((from+to)/2)
		}
	}
}

// after is the index of the first stop past an offset.
func (r *ramp) after(offset float64) int {
	return sort.Search(len(r.stops), func(i int) bool { return r.stops[i].Offset > offset })
}

func (r *ramp) exact(offset float64) blend.Pixel {
	next := r.after(offset)
	if next == 0 || next == len(r.stops) {
		return premultiplied(r.stops[max(next-1, 0)].Colour)
	}
	a, b := r.stops[next-1], r.stops[next]
	t := (offset - a.Offset) / (b.Offset - a.Offset)
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*t + 0.5) }
	return blend.Premultiply(mix(a.Colour.R, b.Colour.R), mix(a.Colour.G, b.Colour.G),
		mix(a.Colour.B, b.Colour.B), mix(a.Colour.A, b.Colour.A))
}

func premultiplied(c scene.Colour) blend.Pixel { return blend.Premultiply(c.R, c.G, c.B, c.A) }

type gradient struct {
	*scene.Gradient
	ramp            *ramp
	fromPixels      geom.Matrix // to the gradient's coordinates, with From as the origin
	axis            geom.Point
	repeat, reflect bool
}

func (p *painter) gradient(g *scene.Gradient, toPixels geom.Matrix) shader {
	fromPixels, ok := toPixels.Mul(g.Transform).Mul(geom.Translate(g.From.X, g.From.Y)).Inverse()
	if !ok || len(g.Stops) == 0 {
		return nil
	}
	key := rampKey{&g.Stops[0], len(g.Stops)}
	if p.ramps[key] == nil {
		if len(p.ramps) == maxRamps {
			clear(p.ramps)
		}
		p.ramps[key] = &ramp{stops: g.Stops}
	}
	return &gradient{g, p.ramps[key], fromPixels, g.To.Sub(g.From), g.Spread == "repeat", g.Spread == "reflect"}
}

func dot(a, b geom.Point) float64 { return a.X*b.X + a.Y*b.Y }

func (g *gradient) shade(out []byte, x, y int) {
	at, step := g.fromPixels.Apply(centre(x, y)), geom.Pt(g.fromPixels.A, g.fromPixels.B)
	if g.Radial {
		g.shadeCone(out, at, step)
		return
	}
	offset, change := 1.0, 0.0 // a gradient of no length has its last colour
	if square := dot(g.axis, g.axis); square > 0 {
		offset, change = dot(at, g.axis)/square, dot(step, g.axis)/square
	}
	for ; len(out) >= 4; out, offset = out[4:], offset+change {
		g.ramp.at(g.spread(offset)).Store(out)
	}
}

// shadeCone gives each point the largest offset whose circle passes through it and has no negative radius, as
// HTML's createRadialGradient does. That offset solves a*t*t - 2*b*t + c = 0.
func (g *gradient) shadeCone(out []byte, at, step geom.Point) {
	radius, growth := g.FromRadius, g.ToRadius-g.FromRadius
	a := dot(g.axis, g.axis) - growth*growth
	touching := math.Abs(a) <= 1e-9*growth*growth // the circles all meet in one point
	for inverse := 1 / a; len(out) >= 4; out, at = out[4:], at.Add(step) {
		b, c := dot(at, g.axis)+radius*growth, dot(at, at)-radius*radius
		var offset float64
		if touching {
			offset = c / (2 * b)
		} else {
			half := math.Sqrt(b*b-a*c) * math.Abs(inverse)
			if offset = b*inverse + half; radius+offset*growth < 0 {
				offset -= 2 * half
			}
		}
		var colour blend.Pixel
		if radius+offset*growth >= 0 {
			colour = g.ramp.at(g.spread(offset))
		}
		colour.Store(out)
	}
}

func (g *gradient) spread(offset float64) float64 {
	switch {
	case g.repeat:
		return offset - math.Floor(offset)
	case g.reflect:
		return math.Abs(offset - 2*math.Floor(offset/2+0.5))
	}
	return offset
}
