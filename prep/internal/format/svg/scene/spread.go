package scene

import "viewimage/prep/internal/format/svg/geom"

// Spread bounds the pixels that another program works on for a group's filters: those in Region that are within Reach
// of what is shown.
type Spread struct {
	Region geom.Rect
	Reach  float64
}

// FilterPixels is the area of the largest layer that a filter in g needs, for the pixels that are shown.
func (g *Group) FilterPixels(toPixels geom.Matrix, shown geom.Rect) (most float64) {
	toPixels = toPixels.Mul(g.Transform)
	if g.Spread != nil {
		shown = shown.Grow(g.Spread.Reach * max(toPixels.Stretch().X, toPixels.Stretch().Y))
		if shown = shown.Intersect(toPixels.Bounds(g.Spread.Region)); !shown.HasArea() {
			return 0
		}
		most = shown.Size().X * shown.Size().Y
	}
	if g.Mask != nil {
		most = max(most, g.Mask.Content.FilterPixels(toPixels, shown))
	}
	for _, child := range g.Children {
		if inner, ok := child.(*Group); ok {
			most = max(most, inner.FilterPixels(toPixels, shown))
		}
	}
	return most
}
