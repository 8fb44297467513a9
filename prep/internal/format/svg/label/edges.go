package label

import (
	"cmp"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/style"
)

// edgeProperty is the name of a margin, padding or border property, taken apart.
type edgeProperty struct {
	family string
	sides  []int
	part   string // of a border: "width", "style", "color", or "" for all three
}

func edgePropertyOf(name string) (p edgeProperty, ok bool) {
	p.family, name, _ = strings.Cut(name, "-")
	if p.family != "margin" && p.family != "padding" && p.family != "border" {
		return p, false
	}
	p.sides = []int{top, right, bottom, left}
	sideName, rest, _ := strings.Cut(name, "-")
	if side := slices.Index([]string{"top", "right", "bottom", "left"}, sideName); side >= 0 {
		p.sides, name = []int{side}, rest
	}
	p.part = name
	return p, name == "" || p.family == "border" && (name == "width" || name == "style" || name == "color")
}

func (f *frame) setEdges(s *style.Style, p edgeProperty, values []string) {
	for _, side := range p.sides {
		value := valueOfSide(values, side)
		switch {
		case p.family == "margin":
			if l := lengthOf(s, cmp.Or(value, "0")); !l.auto || value == "auto" {
				f.margin[side] = l
			}
		case p.family == "padding":
			if l := lengthOf(s, cmp.Or(value, "0")); !l.auto {
				f.padding[side] = l
			}
		case p.part == "":
			f.border[side] = initialBorder(s)
			for _, value := range values {
				f.border[side].set(s, value)
			}
		default:
			f.border[side].set(s, value)
		}
	}
}

// valueOfSide picks from a shorthand's values. A side that is left out copies the one across from it.
func valueOfSide(values []string, side int) string {
	switch {
	case len(values) == 0:
		return ""
	case side < len(values):
		return values[side]
	case side == left && len(values) > 1:
		return values[right]
	}
	return values[top]
}

func initialBorder(s *style.Style) border { return border{width: 3, colour: textColour(s)} }

// set takes a width, a style or a colour, which their forms tell apart.
func (b *border) set(s *style.Style, value string) {
	switch value {
	case "none", "hidden", "solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset":
		b.style = value
	case "thin":
		b.width = 1
	case "medium":
		b.width = 3
	case "thick":
		b.width = 5
	default:
		if colour, ok := s.Colour(value); ok {
			b.colour = colour
		} else if l := lengthOf(s, value); !l.auto {
			b.width = l.pixels
		}
	}
}
