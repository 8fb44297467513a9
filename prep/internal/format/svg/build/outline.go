package build

import (
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
)

// outline is a shape's path. withinArcs are the segments whose ends take no marker.
type outline struct {
	path       geom.Path
	withinArcs []int
}

// maxPathBytes bounds the memory of paths, since two bytes of data can make a segment.
const maxPathBytes = 32 << 20

func (b *builder) outline(p place) outline {
	b.checkLengths(p, "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
	centre := func() geom.Point { return p.point(p.geometry("cx"), p.geometry("cy")) }
	var path geom.Path
	switch p.Name {
	case "path", "polyline", "polygon":
		return b.listedOutline(p)
	case "rect":
		if box := p.box(); box.HasArea() {
			path = geom.RoundedRect(box, p.radii())
		}
	case "circle":
		if r := p.lengthOr(p.geometry("r"), "0", diagonal(p.Viewport)); r > 0 {
			path = geom.Ellipse(centre(), geom.Pt(r, r))
		}
	case "ellipse":
		if r := p.radii(); r.X > 0 && r.Y > 0 {
			path = geom.Ellipse(centre(), r)
		}
	case "line":
		path.MoveTo(p.point(p.Attr("x1"), p.Attr("y1")))
		path.LineTo(p.point(p.Attr("x2"), p.Attr("y2")))
	}
	return outline{path: path}
}

// radii are rx and ry. One that is absent or negative follows the other.
func (p place) radii() geom.Point {
	r := geom.Pt(p.lengthOr(p.geometry("rx"), "-1", p.Viewport.X), p.lengthOr(p.geometry("ry"), "-1", p.Viewport.Y))
	if r.X < 0 {
		r.X = r.Y
	}
	if r.Y < 0 {
		r.Y = r.X
	}
	return r
}

// listedOutline is one whose points are written out. All the uses of the element share it.
func (b *builder) listedOutline(p place) (o outline) {
	const segmentsPerInstance = 64 // what it costs to paint and measure a long path again
	if known, ok := b.paths[p.Element]; ok {
		b.spend(len(known.path) / segmentsPerInstance)
		return known
	}
	data := p.Attr("points")
	if p.Name == "path" {
		data = p.geometry("d")
	}
	if b.pathBytes += len(data); b.pathBytes > maxPathBytes {
		b.fail(fault.TooLarge.Errorf("an SVG may have %d MiB of path data", maxPathBytes>>20))
		return o
	}
	if p.Name != "path" {
		o.path = polyline(data, p.Name == "polygon")
	} else if f, _, isProperty := css.CutFunction(data); isProperty && f.Name == "path" {
		o.path, o.withinArcs = css.PathData(css.Unquote(f.Arguments))
	} else {
		o.path, o.withinArcs = css.PathData(data)
	}
	b.paths[p.Element] = o
	return o
}

func polyline(points string, closed bool) (path geom.Path) {
	numbers, _ := css.Numbers(points) // what comes before an error is drawn
	if len(numbers) < 4 {
		return nil
	}
	path.MoveTo(geom.Pt(numbers[0], numbers[1]))
	for pair := range slices.Chunk(numbers[2:len(numbers)&^1], 2) {
		path.LineTo(geom.Pt(pair[0], pair[1]))
	}
	if closed {
		path.Close()
	}
	return path
}

// pathLength measures curves by their chords, to about a thousandth.
func pathLength(path geom.Path) (length float64) {
	const chords = 16
	for from, s := range path.Steps() {
		switch s.Verb {
		case geom.Move:
		case geom.Cubic:
			for i := range chords {
				length += s.At(from, float64(i+1)/chords).Sub(s.At(from, float64(i)/chords)).Length()
			}
		default:
			length += s.To.Sub(from).Length()
		}
	}
	return length
}
