// Package scan finds how much of each pixel a set of polygons covers. It clips in floating point, and feeds
// FreeType's rasteriser in the order in which that is fast.
package scan

import (
	"image"
	"math"
	"math/bits"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
)

// Span is a run of pixels in one row, with a coverage from 0 to 0xffff.
type Span = raster.Span

// Painter receives spans that do not overlap.
type Painter = raster.Painter

// maxCells bounds the pixels that edges touch in one pass. The rasteriser keeps 32 bytes for each.
const maxCells = 1 << 20

// Scanner keeps its memory from one shape to the next.
type Scanner struct {
	// Spend is told of work before it is done, in units of about one painted pixel. It returns false to stop.
	Spend func(work int) bool

	// A rasteriser visits all its rows for each shape, so there is one for each power of two.
	byHeight [32]*raster.Rasterizer
	edges    []edge
	spans    []Span
}

// edge is relative to the corner of the pixels that are scanned.
type edge struct{ from, to fixed.Point26_6 }

// Fill paints what the polygons cover of clip, whose sides may cut through pixels.
func (s *Scanner) Fill(p *outline.Polygons, evenOdd bool, clip geom.Rect, painter Painter) {
	bounds, length := measure(p.Points)
	clip = clip.Intersect(bounds)
	if !clip.HasArea() || math.IsNaN(length) || math.IsInf(length, 0) {
		return
	}
	if isRectangle(p) {
		s.Rectangle(clip, painter)
		return
	}
	box := clip.Pixels()
	rows := box.Dy()
	if length > maxCells {
		rows = max(maxCells/box.Dx(), 1)
	}
	for y := box.Min.Y; y < box.Max.Y && s.Spend(8*len(p.Points)); y += rows {
		band := clip
		band.Min.Y, band.Max.Y = max(clip.Min.Y, float64(y)), min(clip.Max.Y, float64(y+rows))
		s.fillBand(p, evenOdd, band, painter)
	}
}

// measure gives the bounds of the points, and about how many pixels the lines between them touch.
func measure(points []geom.Point) (bounds geom.Rect, length float64) {
	if len(points) == 0 {
		return geom.Nowhere(), 0
	}
	before := points[len(points)-1]
	low, high := before, before
	for _, p := range points {
		// Comparisons are faster than min and max, and a NaN shows in the length.
		if p.X < low.X {
			low.X = p.X
		} else if p.X > high.X {
			high.X = p.X
		}
		if p.Y < low.Y {
			low.Y = p.Y
		} else if p.Y > high.Y {
			high.Y = p.Y
		}
		length += math.Abs(p.X-before.X) + math.Abs(p.Y-before.Y)
		before = p
	}
	return geom.Rect{Min: low, Max: high}, length
}

func (s *Scanner) fillBand(p *outline.Polygons, evenOdd bool, clip geom.Rect, painter Painter) {
	box := clip.Pixels()
	s.clipEdges(p, clip, box.Min)
	r := s.rasteriser(box)
	r.UseNonZeroWinding = !evenOdd
	if len(s.edges) > fewEdges && box.Dx() > 4*stripWidth {
		if !s.addByStrips(r, box.Dx()) {
			return
		}
	} else if !s.add(r, s.edges) {
		return
	}
	r.Rasterize(painter)
}

func (s *Scanner) rasteriser(box image.Rectangle) *raster.Rasterizer {
	class := bits.Len(uint(box.Dy()))
	if s.byHeight[class] == nil {
		s.byHeight[class] = raster.NewRasterizer(1<<24, 1<<class)
	}
	r := s.byHeight[class]
	r.Clear()
	r.Dx, r.Dy = box.Min.X, box.Min.Y
	return r
}

// add takes edges in any order, since the rasteriser only sums their areas.
func (s *Scanner) add(r *raster.Rasterizer, edges []edge) bool {
	const batch, workPerCell = 4096, 8
	for len(edges) > 0 {
		n, cells := min(len(edges), batch), 0
		for _, e := range edges[:n] {
			d := e.to.Sub(e.from)
			cells += 1 + int(max(d.X, -d.X)+max(d.Y, -d.Y))>>6
			r.Start(e.from)
			r.Add1(e.to)
		}
		if edges = edges[n:]; !s.Spend(workPerCell * cells) {
			return false
		}
	}
	return true
}
