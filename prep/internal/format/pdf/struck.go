package pdf

import (
	"math"
	"slices"

	"viewimage/prep/internal/strike"
)

// markStruck finds the glyphs that lines cross out.
func markStruck(glyphs []glyph, objects pageObjects, annotated []strike.Line) {
	lines := slices.Concat(annotated, objects.lines)
	if len(lines) == 0 {
		return
	}
	letters, places := make([]strike.Letter, 0, len(glyphs)), make([]int, 0, len(glyphs))
	for i := range glyphs {
		g := &glyphs[i]
		if g.hidden || g.kind == addedGlyph || g.code == ' ' || g.forward == (point{}) {
			continue
		}
		along, centre := g.forward.unit(), g.cell.centre()
		advance := 2 * point{centre.x - g.origin.x, centre.y - g.origin.y}.dot(along)
		if advance > 0 {
			end, text := point{g.origin.x + advance*along.x, g.origin.y + advance*along.y}, objects.texts[g.object]
			letters, places = append(letters, strike.Letter{
				From: g.origin.onPage(), To: end.onPage(), Em: g.fontSize, Order: text.order,
				Ground: groundOf(g, objects.shapes[:text.above]),
			}), append(places, i)
		}
	}
	for i, verdict := range strike.Judge(letters, lines) {
		end := len(glyphs)
		if i+1 < len(places) {
			end = places[i+1]
		}
		for at := places[i]; at < end; at++ { // with the accents and spaces that follow it
			glyphs[at].struck = verdict
		}
	}
}

// groundOf is the order of the opaque box that a glyph stands on, if that is one of the last few shapes below it.
func groundOf(g *glyph, below []shape) int {
	const few, corners = 8, 5
	for _, s := range slices.Backward(below[max(len(below)-few, 0):]) {
		isBox := s.filled && s.colour.A == 255 && s.points <= corners && s.slanted == 0
		if isBox && s.box.with(g.origin).with(g.cell.centre()) == s.box {
			return s.order
		}
	}
	return 0
}

func (p point) onPage() strike.Point { return strike.Point{X: p.x, Y: p.y} }

// addLines adds what a figure of a path may strike words with.
func (w *objectWalk) addLines(figure strike.Figure, clip box) {
	clip = clip.grown(1)
	clipped := func(p strike.Point) strike.Point {
		return strike.Point{X: min(max(p.X, clip.min.x), clip.max.x), Y: min(max(p.Y, clip.min.y), clip.max.y)}
	}
	for _, line := range figure.Lines() {
		if between(point{line.From.X, line.From.Y}, point{line.To.X, line.To.Y}).meets(clip) {
			line.From, line.To = clipped(line.From), clipped(line.To)
			w.lines = append(w.lines, line)
		}
	}
}

// linesOf gives those that an annotation draws over the page.
func linesOf(a annotation, kind string, toPixels matrix) (lines []strike.Line) {
	const overAll = math.MaxInt
	pointsOf := func(o object) (points []strike.Point) {
		for xy := o.numbers(); len(xy) > 1; xy = xy[2:] {
			points = append(points, toPixels.place(point{float32(xy[0]), float32(xy[1])}).onPage())
		}
		return points
	}
	add := func(o object) {
		pen := float32(a.get("BS").get("W").number(1))
		figure := strike.Figure{Points: pointsOf(o), Pen: pen, Order: overAll, IsStroked: true, IsByHand: kind == "Ink"}
		lines = append(lines, figure.Lines()...)
	}
	switch kind {
	case "Line":
		add(a.get("L"))
	case "PolyLine":
		add(a.get("Vertices"))
	case "Ink":
		for stroke := range a.get("InkList").items {
			add(stroke)
		}
	case "StrikeOut":
		for corners := pointsOf(a.get("QuadPoints")); len(corners) >= 4; corners = corners[4:] {
			lines = append(lines, strike.Through([4]strike.Point(corners), overAll))
		}
	}
	return lines
}

// cutAtStrikes parts a word that is only partly struck, as when a new figure follows the old one.
func cutAtStrikes(runs []run) []run {
	cut := make([]run, 0, len(runs))
	for _, r := range runs {
		for rest := r.glyphs; len(rest) > 0; rest = rest[len(r.glyphs):] {
			r.glyphs = rest
			if end := slices.IndexFunc(rest, func(g glyph) bool { return g.struck != rest[0].struck }); end > 0 {
				r.glyphs = rest[:end]
			}
			cut = append(cut, r)
		}
	}
	return cut
}
