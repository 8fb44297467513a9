package paint

import (
	"image"
	"runtime"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/raster"
)

const (
	shortestRun      = 512 // of nodes that are worth sharing out
	maxBands         = 4   // every band looks at every node, so more gain little
	longestLightPath = 256 // segments; a longer path is likely to cross bands, which would all scan it
)

// children draws long runs of light nodes on several cores.
func (p *painter) children(g *scene.Group, v view) {
	rest := g.Children
	for p.bands > 1 && len(rest) >= shortestRun {
		n := 0
		for n < len(rest) && p.isLight(rest[n], v.toPixels) {
			n++
		}
		if n >= shortestRun {
			p.inBands(rest[:n], v)
		} else {
			n = max(n, 1)
			p.nodes(rest[:n], v)
		}
		rest = rest[n:]
	}
	p.nodes(rest, v)
}

func bandCount() int { return min(runtime.GOMAXPROCS(0), maxBands) }

// isLight reports whether a node is drawn with no bitmap, little memory, and at most the layer of one shape.
func (p *painter) isLight(node scene.Node, toPixels geom.Matrix) bool {
	switch n := node.(type) {
	case *scene.Picture:
		return false
	case *scene.Shape:
		return len(n.Path) <= longestLightPath && (n.Fill == nil || !isPattern(n.Fill.Paint)) &&
			(n.Stroke == nil || !isPattern(n.Stroke.Paint) && len(n.Stroke.Dashes) == 0)
	case *scene.Group:
		layered := n.Opacity < 1 && !holdsOneShape(n) && p.childrenInk(n).coats > 1
		if layered || n.Mask != nil || len(n.Filters) > 0 || n.Blend != "" {
			return false
		}
		toPixels = toPixels.Mul(n.Transform)
		if _, ok := p.clipRectangle(n.Clip, toPixels); !ok && n.Clip != nil {
			return false
		}
		for _, child := range n.Children {
			if !p.spend(workPerNode) || !p.isLight(child, toPixels) {
				return false
			}
		}
	}
	return true
}

func holdsOneShape(g *scene.Group) bool {
	if len(g.Children) != 1 {
		return false
	}
	_, ok := g.Children[0].(*scene.Shape)
	return ok
}

func isPattern(paint scene.Paint) bool {
	_, ok := paint.(*scene.Pattern)
	return ok
}

// inBands gives each core some rows of the canvas. The clip stays whole, so the pixels are those of one pass.
func (p *painter) inBands(nodes []scene.Node, v view) {
	box := v.clip.Pixels()
	if box.Empty() || p.err != nil {
		return
	}
	height := (box.Dy() + p.bands - 1) / p.bands
	budgets := make([]budget, p.bands)
	raster.Bands(box.Dy(), height, func(top, bottom int) {
		worker, band := newPainter(p.ctx, p.size), v
		worker.budget, worker.bands = p.budget, 1
		rows := image.Rect(box.Min.X, box.Min.Y+top, box.Max.X, box.Min.Y+bottom)
		band.canvas = v.canvas.SubImage(rows).(*image.RGBA)
		worker.nodes(nodes, band)
		budgets[top/height] = worker.budget
	})
	before := p.work
	for _, b := range budgets {
		p.fail(b.err)
		p.spend(int(max(b.work-before, 0)))
	}
}
