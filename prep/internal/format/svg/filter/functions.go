package filter

import (
	"cmp"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/filter/effect"
	"viewimage/prep/internal/format/svg/geom"
)

// function reads one of CSS's filter functions. They work in sRGB, and have no region.
func (r *reader) function(name, arguments string) (graph *effect.Graph, ok bool) {
	graph = effect.NewGraph(effect.Everywhere())
	if name == "drop-shadow" {
		shadow, ok := r.dropShadow(arguments)
		graph.AddShadow(shadow, effect.Source, effect.Everywhere(), false)
		return graph, ok
	}
	operation, ok := r.operation(name, strings.TrimSpace(arguments))
	graph.Add(effect.Step{Operation: operation, Inputs: []effect.Result{effect.Source}, Bounds: effect.Everywhere()})
	return graph, ok
}

func (r *reader) operation(name, argument string) (operation effect.Operation, ok bool) {
	switch name {
	case "blur":
		deviation, ok := r.length(cmp.Or(argument, "0"))
		return effect.Blur(geom.Pt(deviation, deviation)), ok && deviation >= 0
	case "hue-rotate":
		if value, plain := css.Number(cmp.Or(argument, "0")); plain { // only zero needs no unit
			return effect.Unchanged(), value == 0
		}
		radians, ok := css.Angle(argument)
		return effect.HueRotate(radians), ok
	}
	amount, ok := css.Fraction(cmp.Or(argument, "1"))
	if !ok || amount < 0 {
		return nil, false
	}
	share := min(amount, 1)
	onColours := func(c *effect.Curve) effect.Transfer { return effect.Transfer{c, c, c, nil} }
	switch name {
	case "grayscale":
		return effect.Saturate(1 - share), true
	case "sepia":
		return effect.Sepia(share), true
	case "saturate":
		return effect.Saturate(amount), true
	case "invert":
		return onColours(line(1-2*share, share)), true
	case "opacity":
		return effect.Transfer{3: line(share, 0)}, true
	case "brightness":
		return onColours(line(amount, 0)), true
	case "contrast":
		return onColours(line(amount, (1-amount)/2)), true
	default:
		return nil, false
	}
}

// dropShadow reads two or three lengths, with a colour before them, after them or not at all.
func (r *reader) dropShadow(arguments string) (shadow effect.Shadow, ok bool) {
	fields := css.Fields(arguments)
	if len(fields) < 2 || len(css.Commas(arguments)) > 1 {
		return shadow, false
	}
	last := len(fields) - 1
	if shadow.Colour, ok = r.style.Colour(fields[0]); ok {
		fields = fields[1:]
	} else if shadow.Colour, ok = r.style.Colour(fields[last]); ok {
		fields = fields[:last]
	} else {
		shadow.Colour, _ = r.style.Colour("currentcolor")
	}
	var lengths [3]float64
	if len(fields) < 2 || len(fields) > len(lengths) {
		return shadow, false
	}
	for i, field := range fields {
		if lengths[i], ok = r.length(field); !ok {
			return shadow, false
		}
	}
	shadow.Offset = effect.Offset(geom.Pt(lengths[0], lengths[1]))
	shadow.Blur = effect.Blur(geom.Pt(lengths[2], lengths[2]))
	return shadow, lengths[2] >= 0
}

// length reads one that is not a percentage.
func (r *reader) length(text string) (float64, bool) {
	v, ok := r.style.Length(text, 0)
	return v, ok && !strings.Contains(text, "%")
}
