package css

import (
	"math"
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// TransformAttribute reads the attribute's syntax, whose numbers have no units.
func TransformAttribute(text string) (m geom.Matrix, ok bool) {
	if strings.HasSuffix(strings.TrimSpace(text), ",") {
		return geom.Identity(), false
	}
	return transformList(text, func(f Function) ([]float64, bool) {
		if name := attributeSpelling(f.Name); name == "" || !strings.Contains(text, name) {
			return nil, false
		}
		values, ok := Numbers(f.Arguments)
		if len(values) > 0 && takesAngles(f.Name) {
			values[0] *= math.Pi / 180
		}
		return values, ok && !strings.HasSuffix(f.Arguments, ",")
	})
}

// attributeSpelling is how the attribute must spell a function, or "" for one that only the property has.
func attributeSpelling(name string) string {
	switch name {
	case "matrix", "translate", "scale", "rotate":
		return name
	case "skewx":
		return "skewX"
	case "skewy":
		return "skewY"
	}
	return ""
}

// TransformProperty reads CSS's syntax. Percentages are of box.
func (u Units) TransformProperty(text string, box geom.Point) (m geom.Matrix, ok bool) {
	if strings.EqualFold(text, "none") {
		return geom.Identity(), true
	}
	return transformList(text, func(f Function) (values []float64, ok bool) {
		for i, argument := range Commas(f.Arguments) {
			value, plain := Number(argument)
			needsUnit := plain && value != 0
			switch {
			case takesAngles(f.Name):
				value, ok = Angle(argument)
			case f.Name == "translatey" || f.Name == "translate" && i == 1:
				value, ok = u.Length(argument, box.Y)
			case strings.HasPrefix(f.Name, "translate"):
				value, ok = u.Length(argument, box.X)
			default:
				value, ok = Fraction(argument)
				needsUnit = false
			}
			if !ok || needsUnit {
				return nil, false
			}
			values = append(values, value)
		}
		return values, f.Name != "rotate" || len(values) == 1
	})
}

func takesAngles(name string) bool { return name == "rotate" || strings.HasPrefix(name, "skew") }

func transformList(text string, arguments func(Function) ([]float64, bool)) (m geom.Matrix, ok bool) {
	m = geom.Identity()
	list, ok := Functions(text)
	for _, f := range list {
		values, read := arguments(f)
		step, known := transformStep(f.Name, values)
		m = m.Mul(step)
		overflows := !inRange(max(m.A, m.B, m.C, m.D, m.E, m.F)) || !inRange(min(m.A, m.B, m.C, m.D, m.E, m.F))
		if !read || !known || overflows {
			return geom.Identity(), false
		}
	}
	return m, ok
}

func transformStep(name string, v []float64) (m geom.Matrix, ok bool) {
	type signature struct {
		name      string
		arguments int
	}
	switch (signature{name, len(v)}) {
	case signature{"matrix", 6}:
		m = geom.Matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}
	case signature{"translate", 1}, signature{"translatex", 1}:
		m = geom.Translate(v[0], 0)
	case signature{"translatey", 1}:
		m = geom.Translate(0, v[0])
	case signature{"translate", 2}:
		m = geom.Translate(v[0], v[1])
	case signature{"scale", 1}, signature{"scale", 2}:
		m = geom.Scale(v[0], v[len(v)-1])
	case signature{"scalex", 1}:
		m = geom.Scale(v[0], 1)
	case signature{"scaley", 1}:
		m = geom.Scale(1, v[0])
	case signature{"rotate", 1}:
		m = geom.Rotate(v[0])
	case signature{"rotate", 3}:
		m = geom.Translate(v[1], v[2]).Mul(geom.Rotate(v[0])).Mul(geom.Translate(-v[1], -v[2]))
	case signature{"skewx", 1}, signature{"skew", 1}:
		m = geom.Matrix{A: 1, C: math.Tan(v[0]), D: 1}
	case signature{"skewy", 1}:
		m = geom.Matrix{A: 1, B: math.Tan(v[0]), D: 1}
	case signature{"skew", 2}:
		m = geom.Matrix{A: 1, B: math.Tan(v[1]), C: math.Tan(v[0]), D: 1}
	default:
		return m, false
	}
	return m, true
}
