package label

import (
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// panel draws the background and the borders of a box.
func (p *painter) panel(b *box, outer geom.Rect, borders [4]border) []scene.Node {
	if b.hidden || !outer.HasArea() {
		return nil
	}
	outer = snapped(outer)
	outline := rounded(outer, b.radiusIn(outer))
	nodes := filled(outline, b.background)
	if thicknesses(borders) == (sides{}) {
		return nodes
	}
	ring := append(innerOutline(b, outer, borders), outline...)
	ringOf := func(colour scene.Colour) scene.Node {
		return &scene.Shape{Path: ring, Fill: &scene.Fill{Paint: colour, Opacity: 1, EvenOdd: true}}
	}
	if first := borders[top]; first.style == "solid" && borders == [4]border{first, first, first, first} {
		return append(nodes, ringOf(first.colour))
	}
	// Each side is a trapezium, so that two colours meet on the diagonal of a corner.
	from, to := cornersOf(outer), cornersOf(thicknesses(borders).inside(outer))
	for side, edge := range borders {
		if edge.thickness() == 0 {
			continue
		}
		if b.radiusIn(outer) != (geom.Point{}) {
			p.findings.Miss("border-radius")
		}
		var trapezium geom.Path
		trapezium.MoveTo(from[side])
		trapezium.LineTo(from[(side+1)%4])
		trapezium.LineTo(to[(side+1)%4])
		trapezium.LineTo(to[side])
		trapezium.Close()
		nodes = append(nodes, filled(trapezium, p.colourOfSide(b, edge, side))...)
	}
	return nodes
}

// colourOfSide shades the sides of a sunken or a raised border, such as that of <hr>.
func (p *painter) colourOfSide(b *box, edge border, side int) scene.Colour {
	switch edge.style {
	case "solid":
	case "inset", "outset":
		if edge.colour == b.colour { // a browser shades light grey in place of the colour of the text
			edge.colour = scene.Colour{R: 0xee, G: 0xee, B: 0xee, A: 0xff}
		}
		if inShadow := (side == top || side == left) == (edge.style == "inset"); inShadow {
			c := edge.colour
			return scene.Colour{R: c.R - c.R/3, G: c.G - c.G/3, B: c.B - c.B/3, A: c.A}
		}
	default:
		p.findings.Miss("border-style")
	}
	return edge.colour
}

// snapped has its edges on whole pixels, which keeps thin borders sharp.
func snapped(r geom.Rect) geom.Rect {
	round := func(p geom.Point) geom.Point { return geom.Pt(math.Round(p.X), math.Round(p.Y)) }
	return geom.Rect{Min: round(r.Min), Max: round(r.Max)}
}

func cornersOf(r geom.Rect) [4]geom.Point {
	return [4]geom.Point{r.Min, geom.Pt(r.Max.X, r.Min.Y), r.Max, geom.Pt(r.Min.X, r.Max.Y)}
}

func thicknesses(borders [4]border) (s sides) {
	for side, edge := range borders {
		s[side] = edge.thickness()
	}
	return s
}

// radiusIn shrinks corners that would overlap, and keeps their shape.
func (b *box) radiusIn(r geom.Rect) geom.Point {
	size := r.Size()
	radius := geom.Pt(b.radius.or(0, size.X), b.radius.or(0, size.Y))
	if radius.X <= 0 || radius.Y <= 0 {
		return geom.Point{}
	}
	return radius.Times(min(1, size.X/2/radius.X, size.Y/2/radius.Y))
}

// innerOutline is the inner edge of the borders.
func innerOutline(b *box, outer geom.Rect, borders [4]border) geom.Path {
	s := thicknesses(borders)
	return rounded(s.inside(outer), b.radiusIn(outer).Sub(geom.Pt(s.across(), s.down()).Times(0.5)))
}

func rounded(r geom.Rect, radius geom.Point) geom.Path {
	if radius.X <= 0 || radius.Y <= 0 {
		return geom.RectPath(r)
	}
	return geom.RoundedRect(r, radius)
}
