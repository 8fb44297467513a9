package fonts

import (
	"math"
	"slices"

	"viewimage/prep/internal/format/svg/geom"
)

// thickened moves the edges of a glyph outwards, by moving those of the polygons that its control points make.
func thickened(glyph geom.Path, by float64) geom.Path {
	glyph = slices.Clone(glyph)
	var contours [][]*geom.Point
	for i := range glyph {
		segment, last := &glyph[i], len(contours)-1
		switch segment.Verb {
		case geom.Move:
			contours = append(contours, []*geom.Point{&segment.To})
		case geom.Cubic:
			contours[last] = append(contours[last], &segment.Control1, &segment.Control2, &segment.To)
		case geom.Line, geom.Close:
			contours[last] = append(contours[last], &segment.To)
		}
	}
	// TrueType and PostScript outlines run in opposite directions.
	by = math.Copysign(by, signedArea(contours))
	for _, contour := range contours {
		moved := make([]geom.Point, len(contour))
		for i, p := range contour {
			before, after := normal(contour, i, len(contour)-1).Times(-1), normal(contour, i, 1)
			// This is the mitre of the two edges, kept short at a sharp corner.
			moved[i] = p.Add(before.Add(after).Times(by / max(1+before.X*after.X+before.Y*after.Y, 0.5)))
		}
		for i, p := range contour {
			*p = moved[i]
		}
	}
	return glyph
}

func signedArea(contours [][]*geom.Point) float64 {
	area := 0.0
	for _, contour := range contours {
		for i, p := range contour {
			next := contour[(i+1)%len(contour)]
			area += (p.X*next.Y - next.X*p.Y) / 2
		}
	}
	return area
}

// normal is the unit vector at right angles to the way from a point to the nearest other one, going round by step.
func normal(contour []*geom.Point, from, step int) geom.Point {
	for i := (from + step) % len(contour); i != from; i = (i + step) % len(contour) {
		if edge := contour[i].Sub(*contour[from]); edge.Length() > 0 {
			return geom.Pt(edge.Y, -edge.X).Times(1 / edge.Length())
		}
	}
	return geom.Point{}
}
