package pdf

import (
	"image/color"

	"viewimage/prep/internal/layout"
	"viewimage/prep/internal/strike"
)

// pageObjects are what a page's content draws, forms included.
type pageObjects struct {
	texts  map[uint32]textObject // by address
	shapes []shape               // from the bottom up
	rules  []layout.Rule
	lines  []strike.Line
}

type textObject struct {
	above    int // so many shapes are drawn before it
	order    int // among all the objects
	clip     box
	inLayer  bool   // which may be off
	inBlend  bool   // a form that holds it is mixed with what lies beneath
	toPixels matrix // from the space of the form that holds it
}

// shape is a path, a gradient or an image.
type shape struct {
	box     box // as far as it is not clipped
	address uint32
	outer   uint32 // the outermost form that holds it, or itself
	order   int    // among all the objects
	kind    objectKind
	filled  bool // a path is; the other kinds always are
	stroked bool
	colour  color.NRGBA
	points  int // of a path
	slanted int // its steps that are neither level nor upright

	strokeWidth float32 // in pixels
	toPixels    matrix  // from the space of the form that holds it
}

type objectKind uint32

const (
	textKind objectKind = iota + 1
	pathKind
	imageKind
	gradientKind
	formKind
)

// matrix is that of PDF: a, b, c, d, e and f.
type matrix [6]float32

func (m matrix) place(p point) point {
	return point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}
}

func (m matrix) around(b box) box {
	return between(m.place(b.min), m.place(b.max)).with(m.place(point{b.min.x, b.max.y})).
		with(m.place(point{b.max.x, b.min.y}))
}

// after applies inner first.
func (m matrix) after(inner matrix) matrix {
	shift := m.place(point{inner[4], inner[5]})
	m[4], m[5] = 0, 0
	x, y := m.place(point{inner[0], inner[1]}), m.place(point{inner[2], inner[3]})
	return matrix{x.x, x.y, y.x, y.y, shift.x, shift.y}
}

func (t transform) matrix() matrix {
	shift := t.place(point{})
	return matrix{t.alongX.x, t.alongX.y, t.alongY.x, t.alongY.y, shift.x, shift.y}
}

// surroundings are what an object takes from the forms that hold it.
type surroundings struct {
	toPixels matrix
	clip     box
	outer    uint32
	inBlend  bool
}

type objectWalk struct {
	*exports
	pageObjects
	hasLayers bool
	order     int
}

func (p *page) objects() pageObjects {
	w := objectWalk{exports: p.exports, hasLayers: p.catalog().get("OCProperties").exists()}
	w.texts = map[uint32]textObject{}
	around := surroundings{toPixels: p.toPixels().matrix(), clip: p.box()}
	for i := range int32(w.call("FPDFPage_CountObjects", p.address)) {
		around.outer = w.call("FPDFPage_GetObject", p.address, uint32(i))
		w.visit(around.outer, around)
	}
	return w.pageObjects
}

// visit goes no deeper than PDFium's own limit on forms.
func (w *objectWalk) visit(address uint32, in surroundings) {
	in.clip, w.order = w.clipped(address, in), w.order+1
	switch kind := objectKind(w.call("FPDFPageObj_GetType", address)); kind {
	case textKind:
		inLayer := w.hasLayers && (address != in.outer || int32(w.call("FPDFPageObj_CountMarks", address)) > 0)
		w.texts[address] = textObject{len(w.shapes), w.order, in.clip, inLayer, in.inBlend, in.toPixels}
	case formKind:
		in.toPixels = in.toPixels.after(w.matrixOf(address))
		in.inBlend = in.inBlend || w.isBlended(address)
		for i := range int32(w.call("FPDFFormObj_CountObjects", address)) {
			w.visit(w.call("FPDFFormObj_GetObject", address, uint32(i)), in)
		}
	default:
		if kind == pathKind {
			w.addRules(address, in)
		}
		w.call("FPDFPageObj_GetBounds", address, w.scratch, w.scratch+4, w.scratch+8, w.scratch+12)
		s := shape{address: address, outer: in.outer, order: w.order, kind: kind, filled: true, toPixels: in.toPixels}
		s.box = in.toPixels.around(box{w.point(w.scratch), w.point(w.scratch + 8)}).within(in.clip)
		if min(s.box.width(), s.box.height()) < 1.5 { // a rule can neither hide nor show anything
			return
		}
		if kind == pathKind {
			w.describePath(&s)
		}
		w.shapes = append(w.shapes, s)
	}
}

// pathPointBytes is the size of a CFX_Path::Point, which starts with its place. A path keeps them in one array.
const pathPointBytes = 12

// Where such a point says how the path gets there, and two of the ways.
const pathStepAt, lineStep, moveStep = 8, 0, 2

func (w *objectWalk) describePath(s *shape) {
	w.call("FPDFPath_GetDrawMode", s.address, w.scratch, w.scratch+4)
	s.filled, s.stroked = w.word(w.scratch) != 0, w.word(w.scratch+4) != 0
	if s.filled {
		s.colour = w.fillColour(s.address)
	}
	if s.stroked {
		s.strokeWidth = w.penWidth(s.address, s.toPixels.after(w.matrixOf(s.address)))
	}
	s.points = int(int32(w.call("FPDFPath_CountSegments", s.address)))
	first := w.call("FPDFPath_GetPathSegment", s.address, 0)
	for i := 1; i < s.points; i++ {
		at := first + uint32(i)*pathPointBytes
		from, to := w.point(at-pathPointBytes), w.point(at)
		dx, dy := abs(to.x-from.x), abs(to.y-from.y)
		if w.word(at+pathStepAt)&0xff != moveStep && min(dx, dy) > max(dx, dy)/20 {
			s.slanted++
		}
	}
}

// clipped is a box around the area in which an object can draw.
func (w *objectWalk) clipped(address uint32, in surroundings) box {
	clip := w.call("FPDFPageObj_GetClipPath", address)
	for path := range uint32(max(int32(w.call("FPDFClipPath_CountPaths", clip)), 0)) {
		first := w.call("FPDFClipPath_GetPathSegment", clip, path, 0)
		around := box{w.point(first), w.point(first)}
		for i := range int32(w.call("FPDFClipPath_CountPathSegments", clip, path)) {
			around = around.with(w.point(first + uint32(i)*pathPointBytes))
		}
		in.clip = in.clip.within(in.toPixels.around(around))
	}
	return in.clip
}

func (e *exports) matrixOf(object uint32) (m matrix) {
	e.call("FPDFPageObj_GetMatrix", object, e.scratch)
	for i := range m {
		m[i] = e.float(e.scratch + 4*uint32(i))
	}
	return m
}

// isBlended holds for an object with an alpha, a mask or a blend mode.
func (e *exports) isBlended(object uint32) bool {
	return e.call("FPDFPageObj_HasTransparency", object) != 0
}

func (e *exports) point(address uint32) point { return point{e.float(address), e.float(address + 4)} }

// fillColour is opaque black if the object has none of its own.
func (e *exports) fillColour(object uint32) color.NRGBA {
	return e.colour("FPDFPageObj_GetFillColor", object)
}

func (e *exports) strokeColour(object uint32) color.NRGBA {
	return e.colour("FPDFPageObj_GetStrokeColor", object)
}

func (e *exports) colour(getter string, object uint32) color.NRGBA {
	if e.call(getter, object, e.scratch, e.scratch+4, e.scratch+8, e.scratch+12) == 0 {
		return color.NRGBA{A: 255}
	}
	part := func(i uint32) uint8 { return uint8(e.word(e.scratch + 4*i)) }
	return color.NRGBA{part(0), part(1), part(2), part(3)}
}
