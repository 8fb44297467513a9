package word

import (
	"cmp"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// drawing reads a picture, a shape or an object, in the current markup or in the older VML.
func (s *story) drawing(n *opc.Node, at place) {
	switch n.Name {
	case "contentPart":
		s.line.AddWords(s.Picture("ink", at.mark)...)
	case "object":
		s.line.AddWords(drawing.Embedded(s.Source, n.Child("shape").Attr("alt"), at.mark)...)
	case "pict":
		s.oldShapes(n, at)
	default:
		for frame := range n.Elements {
			if frame.Is("anchor") {
				const logoHeight = 1_400_000 // an inch and a half
				s.float(frame.Child("extent").Int("cy", 0) > logoHeight)
				s.cover(frame.Child("wrapNone") != nil && !frame.Flag("behindDoc", false))
			}
			properties, data := frame.Child("docPr"), frame.Child("graphic", "graphicData")
			s.graphic(data, drawing.Description(properties), s.described(at, properties))
		}
	}
}

// float notes a drawing that may lie behind text.
func (s *story) float(isLarge bool) {
	if s.isMargin {
		s.pages.backdrop = s.pages.backdrop || isLarge
	} else {
		s.pages.current().hasFloat = true
	}
}

// cover notes a drawing that text does not make way for, if it is in front. A header's lie behind the body.
func (s *story) cover(isInFront bool) {
	if isInFront && !s.isMargin {
		s.pages.current().hasCover = true
	}
}

// described applies a drawing's own link, and its switch that hides it.
func (s *story) described(at place, properties *opc.Node) place {
	if properties.Flag("hidden", false) {
		at = s.marked(at, compose.Hidden)
	}
	at.mark = drawing.Linked(s.Source, s.part, properties, at.mark)
	return at
}

func (s *story) graphic(data *opc.Node, description string, at place) {
	switch {
	case cmp.Or(data.Child("wsp"), data.Child("wgp"), data.Child("wpc"), data.Child("lockedCanvas")) != nil:
		if description != "" || data.Find("txbxContent") == nil && data.Child("wsp") == nil {
			s.line.AddWords(s.Picture(description, at.mark)...)
		}
		s.shapes(data, at)
	default:
		words, blocks := drawing.Graphic(s.Source, s.part, data, description, at.mark)
		s.line.AddWords(words...)
		s.after = append(s.after, blocks...)
	}
}

func (s *story) shapes(parent *opc.Node, at place) {
	for n := range parent.Elements {
		properties := cmp.Or(n.Child("cNvPr"), n.Child("nvPicPr", "cNvPr"))
		switch at := s.described(at, properties); n.Name {
		case "wsp":
			fill := drawing.Fill(n.Child("spPr"))
			if fill.Is("blipFill") || drawing.IsWordlessLink(n, at.mark) {
				s.line.AddWords(s.Picture(drawing.Description(properties), at.mark)...)
			}
			s.textBox(n.Find("txbxContent"), s.theme.Filled(fill), at)
		case "pic":
			s.line.AddWords(s.Picture(drawing.Description(properties), at.mark)...)
		case "graphicFrame":
			s.graphic(n.Child("graphic", "graphicData"), drawing.Description(properties), at)
		case "txBody":
			s.after = append(s.after, block.Block{Words: s.Words(drawing.PlainText(n), at.mark)})
		default:
			s.shapes(n, at)
		}
	}
}

func (s *story) textBox(content *opc.Node, fill drawing.Colour, at place) {
	at.ground = ground{colour: fill}
	s.after = append(s.after, s.inner().read(content, at)...)
}

func (s *story) oldShapes(parent *opc.Node, at place) {
	for n := range parent.Elements {
		at, style := at, strings.ReplaceAll(n.Attr("style"), " ", "")
		if strings.Contains(style, "position:absolute") {
			s.float(n.Child("textpath") == nil) // a watermark is too thin to be a ground
			wrap := n.Child("wrap").Attr("type")
			s.cover(!strings.Contains(style, "z-index:-") && (wrap == "" || wrap == "none"))
		}
		if strings.Contains(style, "visibility:hidden") {
			at = s.marked(at, compose.Hidden)
		}
		switch n.Name {
		case "shapetype":
		case "txbxContent":
			s.textBox(n, drawing.Colour{}, at)
		case "textpath":
			s.after = append(s.after, block.Block{Words: s.Words(n.Attr("string"), at.mark)})
		case "imagedata":
			if n.RelationshipID() != "" || n.Attr("src") != "" {
				s.line.AddWords(s.Picture(cmp.Or(parent.Attr("alt"), n.Attr("title")), at.mark)...)
			}
		case "control", "OLEObject":
			s.line.AddWords(drawing.Embedded(s.Source, "", at.mark)...)
		default:
			s.oldShapes(n, at)
		}
	}
}
