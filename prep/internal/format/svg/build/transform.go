package build

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
)

// transform is the element's property, or else its attribute, about its transform-origin. One that is invalid does
// nothing.
func (b *builder) transform(p place, attribute string, box func() geom.Rect) geom.Matrix {
	property := p.Get("transform")
	if property == "" && attribute == "" {
		return geom.Identity()
	}
	reference := geom.Rect{Max: p.Viewport}
	switch p.Get("transform-box") {
	case "fill-box", "content-box":
		if !box().IsNowhere() {
			reference = box()
		}
	case "stroke-box", "border-box":
		b.findings.Miss("transform-box")
	}
	m, ok := p.TransformProperty(property, reference.Size())
	if !ok && needsBrowser(property) {
		b.findings.Miss("transform")
	}
	if !ok || property == "" {
		m, _ = css.TransformAttribute(attribute)
	}
	origin := reference.Min.Add(b.transformOrigin(p, reference.Size()))
	return geom.Translate(origin.X, origin.Y).Mul(m).Mul(geom.Translate(-origin.X, -origin.Y))
}

// needsBrowser tells a transform in three dimensions, or with sums in it, from one that is a mistake.
func needsBrowser(transform string) bool {
	list, _ := css.Functions(transform)
	for _, f := range list {
		turnsInSpace := strings.HasPrefix(f.Name, "rotate") && f.Name != "rotate"
		if turnsInSpace || f.Name == "perspective" || strings.HasSuffix(f.Name, "3d") ||
			strings.HasSuffix(f.Name, "z") || strings.Contains(f.Arguments, "(") {
			return true
		}
	}
	return false
}

func (b *builder) transformOrigin(p place, box geom.Point) geom.Point {
	words := css.Fields(strings.ToLower(p.Get("transform-origin")))
	if len(words) == 0 || len(words) > 3 {
		return geom.Point{}
	}
	b.checkLengths(p, "transform-origin")
	words = append(words, "center")
	x, y := words[0], words[1]
	if x == "top" || x == "bottom" || y == "left" || y == "right" {
		x, y = y, x
	}
	across, validX := p.position(x, "left", "right", box.X)
	down, validY := p.position(y, "top", "bottom", box.Y)
	if !validX || !validY {
		return geom.Point{}
	}
	return geom.Pt(across, down)
}

// position reads a length along one axis, or a keyword for its start, middle or end.
func (p place) position(word, start, end string, whole float64) (float64, bool) {
	if i := slices.Index([]string{start, "center", end}, word); i >= 0 {
		return whole * float64(i) / 2, true
	}
	return p.Length(word, whole)
}
