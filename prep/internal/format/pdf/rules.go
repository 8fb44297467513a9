package pdf

import "viewimage/prep/internal/layout"

const (
	mostRules    = 50_000 // a page with more is a drawing
	thickestRule = 4.5
)

// addRules adds the level and upright lines that a path strokes, or the thin bars that it fills.
func (w *objectWalk) addRules(path uint32, in surroundings) {
	if len(w.rules) >= mostRules {
		return
	}
	w.call("FPDFPath_GetDrawMode", path, w.scratch, w.scratch+4)
	stroked := w.word(w.scratch+4) != 0
	toPixels := in.toPixels.after(w.matrixOf(path))
	add := func(b box, thickest float32) {
		b = b.within(in.clip.grown(1))
		short, long := min(b.width(), b.height()), max(b.width(), b.height())
		if 0 <= short && short <= thickest && long > 2*short && len(w.rules) < mostRules {
			w.rules = append(w.rules, layout.Rule(b.rect()))
		}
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
			figure = box{at, at}
		case !stroked:
			figure = figure.with(at)
		case step == lineStep:
			add(between(previous, at), 1)
		}
		previous = at
	}
	add(figure, thickestRule)
}
