package filter

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/filter/effect"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// TextShadows reads text-shadow. Each filter turns a text into one of its shadows, the lowest first.
func TextShadows(s *style.Style, findings *scene.Findings) (filters []scene.Filter) {
	value := s.Get("text-shadow")
	if value == "" || strings.EqualFold(value, "none") {
		return nil
	}
	r := &reader{style: s}
	for _, stated := range slices.Backward(css.Commas(value)) {
		shadow, ok := r.dropShadow(stated)
		if !ok || len(filters) == maxFilters {
			findings.Miss("text-shadow")
			return nil
		}
		shadow.Blur = effect.Blur(geom.Point(shadow.Blur).Times(0.5)) // here it is a radius, of two deviations
		graph := effect.NewGraph(effect.Everywhere())
		graph.Cast(shadow, effect.Source)
		filters = append(filters, graph)
	}
	return filters
}

// Shadowed puts the shadows of TextShadows behind some letters.
func Shadowed(letters []scene.Node, shadows []scene.Filter) []scene.Node {
	if len(letters) == 0 || len(shadows) == 0 {
		return letters
	}
	var nodes []scene.Node
	for _, shadow := range shadows {
		cast := scene.NewGroup(geom.Identity(), letters...)
		cast.Filters = []scene.Filter{shadow}
		nodes = append(nodes, cast)
	}
	return append(nodes, letters...)
}
