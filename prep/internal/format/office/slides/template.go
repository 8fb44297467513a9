package slides

import (
	"cmp"

	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// template is a layout, a master or a theme.
type template struct {
	compose.Part
	byIndex, byRole map[string]*opc.Node // its placeholders
}

func (d *deck) template(name string) *template {
	if d.templates[name] == nil {
		t := &template{d.Part(name), map[string]*opc.Node{}, map[string]*opc.Node{}}
		for n := range t.Root.Child("cSld", "spTree").Elements {
			if holder := placeholder(n); holder != nil {
				t.byIndex[holder.Attr("idx")] = n
				t.byRole[role(holder)] = cmp.Or(t.byRole[role(holder)], n)
			}
		}
		d.templates[name] = t
	}
	return d.templates[name]
}

// identity is the first child of every kind of shape, which holds its name and its role.
func identity(shape *opc.Node) *opc.Node {
	for first := range shape.Elements {
		return first
	}
	return nil
}

func placeholder(shape *opc.Node) *opc.Node { return identity(shape).Child("nvPr", "ph") }

// role is the kind of a master's placeholder that a placeholder takes after, or "" for none.
func role(holder *opc.Node) string {
	switch kind := holder.Attr("type"); {
	case holder == nil:
		return ""
	case kind == "title", kind == "ctrTitle":
		return "title"
	case kind == "dt", kind == "ftr", kind == "sldNum", kind == "hdr", kind == "sldImg":
		return kind
	}
	return "body"
}

// lineage is a shape and the placeholders that it inherits from, the nearest first. Some may be nil.
func (s *slide) lineage(n *opc.Node) []*opc.Node {
	holder := placeholder(n)
	if holder == nil {
		return []*opc.Node{n}
	}
	inLayout := s.layout.byIndex[holder.Attr("idx")]
	if role(placeholder(inLayout)) != role(holder) {
		inLayout = s.layout.byRole[role(holder)]
	}
	return []*opc.Node{n, inLayout, s.master.byRole[role(holder)]}
}

// inherited is the first element at the path, below any of some nodes.
func inherited(nodes []*opc.Node, path ...string) *opc.Node {
	for _, n := range nodes {
		if found := n.Child(path...); found != nil {
			return found
		}
	}
	return nil
}

func (s *slide) readColours() {
	roots := []*opc.Node{s.part.Root, s.layout.Root, s.master.Root}
	s.theme.Mapping = cmp.Or(inherited(roots, "clrMapOvr", "overrideClrMapping"), s.master.Root.Child("clrMap"))
	if s.part.Part("themeOverride") == "" && s.layout.Part.Part("themeOverride") == "" {
		s.theme.Root = s.template(s.master.Part.Part("theme")).Root
	}
	background := inherited(roots, "cSld", "bg")
	s.hasBackdrop = background.Child("bgPr", "blipFill") != nil
	switch reference := background.Child("bgRef"); {
	case background == nil:
		s.background = drawing.White
	case reference == nil:
		s.background = s.theme.Filled(drawing.Fill(background.Child("bgPr")))
	case reference.Attr("idx") == "1001": // the theme's first, which is mostly the plain colour that it is given
		fill := drawing.Fill(s.theme.Root.Child("themeElements", "fmtScheme", "bgFillStyleLst"))
		if c := fill.Child("schemeClr"); fill.Is("solidFill") && c.Val() == "phClr" && len(c.Children) == 0 {
			s.background = s.theme.Colour(reference)
		}
	}
}
