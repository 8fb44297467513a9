package build

import (
	"cmp"
	"image"
	"math"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/style"
)

// Extent is how large a drawing is.
type Extent struct {
	Natural    geom.Point // in CSS pixels
	ViewBox    geom.Rect  // the file's, or one that changes nothing
	HasViewBox bool
	Stated     bool // or else the size is a guess
}

const unstatedSide = 1024

func extentOf(root *dom.Element, s *style.Style) Extent {
	side := func(name string) float64 { // 0 if it is absent or relative
		fromStyle, _ := s.Length(s.Get(name), 0)
		fromAttribute, _ := s.Length(root.Attr(name), 0)
		return cmp.Or(max(fromStyle, 0), max(fromAttribute, 0))
	}
	width, height := side("width"), side("height")
	box, hasBox := viewBox(root.Attr("viewBox"))
	if !hasBox || !box.HasArea() {
		size := geom.Pt(cmp.Or(width, unstatedSide), cmp.Or(height, unstatedSide))
		return Extent{Natural: size, ViewBox: geom.Rect{Max: size}, Stated: width > 0 && height > 0}
	}
	size := box.Size()
	if width > 0 || height > 0 {
		size = geom.Pt(cmp.Or(width, height*size.X/size.Y), cmp.Or(height, width*size.Y/size.X))
	}
	return Extent{Natural: size, ViewBox: box, HasViewBox: true, Stated: true}
}

func viewBox(text string) (box geom.Rect, ok bool) {
	v, whole := css.Numbers(text)
	if !whole || len(v) != 4 || v[2] < 0 || v[3] < 0 {
		return box, false
	}
	return geom.XYWH(v[0], v[1], v[2], v[3]), true
}

// Size is in whole CSS pixels. Where that would be too coarse or too fine to count in, the longest side is 1024.
func (e Extent) Size() image.Point {
	size := e.Natural
	if longest := max(size.X, size.Y); longest < 8 || longest > 1<<18 {
		size = size.Times(unstatedSide / longest)
	}
	return image.Pt(max(1, int(math.Round(size.X))), max(1, int(math.Round(size.Y))))
}

// fills holds if the view box has the drawing's shape, and a size is that shape in whole pixels. A stretch is then too
// slight to see, and spares two edges a clear hairline.
func (e Extent) fills(size geom.Point) bool {
	stretch := func(to geom.Point) float64 { return math.Abs(to.X/to.Y*e.Natural.Y/e.Natural.X - 1) }
	return stretch(e.ViewBox.Size()) < 0.001 && stretch(size) < 0.01
}
