package filter

import (
	"math"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// reaches are the attributes that make a primitive read pixels from afar, and how far for each unit of their value.
var reaches = map[string]float64{"stdDeviation": 3, "radius": 1, "dx": 1, "dy": 1, "scale": 0.5}

// SpreadOf measures the filter elements that an element names, whether or not [Parse] supports them. It gives nil if
// they read no pixel from afar.
func SpreadOf(tree *dom.Tree, styles *style.Cache, s *style.Style, box geom.Rect) *scene.Spread {
	r := &reader{tree: tree, styles: styles, style: s, box: box, findings: &scene.Findings{}}
	spread := scene.Spread{Region: geom.Nowhere()}
	calls, _ := css.Functions(s.Get("filter"))
	for _, call := range calls[:min(len(calls), maxFilters)] {
		if filter := r.target(call.Arguments); filter != nil {
			spread.Region = spread.Region.Union(r.region(filter))
			spread.Reach += r.reach(filter)
		}
	}
	if spread.Reach == 0 {
		return nil
	}
	return &spread
}

// reach takes the primitives for one chain, which is the worst case.
func (r *reader) reach(filter *dom.Element) (sum float64) {
	for _, primitive := range filter.Children[:min(len(filter.Children), maxParts)] {
		farthest := 0.0
		for _, a := range primitive.Attrs {
			if factor := reaches[a.Name.Local]; factor > 0 {
				for _, value := range numbers(a.Value) {
					farthest = max(farthest, factor*math.Abs(value))
				}
			}
		}
		sum += farthest
	}
	if filter.Attr("primitiveUnits") == "objectBoundingBox" && r.box.HasArea() {
		sum *= max(r.box.Size().X, r.box.Size().Y)
	}
	return sum
}
