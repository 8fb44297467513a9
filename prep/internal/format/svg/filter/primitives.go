package filter

import (
	"math"
	"slices"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/filter/effect"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// primitive adds the steps of an element, and reports whether there are any.
func (b *builder) primitive(e *dom.Element) bool {
	switch e.Name {
	case "feGaussianBlur":
		if mode := e.Attr("edgeMode"); mode == "duplicate" || mode == "wrap" {
			b.miss("edgeMode")
		}
		b.add(e, b.blur(e, 0), b.input(e, "in"))
	case "feDropShadow":
		in := b.input(e, "in")
		shadow := effect.Shadow{Blur: b.blur(e, 2), Offset: b.offset(e, 2), Colour: b.floodColour(e)}
		b.graph.AddShadow(shadow, in, b.subregion(e, []effect.Result{in}), b.isLinear(e))
	case "feOffset":
		b.add(e, b.offset(e, 0), b.input(e, "in"))
	case "feFlood":
		b.add(e, effect.Flood(b.floodColour(e)))
	case "feMerge":
		b.merge(e)
	case "feComposite":
		b.add(e, composite(e), b.input(e, "in"), b.input(e, "in2"))
	case "feBlend":
		b.add(e, effect.Blend(e.Attr("mode")), b.input(e, "in"), b.input(e, "in2"))
	case "feColorMatrix":
		b.add(e, colourMatrix(e), b.input(e, "in"))
	case "feComponentTransfer":
		b.add(e, b.transfer(e), b.input(e, "in"))
	case "feMorphology":
		morphology := effect.Morphology{Radius: b.radii(e, "radius", 0), Dilate: e.Attr("operator") == "dilate"}
		b.add(e, morphology, b.input(e, "in"))
	case "feTurbulence", "feDiffuseLighting", "feSpecularLighting", "feImage", "feTile", "feConvolveMatrix",
		"feDisplacementMap":
		b.miss(e.Name)
		return false
	default:
		return false
	}
	return true
}

func (b *builder) blur(e *dom.Element, initial float64) effect.Blur {
	deviation, size := b.radii(e, "stdDeviation", initial), b.graph.Bounds(effect.Source).Size()
	// A true blur of this width leaves next to nothing. Browsers show more, each by its own cap on the deviation.
	if deviation.X > 2*size.X && deviation.Y > 2*size.Y {
		b.miss("stdDeviation")
	}
	return effect.Blur(deviation)
}

func (b *builder) offset(e *dom.Element, initial float64) effect.Offset {
	return effect.Offset(b.inUserUnits(geom.Pt(number(e.Attr("dx"), initial), number(e.Attr("dy"), initial))))
}

func (b *builder) floodColour(e *dom.Element) scene.Colour {
	s := b.styles.Of(e)
	colour, ok := s.Colour(s.Get("flood-color"))
	if !ok {
		colour = scene.Black
	}
	if slices.Contains(s.Unread, "flood-color") {
		b.miss("flood-color")
	}
	colour.A = uint8(math.Round(float64(colour.A) * s.Opacity("flood-opacity")))
	return colour
}

// merge puts each input over those before it.
func (b *builder) merge(e *dom.Element) {
	var inputs []effect.Result
	for _, node := range b.children(e) {
		if node.Name == "feMergeNode" {
			inputs = append(inputs, b.input(node, "in"))
		}
	}
	switch len(inputs) {
	case 0:
		b.add(e, effect.Flood{})
	case 1:
		b.add(e, effect.Offset{}, inputs[0])
	default:
		step := effect.Step{Operation: effect.Over, Bounds: b.subregion(e, inputs), Linear: b.isLinear(e)}
		below := inputs[0]
		for _, in := range inputs[1:] {
			step.Inputs = []effect.Result{in, below}
			below = b.graph.Add(step)
		}
	}
}

func composite(e *dom.Element) effect.Operation {
	switch e.Attr("operator") {
	case "in":
		return effect.In
	case "out":
		return effect.Out
	case "atop":
		return effect.Atop
	case "xor":
		return effect.Xor
	case "lighter":
		return effect.Lighter
	case "arithmetic":
		k := func(name string) float64 { return number(e.Attr(name), 0) }
		return effect.Arithmetic{k("k1"), k("k2"), k("k3"), k("k4")}
	default:
		return effect.Over
	}
}

func colourMatrix(e *dom.Element) effect.Matrix {
	text := e.Attr("values")
	switch e.Attr("type") {
	case "saturate":
		return effect.Saturate(number(text, 1))
	case "hueRotate":
		return effect.HueRotate(number(text, 0) / 180 * math.Pi)
	case "luminanceToAlpha":
		return effect.LuminanceToAlpha()
	}
	if v := numbers(text); len(v) == 20 {
		return effect.Matrix{[5]float64(v), [5]float64(v[5:]), [5]float64(v[10:]), [5]float64(v[15:])}
	}
	return effect.Unchanged()
}

func (b *builder) transfer(e *dom.Element) (curves effect.Transfer) {
	for _, function := range b.children(e) {
		if channel := slices.Index([]string{"feFuncR", "feFuncG", "feFuncB", "feFuncA"}, function.Name); channel >= 0 {
			curves[channel] = curve(function)
		}
	}
	return curves
}

func curve(e *dom.Element) *effect.Curve {
	table := numbers(e.Attr("tableValues"))
	last := len(table) - 1
	switch kind := e.Attr("type"); {
	case kind == "table" && last >= 0:
		return effect.NewCurve(func(v float64) float64 {
			whole, part := math.Modf(v * float64(last))
			return table[int(whole)]*(1-part) + table[min(int(whole)+1, last)]*part
		})
	case kind == "discrete" && last >= 0:
		return effect.NewCurve(func(v float64) float64 { return table[min(int(v*float64(len(table))), last)] })
	case kind == "linear":
		return line(number(e.Attr("slope"), 1), number(e.Attr("intercept"), 0))
	case kind == "gamma":
		amplitude, exponent := number(e.Attr("amplitude"), 1), number(e.Attr("exponent"), 1)
		offset := number(e.Attr("offset"), 0)
		return effect.NewCurve(func(v float64) float64 { return amplitude*math.Pow(v, exponent) + offset })
	default:
		return nil
	}
}

func line(slope, intercept float64) *effect.Curve {
	return effect.NewCurve(func(v float64) float64 { return slope*v + intercept })
}
