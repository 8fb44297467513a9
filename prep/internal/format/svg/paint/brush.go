package paint

import (
	"image"
	"slices"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
	"viewimage/prep/internal/format/svg/paint/scan"
	"viewimage/prep/internal/format/svg/scene"
)

// shader is a paint whose colour varies.
type shader interface {
	// shade fills out with the colours of the pixels from (x, y) rightwards.
	shade(out []byte, x, y int)
}

// brush puts a colour or a shader on spans of a canvas.
type brush struct {
	budget  *budget
	canvas  *image.RGBA
	colour  blend.Pixel // used if there is no shader
	shader  shader
	opacity uint32
	crisp   bool
	shaded  []byte
}

func (b *brush) dip(canvas *image.RGBA, s shader, opacity float64) *brush {
	b.canvas, b.shader, b.opacity, b.crisp = canvas, s, level(opacity), false
	return b
}

// load readies the brush to paint within an area of pixels, and reports whether it will show. A pattern draws its
// tile here, so this comes before a shape's polygons are made.
func (p *painter) load(paint scene.Paint, opacity float64, area geom.Rect, v *view) bool {
	if opacity *= v.opacity; level(opacity) == 0 {
		return false
	}
	var source shader
	switch paint := paint.(type) {
	case scene.Colour:
		p.brush.dip(v.canvas, nil, opacity).colour = blend.Premultiply(paint.R, paint.G, paint.B, paint.A)
		return paint.A > 0
	case *scene.Gradient:
		source = p.gradient(paint, v.toPixels)
	case *scene.Pattern:
		source = p.pattern(paint, area, v)
	}
	p.brush.dip(v.canvas, source, opacity)
	return source != nil
}

// Paint implements scan.Painter.
func (b *brush) Paint(spans []scan.Span, _ bool) {
	work := 0
	for _, span := range spans {
		cover := span.Alpha
		if b.crisp {
			cover = cover >> 15 * 0xffff
		}
		share := (cover*b.opacity + 0x8000) >> 16
		if share == 0 || span.Y < b.canvas.Rect.Min.Y || span.Y >= b.canvas.Rect.Max.Y {
			continue
		}
		pixels := row(b.canvas, span.Y, span.X0, span.X1)
		if b.shader == nil {
			blend.Solid(pixels, b.colour.Times(share))
			work += span.X1 - span.X0
			continue
		}
		b.shaded = slices.Grow(b.shaded[:0], len(pixels))[:len(pixels)]
		b.shader.shade(b.shaded, span.X0, span.Y)
		blend.Over(pixels, b.shaded, share)
		work += workPerShade * (span.X1 - span.X0)
	}
	b.budget.spend(work)
}

func centre(x, y int) geom.Point { return geom.Pt(float64(x)+0.5, float64(y)+0.5) }
