package build

import (
	"cmp"
	"math"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
)

// geometry is a length that an attribute gives, or that CSS may give instead.
func (p place) geometry(name string) string { return cmp.Or(p.Get(name), p.Attr(name)) }

// lengthOr takes the fallback in place of a length that is absent or invalid.
func (p place) lengthOr(text, fallback string, whole float64) float64 {
	length, ok := p.Length(text, whole)
	if !ok {
		length, _ = p.Length(fallback, whole)
	}
	return length
}

// isZero tells a side that is given as nothing, which switches drawing off, from one that is absent.
func (p place) isZero(side string) bool { return p.lengthOr(p.geometry(side), "1", 1) == 0 }

// point reads two lengths, which are 0 if they are absent.
func (p place) point(x, y string) geom.Point {
	return geom.Pt(p.lengthOr(x, "0", p.Viewport.X), p.lengthOr(y, "0", p.Viewport.Y))
}

// box is the x, y, width and height of a rect, an image or a foreignObject.
func (p place) box() geom.Rect {
	corner := p.point(p.geometry("x"), p.geometry("y"))
	return geom.Rect{Min: corner, Max: corner.Add(p.point(p.geometry("width"), p.geometry("height")))}
}

// rect is the place of a viewport, which fills the one around it unless it has a size.
func (p place) rect(width, height string) geom.Rect {
	corner := p.point(p.Attr("x"), p.Attr("y"))
	size := geom.Pt(p.lengthOr(width, "100%", p.Viewport.X), p.lengthOr(height, "100%", p.Viewport.Y))
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}

// diagonal is what a percentage is of if it lies along neither axis, by SVG 2, 8.9.
func diagonal(viewport geom.Point) float64 { return viewport.Length() / math.Sqrt2 }

// checkLengths records the lengths that only a browser can work out, such as calc().
func (b *builder) checkLengths(p place, names ...string) {
	for _, name := range names {
		if _, _, isFunction := css.CutFunction(p.geometry(name)); isFunction {
			b.findings.Miss(name)
		}
	}
}

// frame is the system that a definition's lengths are in: the user's, or else fractions of a bounding box.
type frame struct {
	toUser geom.Matrix
	whole  geom.Point // what percentages are of
}

// frameOf has no answer if it needs a box and that is flat.
func frameOf(ofBox bool, box func() geom.Rect, viewport geom.Point) (f frame, ok bool) {
	if !ofBox {
		return frame{geom.Identity(), viewport}, true
	}
	return frame{geom.UnitSquareTo(box()), geom.Pt(1, 1)}, box().HasArea()
}

// The values of attributes such as maskUnits.
const (
	userUnits = "userSpaceOnUse"
	boxUnits  = "objectBoundingBox"
)
