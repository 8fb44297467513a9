package css

import (
	"math"
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// PathData reads the d attribute up to its first error, as SVG 2, 9.5.4 asks. withinArcs are the segments that end
// inside an arc, where the file has no vertex.
func PathData(text string) (path geom.Path, withinArcs []int) {
	r := pathReader{text: skipSpace(text)}
	var command byte
	for r.text != "" {
		if c := r.text[0]; strings.IndexByte("mzlhvcsqta", c|0x20) >= 0 {
			command, r.text = c, skipSpace(r.text[1:])
		} else if command|0x20 == 'z' {
			break
		}
		before := len(r.path)
		if before == 0 && command|0x20 != 'm' {
			break
		}
		if r.read(command); r.failed {
			return r.path[:before], r.withinArcs
		}
		if command|0x20 == 'm' {
			command-- // further pairs are lines, and L comes before M
		}
	}
	return r.path, r.withinArcs
}

type pathReader struct {
	text       string
	failed     bool
	path       geom.Path
	withinArcs []int
	curve      byte       // 'c' or 'q', if the last segment was such a curve
	control    geom.Point // that curve's last control point
}

func (r *pathReader) read(command byte) {
	var origin geom.Point
	at, previous := r.path.End(), r.curve
	if command >= 'a' {
		origin = at
	}
	point := func() geom.Point { return origin.Add(geom.Pt(r.number(), r.number())) }
	mirrored := func(curve byte) geom.Point {
		if previous != curve {
			return at
		}
		return at.Times(2).Sub(r.control)
	}
	cubic := func(first geom.Point) {
		r.curve, r.control = 'c', point()
		r.path.CubicTo(first, r.control, point())
	}
	quadratic := func(control geom.Point) {
		r.curve, r.control = 'q', control
		r.path.QuadTo(control, point())
	}
	r.curve = 0
	switch command | 0x20 {
	case 'm':
		r.path.MoveTo(point())
	case 'z':
		r.path.Close()
	case 'l':
		r.path.LineTo(point())
	case 'h':
		r.path.LineTo(geom.Pt(origin.X+r.number(), at.Y))
	case 'v':
		r.path.LineTo(geom.Pt(at.X, origin.Y+r.number()))
	case 'c':
		cubic(point())
	case 's':
		cubic(mirrored('c'))
	case 'q':
		quadratic(point())
	case 't':
		quadratic(mirrored('q'))
	case 'a':
		before := len(r.path)
		r.path.ArcTo(geom.Pt(r.number(), r.number()), r.number()*math.Pi/180, r.flag(), r.flag(), point())
		if len(r.path) == before { // an arc that goes nowhere still has caps and markers
			r.path.LineTo(at)
		}
		for i := before; i < len(r.path)-1 && !r.failed; i++ {
			r.withinArcs = append(r.withinArcs, i)
		}
	}
}

func (r *pathReader) number() float64 {
	value, rest, ok := CutNumber(r.text)
	r.text, r.failed = skipSeparator(rest), r.failed || !ok
	return value
}

// flag needs no separator after it.
func (r *pathReader) flag() bool {
	if r.text == "" || r.text[0] != '0' && r.text[0] != '1' {
		r.failed = true
		return false
	}
	set := r.text[0] == '1'
	r.text = skipSeparator(r.text[1:])
	return set
}
