package pdf

import (
	"math"

	"viewimage/prep/internal/layout"
	"viewimage/prep/internal/strike"
)

const (
	mostRules    = 50_000 // a page with more is a drawing
	thickestRule = 4.5
)

// addRules adds the level and upright lines that a path strokes, or the thin bars that it fills. It also adds its
// lines in any direction.
func (w *objectWalk) addRules(path uint32, in surroundings) {
	if len(w.rules) >= mostRules {
		return
	}
	w.call("FPDFPath_GetDrawMode", path, w.scratch, w.scratch+4)
	filled, stroked := w.word(w.scratch) != 0, w.word(w.scratch+4) != 0
	toPixels := in.toPixels.after(w.matrixOf(path))
	add := func(b box, thickest float32) {
		b = b.within(in.clip.grown(1))
		short, long := min(b.width(), b.height()), max(b.width(), b.height())
		if 0 <= short && short <= thickest && long > 2*short && len(w.rules) < mostRules {
			w.rules = append(w.rules, layout.Rule(b.rect()))
		}
	}
	drawn := strike.Figure{Pen: w.penWidth(path, toPixels), Order: w.order, IsStroked: stroked}
	endFigure := func() {
		if len(w.lines) < mostRules && (stroked || filled) {
			w.addLines(drawn, in.clip)
		}
		drawn.Points, drawn.IsCurved = drawn.Points[:0], false
	}
	var previous point
	var figure box // around the points since the last move
	first := w.call("FPDFPath_GetPathSegment", path, 0)
	for i := range int32(w.call("FPDFPath_CountSegments", path)) {
		address := first + uint32(i)*pathPointBytes
		at := toPixels.place(w.point(address))
		switch step := w.word(address+pathStepAt) & 0xff; {
		case step == moveStep:
			add(figure, thickestRule)
			endFigure()
			figure = box{at, at}
		case !stroked:
			figure = figure.with(at)
		case step == lineStep:
			add(between(previous, at), 1)
		default:
			drawn.IsCurved = true
		}
		previous, drawn.Points = at, append(drawn.Points, at.onPage())
	}
	add(figure, thickestRule)
	endFigure()
}

// penWidth is in pixels.
func (w *objectWalk) penWidth(path uint32, toPixels matrix) float32 {
	w.call("FPDFPageObj_GetStrokeWidth", path, w.scratch)
	return w.float(w.scratch) * float32(math.Sqrt(math.Abs(float64(toPixels[0]*toPixels[3]-toPixels[1]*toPixels[2]))))
}
