package text

import (
	"sort"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
)

// track is the path of a textPath, as straight steps.
type track struct {
	steps  []step
	length float64
	end    geom.Point
	offset float64 // where the text starts
}

type step struct {
	from, heading geom.Point // the heading is 1 long
	start         float64    // how far along the track it is
}

// A curve is cut into at most stepsPerCurve steps, and into fewer if a long path would have over maxSteps.
const (
	stepsPerCurve = 128
	maxSteps      = 1 << 14
)

// maxStepsOfText bounds the memory of all the tracks of one text.
const maxStepsOfText = 1_000_000

// trackOf measures the path of a textPath. Without one the track is empty, and none of its text is drawn.
func (l *layout) trackOf(sp *span) *track {
	e := sp.element
	path, _ := css.PathData(e.Attr("path"))
	statedLength := 0.0
	if target := l.Tree.Target(e); len(path) == 0 && target != nil {
		path = l.Outline(target)
		statedLength, _ = css.Number(target.Attr("pathLength"))
	}
	l.Findings.Links = l.Findings.Links || dom.LeavesFile(e.Href)
	t := newTrack(path)
	if statedLength <= 0 {
		statedLength = t.length
	}
	if offset, ok := sp.style.Length(e.Attr("startOffset"), statedLength); ok && statedLength > 0 {
		t.offset = offset * t.length / statedLength
	}
	return t
}

func newTrack(path geom.Path) *track {
	t := &track{end: path.End()}
	parts := min(stepsPerCurve, 1+maxSteps/(1+len(path)))
	for from, segment := range path.Steps() {
		switch segment.Verb {
		case geom.Move:
		case geom.Line, geom.Close:
			t.add(from, segment.To)
		case geom.Cubic:
			for i := range parts {
				t.add(segment.At(from, float64(i)/float64(parts)), segment.At(from, float64(i+1)/float64(parts)))
			}
		}
	}
	return t
}

func (t *track) add(from, to geom.Point) {
	if length := to.Sub(from).Length(); length > 0 {
		t.steps = append(t.steps, step{from, to.Sub(from).Times(1 / length), t.length})
		t.length += length
	}
}

// frameAt has its origin at a distance from the start of the text, and its x axis along the track there.
func (t *track) frameAt(distance float64) (frame geom.Matrix, onTrack bool) {
	distance += t.offset
	next := sort.Search(len(t.steps), func(i int) bool { return t.steps[i].start > distance })
	if next == 0 || distance > t.length {
		return geom.Identity(), false
	}
	s := t.steps[next-1]
	at := s.from.Add(s.heading.Times(distance - s.start))
	return geom.Matrix{A: s.heading.X, B: s.heading.Y, C: -s.heading.Y, D: s.heading.X, E: at.X, F: at.Y}, true
}
