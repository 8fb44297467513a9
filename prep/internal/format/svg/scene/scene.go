// Package scene is a drawing with all its CSS, units and references resolved: what to paint, and nothing of SVG's
// syntax. A scene has no cycles, and nothing changes it once it is built.
package scene

import (
	"context"
	"image"

	"viewimage/prep/internal/format/svg/geom"
)

// Node is a *Group, a *Shape, a *Picture or *Words.
type Node interface {
	// Box is SVG's bounding box, without strokes or effects, in the coordinates of the node's parent.
	Box() geom.Rect
}

// Group draws its children in order. Then its filters, clip, mask and opacity apply, in that order, and all in the
// children's coordinates.
type Group struct {
	Transform geom.Matrix // from the children's coordinates to the parent's
	Children  []Node
	Filters   []Filter
	Spread    *Spread // of the filters that the file asks for, which may be missing from Filters
	Clip      *Group  // its shapes are opaque, and only what they cover is shown
	Mask      *Mask
	Opacity   float64
	Blend     string // a mode of CSS's mix-blend-mode; "" is normal
	Isolate   bool   // the children blend only with each other
	Viewport  bool   // its only effect is an upright clip, through which the children still blend
	Unboxed   bool   // it counts towards no bounding box, as with a marker
}

// NewGroup returns a group with no effects.
func NewGroup(transform geom.Matrix, children ...Node) *Group {
	return &Group{Transform: transform, Children: children, Opacity: 1}
}

// ClipTo is the clip of one outline.
func ClipTo(outline geom.Path) *Group {
	return NewGroup(geom.Identity(), &Shape{Path: outline, Fill: &Fill{Paint: Black, Opacity: 1}})
}

// Box implements Node.
func (g *Group) Box() geom.Rect {
	if g.Unboxed {
		return geom.Nowhere()
	}
	return g.Transform.Bounds(g.InnerBox())
}

// InnerBox is the bounding box in the children's coordinates.
func (g *Group) InnerBox() geom.Rect {
	box := geom.Nowhere()
	for _, child := range g.Children {
		box = box.Union(child.Box())
	}
	return box
}

// Mask lets through as much as its content is opaque, or is light.
type Mask struct {
	Content   *Group
	Luminance bool
}

// Filter changes the pixels of a group.
type Filter interface {
	// Region is where the result may have ink, given where the input may.
	Region(input geom.Rect) geom.Rect

	// Reach is the farthest, along each axis, that the input affects the result.
	Reach() geom.Point

	// Apply may overwrite layer, and returns the result with the same bounds. Pixels are premultiplied sRGB.
	// toPixels only scales, by positive factors, and moves.
	Apply(ctx context.Context, layer *image.RGBA, toPixels geom.Matrix) (*image.RGBA, error)
}

// Shape is filled and then stroked. With neither, it only counts towards a bounding box.
type Shape struct {
	Path   geom.Path
	Fill   *Fill
	Stroke *Stroke
	Crisp  bool // drawn without anti-aliasing

	IsFigure bool // it is an element of its own, and no part of a text
}

// Box implements Node.
func (s *Shape) Box() geom.Rect { return s.Path.Bounds() }

// Picture is a bitmap that is stretched over a rectangle.
type Picture struct {
	Rect      geom.Rect
	Size      image.Point // of the bitmap
	Pixelated bool

	// Decode gives a region of the bitmap at a size no larger than the region's.
	Decode func(ctx context.Context, region image.Rectangle, size image.Point) (*image.NRGBA, error)
}

// Box implements Node.
func (p *Picture) Box() geom.Rect { return p.Rect }

// Words say what the shapes beside them spell. They draw nothing.
type Words struct {
	Text     string // in logical order, with "\n" between lines
	Letters  []Letter
	HasStack bool   // such as a fraction, whose structure its text lacks
	Ink      []Node // those of the scene that draw it
}

// Letter is the cell, from ascent to descent, of the character or cluster that starts at a byte of the text.
type Letter struct {
	Offset int
	Cell   geom.Rect
	Struck bool // by its style

	Baseline [2]geom.Point // where it starts and ends
	Em       float64
	Shifted  bool // by baseline-shift
}

// Box implements Node. The bounding box of text is that of its cells.
func (w *Words) Box() geom.Rect {
	box := geom.Nowhere()
	for _, letter := range w.Letters {
		box = box.Union(letter.Cell)
	}
	return box
}
