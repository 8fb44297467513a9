package paint

import (
	"image"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
	"viewimage/prep/internal/format/svg/scene"
)

// ink sums up what some nodes draw.
type ink struct {
	bounds     geom.Rect
	nonScaling float64 // how far strokes reach past bounds, in the coordinates of the whole scene
	coats      int     // how often a pixel may be painted, counted up to 2
	blends     bool    // something mixes with the backdrop
}

// pixels are those of a view that the ink may touch. Thin lines are widened to as much as a pixel.
func (i ink) pixels(v view) image.Rectangle {
	return v.toPixels.Bounds(i.bounds).Grow(1 + i.nonScaling*longest(v.root)).Intersect(v.clip).Pixels()
}

// longest is at least the most that m lengthens a line.
func longest(m geom.Matrix) float64 { return m.Stretch().Length() }

// childrenInk is in the children's coordinates, before the group's effects.
func (p *painter) childrenInk(g *scene.Group) ink {
	if len(g.Children) == 1 {
		if shape, ok := g.Children[0].(*scene.Shape); ok { // too common, and too quick, to be worth keeping
			return p.inkOf(shape)
		}
	}
	all, known := p.inks[g]
	if known {
		return all
	}
	all.bounds = geom.Nowhere()
	for _, child := range g.Children {
		one := p.inkOf(child)
		all = ink{all.bounds.Union(one.bounds), max(all.nonScaling, one.nonScaling),
			min(all.coats+one.coats, 2), all.blends || one.blends}
	}
	p.inks[g] = all
	return all
}

// effectsInk is in the children's coordinates, after the group's effects.
func (p *painter) effectsInk(g *scene.Group) ink {
	all := p.childrenInk(g)
	for _, filter := range g.Filters {
		all.bounds, all.coats = filter.Region(all.bounds), 2
	}
	limit := func(to *scene.Group) {
		switch other := p.inkOf(to); {
		case other.nonScaling > 0:
		case all.nonScaling > 0:
			all.bounds, all.nonScaling = other.bounds, 0
		default:
			all.bounds = all.bounds.Intersect(other.bounds)
		}
	}
	if g.Clip != nil {
		limit(g.Clip)
	}
	if g.Mask != nil {
		limit(g.Mask.Content)
	}
	return all
}

// inkOf is in the coordinates of the node's parent.
func (p *painter) inkOf(node scene.Node) ink {
	one := ink{bounds: geom.Nowhere()}
	switch n := node.(type) {
	case *scene.Group:
		if !p.spend(workPerNode) {
			break
		}
		one = p.effectsInk(n)
		one.bounds = n.Transform.Bounds(one.bounds)
		one.blends = n.Blend != "" || one.blends && (n.Viewport || !isolates(n))
	case *scene.Picture:
		one.bounds, one.coats = n.Rect, 1
	case *scene.Shape:
		if (n.Fill != nil || n.Stroke != nil) && p.spend(workPerSegment*len(n.Path)) {
			one.bounds = n.Path.Bounds()
		}
		if n.Fill != nil {
			one.coats++
		}
		if n.Stroke != nil {
			one.coats++
			if reach := outline.Reach(n.Stroke); n.Stroke.NonScaling {
				one.nonScaling = reach
			} else {
				one.bounds = one.bounds.Grow(reach)
			}
		}
	}
	return one
}

// isolates reports whether the children of g blend only with each other.
func isolates(g *scene.Group) bool {
	return g.Isolate || g.Opacity < 1 || g.Clip != nil || g.Mask != nil || len(g.Filters) > 0 || g.Blend != ""
}
