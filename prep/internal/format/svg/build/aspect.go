package build

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// aspectRule is a value of preserveAspectRatio.
type aspectRule struct {
	stretch, slice bool
	share          geom.Point // of the spare room, that lies before the box
}

// aspectRuleOf gives the default for a value that is absent or invalid.
func aspectRuleOf(text string) aspectRule {
	centred := aspectRule{share: geom.Pt(0.5, 0.5)}
	words := strings.Fields(strings.TrimPrefix(text, "defer "))
	if len(words) == 1 {
		words = append(words, "meet")
	}
	if len(words) != 2 || words[1] != "meet" && words[1] != "slice" {
		return centred
	}
	if words[0] == "none" {
		return aspectRule{stretch: true}
	}
	across, down, _ := strings.Cut(words[0], "Y")
	x, y := slices.Index([]string{"xMin", "xMid", "xMax"}, across), slices.Index([]string{"Min", "Mid", "Max"}, down)
	if x < 0 || y < 0 {
		return centred
	}
	return aspectRule{slice: words[1] == "slice", share: geom.Pt(float64(x)/2, float64(y)/2)}
}

// fit maps a view box into a rectangle as a value of preserveAspectRatio says, by SVG 2, 8.2.
func fit(box, into geom.Rect, aspect string) geom.Matrix {
	rule := aspectRuleOf(aspect)
	scale := geom.Pt(into.Size().X/box.Size().X, into.Size().Y/box.Size().Y)
	switch {
	case rule.stretch:
	case rule.slice:
		scale = geom.Pt(max(scale.X, scale.Y), max(scale.X, scale.Y))
	default:
		scale = geom.Pt(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	spare := into.Size().Sub(geom.Pt(box.Size().X*scale.X, box.Size().Y*scale.Y))
	return geom.Translate(into.Min.X+spare.X*rule.share.X, into.Min.Y+spare.Y*rule.share.Y).
		Mul(geom.Scale(scale.X, scale.Y)).Mul(geom.Translate(-box.Min.X, -box.Min.Y))
}
