package drawing

import (
	"cmp"
	"path"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
)

// Description is the alternative text in a drawing's properties.
func Description(properties *opc.Node) string {
	return cmp.Or(properties.Attr("descr"), properties.Attr("title"))
}

// Graphic reads the graphicData of a chart, of SmartArt or of an embedded object. It gives the words that stand for
// the picture, and the blocks that it holds.
func Graphic(
	s *compose.Source, from compose.Part, data *opc.Node, description string, mark *block.Mark,
) ([]block.Word, []block.Block) {
	named := func(kind string) []block.Word {
		return s.Picture(strings.TrimSuffix(kind+", "+description, ", "), mark)
	}
	switch path.Base(data.Attr("uri")) {
	case "chart", "chartex":
		part := s.Part(from.ByID(data.Child("chart").RelationshipID()).Target)
		blocks := chart(s, part.Root, mark)
		for p := range s.Part(part.Part("chartUserShapes")).Root.Below("txBody") {
			blocks = append(blocks, block.Block{Words: s.Words(PlainText(p), mark)})
		}
		return named("chart"), blocks
	case "diagram":
		return named("diagram"), smartArt(s, s.Part(from.ByID(data.Child("relIds").Attr("dm")).Target).Root, mark)
	case "ole":
		return Embedded(s, description, mark), nil
	}
	return s.Picture(description, mark), nil
}

// Embedded is the words that stand for another file within this one.
func Embedded(s *compose.Source, description string, mark *block.Mark) []block.Word {
	s.Caveats.Add(caveat.EmbeddedUnread)
	return s.Picture(strings.TrimSuffix("embedded object, not read, "+description, ", "), mark)
}

// IsWordlessLink holds for a shape that must stand as a picture, or its address would be lost.
func IsWordlessLink(shape *opc.Node, mark *block.Mark) bool {
	return mark.Has(block.Link) && PlainText(shape) == ""
}

// Linked is a mark within any link that the properties of a shape or of a run have.
func Linked(s *compose.Source, from compose.Part, properties *opc.Node, outer *block.Mark) *block.Mark {
	return s.Within(outer, compose.Link(from.Address(properties.Child("hlinkClick").RelationshipID())))
}

// PlainText is the paragraphs below an element, a line each.
func PlainText(n *opc.Node) string {
	var text strings.Builder
	for p := range n.Below("p") {
		for run := range p.Elements {
			if run.Is("br") {
				text.WriteByte('\n')
			}
			text.WriteString(run.Child("t").Content())
		}
		text.WriteByte('\n')
	}
	return strings.TrimSpace(text.String())
}
