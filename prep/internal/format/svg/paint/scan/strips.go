package scan

import (
	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

const (
	fewEdges   = 256
	stripWidth = 8 // pixels
)

// addByStrips cuts the edges into upright strips, and adds those from right to left. The rasteriser finds a pixel by
// walking a list of its row from the left, and in this order the walk never leaves the strip.
func (s *Scanner) addByStrips(r *raster.Rasterizer, width int) bool {
	const step = stripWidth << 6
	strips := make([][]edge, width/stripWidth+1) // each edge is in the strip of its right end
	for _, e := range s.edges {
		i := max(e.from.X, e.to.X) / step
		strips[i] = append(strips[i], e)
	}
	var active []edge
	for i := len(strips) - 1; i >= 0; i-- {
		left := fixed.Int26_6(i * step)
		active = append(active, strips[i]...)
		parts, unfinished := s.edges[:0], active[:0]
		for _, e := range active {
			parts = append(parts, edge{e.nearest(e.from, left, left+step), e.nearest(e.to, left, left+step)})
			if min(e.from.X, e.to.X) < left {
				unfinished = append(unfinished, e)
			}
		}
		if active = unfinished; !s.add(r, parts) {
			return false
		}
	}
	return true
}

// nearest slides one of e's ends along it, into the strip from left to right.
func (e edge) nearest(end fixed.Point26_6, left, right fixed.Int26_6) fixed.Point26_6 {
	x := min(max(end.X, left), right)
	if x == end.X {
		return end
	}
	d := e.to.Sub(e.from)
	return fixed.Point26_6{X: x, Y: e.from.Y + fixed.Int26_6(int64(d.Y)*int64(x-e.from.X)/int64(d.X))}
}
