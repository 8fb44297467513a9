// Package paint draws a scene into pixels.
package paint

import (
	"context"
	"image"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/outline"
	"viewimage/prep/internal/format/svg/paint/scan"
	"viewimage/prep/internal/format/svg/scene"
)

// Draw paints root on a transparent canvas. The pixels are premultiplied.
func Draw(ctx context.Context, root *scene.Group, toPixels geom.Matrix, size image.Point) (*image.RGBA, error) {
	return newPainter(ctx, size).draw(root, toPixels)
}

// painter holds what one Draw keeps between shapes.
type painter struct {
	budget
	size     image.Point
	bands    int // how many cores may paint at once
	polygons outline.Polygons
	scanner  scan.Scanner
	brush    brush
	inks     map[*scene.Group]ink
	ramps    map[rampKey]*ramp
	bitmaps  bitmapCache
}

func newPainter(ctx context.Context, size image.Point) *painter {
	p := &painter{budget: newBudget(ctx, size), size: size, bands: bandCount()}
	p.inks, p.ramps = map[*scene.Group]ink{}, map[rampKey]*ramp{}
	p.scanner.Spend, p.brush.budget = p.spend, &p.budget
	return p
}

func (p *painter) draw(root *scene.Group, toPixels geom.Matrix) (*image.RGBA, error) {
	canvas := image.NewRGBA(image.Rectangle{Max: p.size})
	p.group(root, viewOf(canvas, toPixels))
	if p.fail(p.ctx.Err()); p.err != nil {
		return nil, p.err
	}
	return canvas, nil
}

// view says where and how a node is drawn.
type view struct {
	canvas   *image.RGBA
	clip     geom.Rect   // in pixels; it is within the canvas, unless that is one band of a larger one
	toPixels geom.Matrix // from the coordinates of the node's parent
	root     geom.Matrix // to pixels from the coordinates of the whole scene
	opacity  float64     // of the groups around a lone shape, which need no layer
}

func viewOf(canvas *image.RGBA, toPixels geom.Matrix) view {
	return view{canvas: canvas, clip: rectOf(canvas.Rect), toPixels: toPixels, root: toPixels, opacity: 1}
}

// shows reports whether any of an area within the clip is on the canvas.
func (v *view) shows(area geom.Rect) bool {
	return area.HasArea() && area.Min.Y < float64(v.canvas.Rect.Max.Y) && area.Max.Y > float64(v.canvas.Rect.Min.Y)
}

// on is the same view of a layer.
func (v view) on(layer *image.RGBA) view {
	v.canvas, v.clip, v.opacity = layer, v.clip.Intersect(rectOf(layer.Rect)), 1
	return v
}

func rectOf(r image.Rectangle) geom.Rect {
	return geom.XYWH(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// row is the pixels of one row, from x0 up to x1.
func row(img *image.RGBA, y, x0, x1 int) []byte {
	start := img.PixOffset(x0, y)
	return img.Pix[start : start+4*(x1-x0)]
}

// level turns an opacity into a number from 0 to 255.
func level(opacity float64) uint32 {
	if !(opacity > 0) {
		return 0
	}
	return uint32(min(opacity, 1)*255 + 0.5)
}
