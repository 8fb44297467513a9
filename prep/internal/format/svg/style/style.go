// Package style computes the CSS properties of elements, by the cascade and inheritance.
package style

import (
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Style is the computed style of an element in one place. An element that is used twice has two.
type Style struct {
	css.Units
	FontWeight int
	Viewport   geom.Point // what percentages are of

	// Unread are the properties whose values may be right, but have a function that is not known here.
	// Variables that expand past a limit add "style".
	Unread []string

	cache     *Cache
	declared  []css.Declaration
	inherited *[inheritedSlots]string // shared with the parent until one differs
	variables *variables
	colour    scene.Colour
}

// Get is the value of a property, or "" for its initial value.
func (s *Style) Get(name string) string {
	if p := properties()[name]; p != nil && p.slot >= 0 {
		return s.inherited[p.slot]
	}
	for i := len(s.declared) - 1; i >= 0; i-- {
		if s.declared[i].Name == name {
			return s.declared[i].Value
		}
	}
	return ""
}

// Declared are the element's own valid declarations, the weakest first.
func (s *Style) Declared() []css.Declaration { return s.declared }

// Colour reads a colour, which may be currentColor.
func (s *Style) Colour(text string) (scene.Colour, bool) { return css.Colour(text, s.colour) }

// Opacity reads a property that is a number from 0 to 1, and at first 1.
func (s *Style) Opacity(name string) float64 {
	if value, ok := css.Fraction(s.Get(name)); ok {
		return min(max(value, 0), 1)
	}
	return 1
}

// Within is s, for content whose percentages are of another viewport.
func (s *Style) Within(viewport geom.Point) *Style {
	inner := *s
	inner.Viewport = viewport
	return &inner
}

// Child is the style of e when it inherits from s. defaults are what a browser's own sheet gives e.
func (s *Style) Child(e *dom.Element, defaults ...css.Declaration) *Style {
	child := *s
	declarations := s.cache.cascade(e, defaults)
	child.variables = s.variables.with(declarations)
	child.declared, child.Unread = make([]css.Declaration, 0, len(declarations)), nil
	for _, d := range declarations {
		if !isVariable(d.Name) {
			child.declare(d, s)
		}
	}
	child.computeFontAndColour(s)
	if e.Parent == nil {
		child.RootFontSize = child.FontSize
	}
	child.inherit(s)
	return &child
}

// wideKeyword is value in lower case if every property takes it, or else "".
func wideKeyword(value string) string {
	for _, keyword := range [...]string{"inherit", "initial", "unset", "revert", "revert-layer"} {
		if len(value) == len(keyword) && strings.EqualFold(value, keyword) {
			return keyword
		}
	}
	return ""
}

// substitute gives a value with its variables replaced, or "" if that fails.
func (s *Style) substitute(value string) string {
	sub := substitution{tooLarge: s.cache.expandedBytes > maxExpandedBytes}
	value, _ = sub.expand(value, s.variables)
	s.cache.expandedBytes += len(value)
	if sub.tooLarge {
		s.cache.expandedBytes += maxValueBytes // what finding that out may have cost
		s.Unread = append(s.Unread, "style")
	}
	return value
}

// declare takes a declaration, with its variables substituted and its shorthand expanded.
func (s *Style) declare(d css.Declaration, parent *Style) {
	ifInvalid := ""
	if indexVar(d.Value) >= 0 {
		ifInvalid = "unset" // CSS Variables 1, 3.1
		d.Value = s.substitute(d.Value)
	}
	set := func(name, value string) {
		if !s.set(name, value, parent) {
			s.set(name, ifInvalid, parent)
		}
	}
	switch d.Name {
	case "font":
		parts, ok := expandFont(d.Value)
		if !ok && mayBeNewer(d.Value) {
			s.Unread = append(s.Unread, d.Name)
		}
		for i, value := range parts {
			set(fontParts[i], value)
		}
	case "marker":
		for _, name := range [...]string{"marker-start", "marker-mid", "marker-end"} {
			set(name, d.Value)
		}
	case "word-wrap":
		set("overflow-wrap", d.Value)
	default:
		set(d.Name, d.Value)
	}
}

func (s *Style) set(name, value string, parent *Style) (valid bool) {
	p, wide := properties()[name], wideKeyword(value)
	switch {
	case value == "":
		return false
	case wide == "inherit", wide != "" && wide != "initial" && p != nil && p.slot >= 0:
		value = parent.Get(name)
	case wide != "":
		value = ""
	case p == nil && strings.EqualFold(value, "none"):
		value = "none"
	case p != nil:
		if value, valid = p.normalise(value); !valid {
			if mayBeNewer(value) {
				s.Unread = append(s.Unread, name)
			}
			return false
		}
	}
	s.declared = append(s.declared, css.Declaration{Name: name, Value: value})
	return true
}

// mayBeNewer tells a value that a browser may know from one that is a mistake.
func mayBeNewer(value string) bool {
	f, _, isFunction := css.CutFunction(value)
	known := slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "url"}, f.Name)
	return isFunction && (!known || strings.ContainsAny(f.Arguments, "(") || strings.Contains(f.Arguments, "from "))
}

func (s *Style) computeFontAndColour(parent *Style) {
	for _, d := range s.declared {
		switch d.Name {
		case "font-size":
			s.FontSize = fontSize(d.Value, parent.Units)
		case "font-weight":
			s.FontWeight = fontWeight(d.Value, parent.FontWeight)
		case "color":
			if s.colour = scene.Black; d.Value != "" {
				s.colour, _ = parent.Colour(d.Value)
			}
		}
	}
}

// inherit computes what children will inherit, so that an em or a "bolder" does not apply again in each of them.
func (s *Style) inherit(parent *Style) {
	for _, d := range s.declared {
		p := properties()[d.Name]
		if p == nil || p.slot < 0 {
			continue
		}
		value := s.computed(d)
		if s.inherited[p.slot] == value {
			continue
		}
		if s.inherited == parent.inherited {
			s.inherited = new(*parent.inherited)
		}
		s.inherited[p.slot] = value
	}
}

func (s *Style) computed(d css.Declaration) string {
	switch d.Name {
	case "font-size":
		return pixels(s.FontSize)
	case "font-weight":
		return strconv.Itoa(s.FontWeight)
	case "line-height":
		return s.absolute(d.Value, "em", "ex", "ch", "%")
	case "stroke-dasharray":
		if !strings.ContainsAny(d.Value, "ech") {
			return d.Value
		}
		lengths := css.Fields(d.Value)
		for i, length := range lengths {
			lengths[i] = s.absolute(length, "em", "ex", "ch")
		}
		return strings.Join(lengths, " ")
	}
	return s.absolute(d.Value, "em", "ex", "ch")
}

// absolute gives a length in pixels if it has one of the units, which are of the font's size.
func (s *Style) absolute(value string, units ...string) string {
	if slices.ContainsFunc(units, func(unit string) bool { return strings.HasSuffix(value, unit) }) {
		if length, ok := s.Length(value, s.FontSize); ok {
			return pixels(length)
		}
	}
	return value
}

func pixels(length float64) string { return strconv.FormatFloat(length, 'f', -1, 64) + "px" }
