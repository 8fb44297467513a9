package pdf

import (
	"encoding/binary"

	"viewimage/prep/internal/layout"
)

const (
	mostRules    = 50_000 // a page with more is a drawing
	thickestRule = 4.5
)

func (p *page) rules() (rules []layout.Rule) {
	e := p.exports
	var visit func(object uint32, outer func(point) point)
	visit = func(object uint32, outer func(point) point) {
		kind := e.call("FPDFPageObj_GetType", object)
		if kind != 2 && kind != 5 {
			return
		}
		e.call("FPDFPageObj_GetMatrix", object, e.scratch)
		var m [6]float32
		for i := range m {
			m[i] = e.float(e.scratch + 4*uint32(i))
		}
		place := func(p point) point { return outer(point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}) }
		if kind == 2 {
			rules = e.appendRules(rules, object, place)
			return
		}
		for i := range int32(e.call("FPDFFormObj_CountObjects", object)) {
			visit(e.call("FPDFFormObj_GetObject", object, uint32(i)), place)
		}
	}
	place := p.toPixels().place
	for i := range int32(e.call("FPDFPage_CountObjects", p.address)) {
		visit(e.call("FPDFPage_GetObject", p.address, uint32(i)), place)
	}
	return rules
}

// appendRules adds the level and upright lines that a path strokes, or the thin bars that it fills.
func (e *exports) appendRules(rules []layout.Rule, path uint32, place func(point) point) []layout.Rule {
	const pointBytes, kindAt, line, move = 12, 8, 0, 2 // of a CFX_Path::Point
	e.call("FPDFPath_GetDrawMode", path, e.scratch, e.scratch+4)
	stroked := e.word(e.scratch+4) != 0
	count := e.call("FPDFPath_CountSegments", path)
	points, _ := e.memory.Read(e.call("FPDFPath_GetPathSegment", path, 0), count*pointBytes)
	add := func(b box, thickest float32) {
		width, height := b.max.x-b.min.x, b.max.y-b.min.y
		if min(width, height) <= thickest && max(width, height) > 2*min(width, height) && len(rules) < mostRules {
			rules = append(rules, layout.Rule{Left: b.min.x, Top: b.min.y, Right: b.max.x, Bottom: b.max.y})
		}
	}
	var previous point
	var figure box // around the points since the last move
	for ; len(points) >= pointBytes; points = points[pointBytes:] {
		at, kind := place(point{floatAt(points, 0), floatAt(points, 4)}), binary.LittleEndian.Uint32(points[kindAt:])&0xff
		switch {
		case kind == move:
			add(figure, thickestRule)
			figure = box{at, at}
		case !stroked:
			figure = box{between(figure.min, at).min, between(figure.max, at).max}
		case kind == line:
			add(between(previous, at), 1)
		}
		previous = at
	}
	add(figure, thickestRule)
	return rules
}
