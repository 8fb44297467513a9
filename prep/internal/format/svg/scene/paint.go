package scene

import "viewimage/prep/internal/format/svg/geom"

// Fill paints the inside of a shape.
type Fill struct {
	Paint   Paint
	Opacity float64
	EvenOdd bool
}

// Stroke paints the outline of a shape.
type Stroke struct {
	Paint      Paint
	Opacity    float64
	Width      float64   // above 0
	Cap        string    // "butt", "round" or "square"
	Join       string    // "miter", "round" or "bevel"
	MiterLimit float64   // at least 1
	Dashes     []float64 // an even number of them, none negative, with a sum above 0; or none
	DashOffset float64
	NonScaling bool // the width and dashes are in the coordinates of the whole scene
}

// Paint is a Colour, a *Gradient or a *Pattern.
type Paint interface{ isPaint() }

func (Colour) isPaint()    {}
func (*Gradient) isPaint() {}
func (*Pattern) isPaint()  {}

// Colour is sRGB with straight alpha.
type Colour struct{ R, G, B, A uint8 }

// Black is the colour of what states none.
var Black = Colour{A: 255}

// Gradient runs from offset 0 at From to offset 1 at To. In a radial one, those are the centres of two circles.
type Gradient struct {
	Transform            geom.Matrix // to the shape's coordinates
	From, To             geom.Point
	Radial               bool
	FromRadius, ToRadius float64
	Spread               string // "pad", "reflect" or "repeat"
	Stops                []Stop // at least two, in order
}

// Stop is the colour at an offset from 0 to 1.
type Stop struct {
	Offset float64
	Colour Colour
}

// Pattern repeats the part of Content from (0, 0) to Tile.
type Pattern struct {
	Transform geom.Matrix // to the shape's coordinates
	Tile      geom.Point
	Content   *Group
}
