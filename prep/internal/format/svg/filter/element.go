package filter

import (
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/filter/effect"
	"viewimage/prep/internal/format/svg/geom"
)

// builder turns the primitives of a filter element into a graph.
type builder struct {
	*reader
	graph    *effect.Graph
	boxUnits bool // the primitives' lengths are fractions of the bounding box
	named    map[string]effect.Result
	previous effect.Result
}

// element reads a filter element. It gives nil if that draws nothing.
func (r *reader) element(filter *dom.Element) *effect.Graph {
	r.findings.Links = r.findings.Links || dom.LeavesFile(filter.Href)
	if r.tree.Target(filter).Is("filter") {
		r.miss("filter href")
		return nil
	}
	region := r.region(filter)
	if filter.Attr("filterUnits") != "userSpaceOnUse" && !r.box.HasArea() || !region.HasArea() {
		return nil
	}
	b := builder{
		reader: r, graph: effect.NewGraph(region), named: map[string]effect.Result{},
		boxUnits: filter.Attr("primitiveUnits") == "objectBoundingBox",
	}
	if b.boxUnits && r.box.IsNowhere() {
		return nil
	}
	for _, child := range r.children(filter) {
		if b.primitive(child) {
			b.previous = b.graph.Last()
			if name := child.Attr("result"); name != "" {
				b.named[name] = b.previous
			}
		}
	}
	if b.previous == effect.Source {
		return nil
	}
	return b.graph
}

// region is where a filter element draws.
func (r *reader) region(filter *dom.Element) geom.Rect {
	boxUnits, whole := filter.Attr("filterUnits") != "userSpaceOnUse", r.box
	if !boxUnits {
		whole = geom.Rect{Max: r.style.Viewport}
	}
	return r.rectangle(filter, boxUnits, geom.UnitSquareTo(whole).Bounds(geom.XYWH(-0.1, -0.1, 1.2, 1.2)))
}

// rectangle reads x, y, width and height. Each that is absent or invalid is that of initial.
func (r *reader) rectangle(e *dom.Element, boxUnits bool, initial geom.Rect) geom.Rect {
	origin, unit, whole := geom.Point{}, geom.Pt(1, 1), r.style.Viewport
	if boxUnits {
		origin, unit, whole = r.box.Min, r.box.Size(), geom.Pt(1, 1)
	}
	own := r.styles.Of(e)
	length := func(name string, origin, unit, whole, initial float64) float64 {
		if v, ok := own.Length(e.Attr(name), whole); ok {
			return origin + v*unit
		}
		return initial
	}
	return geom.XYWH(
		length("x", origin.X, unit.X, whole.X, initial.Min.X), length("y", origin.Y, unit.Y, whole.Y, initial.Min.Y),
		length("width", 0, unit.X, whole.X, initial.Size().X), length("height", 0, unit.Y, whole.Y, initial.Size().Y))
}

// subregion is by default the union of the inputs' own, or the filter's region.
func (b *builder) subregion(e *dom.Element, inputs []effect.Result) geom.Rect {
	initial := geom.Nowhere()
	for _, in := range inputs {
		initial = initial.Union(b.graph.Bounds(in))
	}
	if initial.IsNowhere() {
		initial = b.graph.Bounds(effect.Source)
	}
	return b.rectangle(e, b.boxUnits, initial)
}

// input resolves an in or in2 attribute. A name that no earlier primitive has is as good as none.
func (b *builder) input(e *dom.Element, attribute string) effect.Result {
	name := e.Attr(attribute)
	switch name {
	case "SourceGraphic":
		return effect.Source
	case "SourceAlpha":
		return b.graph.Add(effect.Step{
			Operation: effect.OnlyAlpha(), Inputs: []effect.Result{effect.Source}, Bounds: effect.Everywhere(),
		})
	case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		b.miss(name)
	}
	if result, ok := b.named[name]; ok {
		return result
	}
	return b.previous
}

func (b *builder) isLinear(e *dom.Element) bool {
	space := b.styles.Of(e).Get("color-interpolation-filters")
	return !strings.EqualFold(space, "sRGB") && !strings.EqualFold(space, "auto")
}

// add appends the one step of a primitive.
func (b *builder) add(e *dom.Element, operation effect.Operation, inputs ...effect.Result) {
	b.graph.Add(effect.Step{
		Operation: operation, Inputs: inputs, Bounds: b.subregion(e, inputs), Linear: b.isLinear(e),
	})
}

// inUserUnits converts distances from the primitives' units.
func (b *builder) inUserUnits(p geom.Point) geom.Point {
	if b.boxUnits {
		return geom.Pt(p.X*b.box.Size().X, p.Y*b.box.Size().Y)
	}
	return p
}

// radii reads one number for both axes, or one for each. A negative one does as little as zero.
func (b *builder) radii(e *dom.Element, name string, initial float64) geom.Point {
	values := numbers(e.Attr(name))
	if len(values) == 0 || len(values) > 2 {
		values = []float64{initial}
	}
	return b.inUserUnits(geom.Pt(max(values[0], 0), max(values[len(values)-1], 0)))
}

func number(text string, initial float64) float64 {
	if value, ok := css.Number(text); ok {
		return value
	}
	return initial
}

// numbers reads a list. One with a mistake in it is as good as empty.
func numbers(text string) []float64 {
	if values, whole := css.Numbers(text); whole {
		return values
	}
	return nil
}
