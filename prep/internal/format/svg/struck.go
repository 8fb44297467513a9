package svg

import (
	"math"
	"slices"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/strike"
)

// figures are the shapes of a scene, as far as they may strike its words.
type figures struct {
	lines   []strike.Line
	grounds []ground // the last few that are filled; a label's own hides the arrow under it
	order   int
}

type ground struct {
	box   geom.Rect
	order int
}

func onPage(p geom.Point) strike.Point { return strike.Point{X: float32(p.X), Y: float32(p.Y)} }

func shows(paint scene.Paint, opacity float64) bool {
	colour, isFlat := paint.(scene.Colour)
	return opacity > 0 && (!isFlat || colour.A > 0)
}

func (f *figures) add(s *scene.Shape, toPixels geom.Matrix) {
	const mostLines, mostGrounds, groundSteps = 50_000, 8, 10
	f.order++
	isFilled := s.Fill != nil && shows(s.Fill.Paint, s.Fill.Opacity)
	if isFilled && len(s.Path) <= groundSteps {
		f.grounds = append(f.grounds[max(len(f.grounds)-mostGrounds, 0):], ground{toPixels.Bounds(s.Box()), f.order})
	}
	figure := strike.Figure{Order: f.order, IsStroked: s.Stroke != nil && shows(s.Stroke.Paint, s.Stroke.Opacity)}
	if !s.IsFigure || !isFilled && !figure.IsStroked {
		return
	}
	if figure.IsStroked {
		if figure.Pen = float32(s.Stroke.Width); !s.Stroke.NonScaling {
			figure.Pen *= float32(math.Sqrt(toPixels.Stretch().X * toPixels.Stretch().Y))
		}
	}
	isBlank := func(l strike.Line) bool { return l.Thickness == 0 } // as a line is that only has a fill
	for i := 0; i < len(s.Path) && len(f.lines) < mostLines; i++ {
		step := s.Path[i]
		if step.Verb == geom.Cubic {
			figure.Points, figure.IsCurved = append(figure.Points,
				onPage(toPixels.Apply(step.Control1)), onPage(toPixels.Apply(step.Control2))), true
		}
		figure.Points = append(figure.Points, onPage(toPixels.Apply(step.To)))
		if i+1 == len(s.Path) || s.Path[i+1].Verb == geom.Move {
			f.lines = append(f.lines, slices.DeleteFunc(figure.Lines(), isBlank)...)
			figure.Points, figure.IsCurved = figure.Points[:0], false
		}
	}
}

// place is for a letter that is drawn after the figures so far.
func (f *figures) place(l scene.Letter, toPixels geom.Matrix) strike.Letter {
	f.order++
	from, to := toPixels.Apply(l.Baseline[0]), toPixels.Apply(l.Baseline[1])
	em := float32(l.Em * toPixels.Stretch().Y)
	placed := strike.Letter{From: onPage(from), To: onPage(to), Em: em, Order: f.order}
	for _, g := range slices.Backward(f.grounds) {
		if g.box.Including(from).Including(to) == g.box {
			placed.Ground = g.order
			break
		}
	}
	return placed
}
