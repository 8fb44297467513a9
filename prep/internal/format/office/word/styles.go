package word

import (
	"cmp"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/office/opc"
)

// runFormat is the properties of a run that bear on its text. Those that are not set are nil.
type runFormat struct {
	vanish, colour, shading, highlight, effect, size, complexSize, complex, fonts, shift, rise, strike, caps *opc.Node
}

func (f runFormat) with(properties *opc.Node) runFormat {
	for n := range properties.Elements {
		switch n.Name {
		case "vanish":
			f.vanish = n
		case "strike", "dstrike":
			if n.On() || !properties.Child("strike").On() && !properties.Child("dstrike").On() {
				f.strike = n
			}
		case "caps":
			f.caps = n
		case "color":
			f.colour = n
		case "shd":
			f.shading = n
		case "highlight":
			f.highlight = n
		case "outline", "shadow", "emboss", "imprint", "glow", "textFill", "textOutline":
			if n.On() && n.Child("noFill") == nil { // it shows letters of any colour
				f.effect = n
			}
		case "sz":
			f.size = n
		case "szCs":
			f.complexSize = n
		case "rtl", "cs":
			f.complex = n
		case "rFonts":
			if n.Attr("ascii") != "" || n.Attr("asciiTheme") != "" {
				f.fonts = n
			}
		case "vertAlign":
			f.shift = n
		case "position":
			f.rise = n
		}
	}
	return f
}

// under is f where top sets nothing.
func (f runFormat) under(top runFormat) runFormat {
	return runFormat{
		cmp.Or(top.vanish, f.vanish), cmp.Or(top.colour, f.colour), cmp.Or(top.shading, f.shading),
		cmp.Or(top.highlight, f.highlight), cmp.Or(top.effect, f.effect), cmp.Or(top.size, f.size),
		cmp.Or(top.complexSize, f.complexSize), cmp.Or(top.complex, f.complex), cmp.Or(top.fonts, f.fonts),
		cmp.Or(top.shift, f.shift), cmp.Or(top.rise, f.rise), cmp.Or(top.strike, f.strike),
		cmp.Or(top.caps, f.caps),
	}
}

// paragraphFormat is the same for a paragraph.
type paragraphFormat struct {
	outline, list, level, shading, frame, breakBefore *opc.Node
}

func (f paragraphFormat) with(properties *opc.Node) paragraphFormat {
	for n := range properties.Elements {
		switch n.Name {
		case "outlineLvl":
			f.outline = n
		case "numPr":
			f.list, f.level = cmp.Or(n.Child("numId"), f.list), cmp.Or(n.Child("ilvl"), f.level)
		case "shd":
			f.shading = n
		case "framePr":
			f.frame = n
		case "pageBreakBefore":
			f.breakBefore = n
		}
	}
	return f
}

// style is one with all that it inherits.
type style struct {
	run       runFormat
	paragraph paragraphFormat
	rank      int    // as a heading, by its name; otherwise -1
	listStyle string // the id of the style that put it in a list
	colours   bool   // as a table's style, it colours some cells or their text
}

type styles struct {
	defaults runFormat
	usual    string // the id of the style of a paragraph that names none
	written  map[string]*opc.Node
	resolved map[string]*style
}

var noStyle = &style{rank: -1}

func newStyles(root *opc.Node) styles {
	s := styles{written: map[string]*opc.Node{}, resolved: map[string]*style{}}
	s.defaults = s.defaults.with(root.Child("docDefaults", "rPrDefault", "rPr"))
	for n := range root.Named("style") {
		s.written[n.Attr("styleId")] = n
		if n.Attr("type") == "paragraph" && n.Flag("default", false) {
			s.usual = n.Attr("styleId")
		}
	}
	return s
}

func (s styles) paragraph(id string) *style {
	if s.written[id] == nil {
		id = s.usual
	}
	return s.byID(id)
}

func (s styles) byID(id string) *style {
	const longestChain = 100
	return s.resolve(id, longestChain)
}

func (s styles) resolve(id string, depth int) *style {
	n := s.written[id]
	if id == "" || n == nil || depth == 0 {
		return noStyle
	}
	if known := s.resolved[id]; known != nil {
		return known
	}
	s.resolved[id] = noStyle // for a style that is based on itself
	own := *s.resolve(n.Child("basedOn").Val(), depth-1)
	own.run, own.paragraph = own.run.with(n.Child("rPr")), own.paragraph.with(n.Child("pPr"))
	own.colours = own.colours || n.Find("shd") != nil || n.Find("color") != nil
	if n.Child("pPr", "numPr") != nil {
		own.listStyle = id
	}
	// The built-in styles are stored under their English names in every language.
	name := strings.ToLower(n.Child("name").Val())
	if number, isHeading := strings.CutPrefix(name, "heading "); isHeading {
		if rank, err := strconv.Atoi(number); err == nil {
			own.rank = rank - 1
		}
	}
	switch name {
	case "title":
		own.rank = 0
	case "subtitle":
		own.rank = -1
	}
	s.resolved[id] = &own
	return &own
}
