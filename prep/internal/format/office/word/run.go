package word

import (
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/symbol"
)

func (s *story) inlines(parent *opc.Node, at place) {
	for n := range parent.Elements {
		s.inline(n, at)
	}
}

// inline reads one child of a paragraph.
func (s *story) inline(n *opc.Node, at place) {
	switch n.Name {
	case "pPr", "rPr":
	case "r":
		s.run(n, at)
	case "hyperlink":
		s.inlines(n, s.marked(at, link(s.part.Address(n.RelationshipID()), n.Attr("anchor"))))
	case "fldSimple":
		s.beginField(nil)
		s.addCode(n.Attr("instr"))
		s.separateField(at)
		s.inlines(n, at)
		s.endField(at)
	case "sdt":
		s.inlineControl(n, at)
	case "oMath", "oMathPara":
		s.equation(at).Write(n)
	case "subDoc":
		s.line.AddWords(drawing.Embedded(s.Source, "", at.mark)...)
	default:
		s.inlines(n, s.marked(at, changes[n.Name]))
	}
}

// link leaves a place in the same file unmarked.
func link(address, anchor string) *block.Mark {
	if address != "" && anchor != "" {
		address += "#" + anchor
	}
	return compose.Link(address)
}

func (s *story) equation(at place) compose.Equation {
	return compose.Equation{
		Put: func(text string) { s.put(text, at) },
		Other: func(n *opc.Node) {
			if n.Is("r") {
				s.run(n, at)
				return
			}
			for child := range n.Elements {
				s.equation(s.marked(at, changes[n.Name])).Write(child)
			}
		},
	}
}

func (s *story) run(run *opc.Node, at place) {
	var own *opc.Node
	for properties := range run.Named("rPr") { // in a formula, Word's come second
		own = properties
	}
	look := s.lookOf(own, at)
	if at = s.changed(at, own); look.vanishes {
		at = s.marked(at, compose.Hidden)
	}
	if look.isStruck && !at.mark.Has(block.Deleted) { // a person reads that as deleted, tracked or not
		at = s.marked(at, compose.Deleted)
	}
	for n := range run.Elements {
		switch n.Name {
		case "t", "delText":
			s.putText(symbol.InFont(textOf(n), look.font), look, at)
		case "sym":
			code, _ := strconv.ParseUint(n.Attr("char"), 16, 16)
			s.putText(symbol.InFont(string(rune(code)), n.Attr("font")), look, at)
		case "noBreakHyphen":
			s.putText("-", look, at)
		case "tab", "ptab":
			s.put("\t", at)
		case "br", "cr":
			if n.Attr("type") == "page" && !at.mark.Has(block.Deleted) {
				s.breakPage()
			} else {
				s.put("\n", at)
			}
		case "ruby":
			s.inlines(n.Child("rubyBase"), at)
			reading := s.inner()
			reading.inlines(n.Child("rt"), at)
			s.after = append(s.after, block.Block{Kind: block.Note, Words: reading.line.Take()})
		case "ins", "del": // within a run of a formula
			s.run(n, s.marked(at, changes[n.Name]))
		default:
			s.runObject(n, at)
		}
	}
}

// runObject reads what a run holds besides text.
func (s *story) runObject(n *opc.Node, at place) {
	switch n.Name {
	case "instrText", "delInstrText":
		if n.Is("instrText") || s.innermost().isDeleted {
			s.addCode(n.Content())
		}
	case "fldChar":
		s.fieldCharacter(n, at)
	case "drawing", "pict", "object", "contentPart":
		if mark, shown := s.inFields(at.mark); shown {
			at.mark = mark
			s.drawing(n, at)
		}
	case "footnoteReference":
		s.note(s.footnotes, n, at)
	case "endnoteReference":
		s.note(s.endnotes, n, at)
	case "footnoteRef", "endnoteRef":
		s.put(s.noteNumber, at)
	case "commentReference":
		if !s.isComment {
			s.line.AddWords(s.comment(n.Attr("id"))...)
		}
	}
}

// textOf has no line breaks, since Word shows those in the XML as spaces.
func textOf(t *opc.Node) string { return strings.ReplaceAll(t.Content(), "\n", " ") }

func (s *story) put(text string, at place) { s.putText(text, look{}, at) }

func (s *story) putText(text string, look look, at place) {
	mark, shown := s.inFields(at.mark)
	if !shown || text == "" {
		return
	}
	if look.unseen != nil && !mark.Has(block.Hidden) && strings.TrimSpace(text) != "" {
		if mark = s.Within(mark, look.unseen); look.unseen == likePaper {
			s.pages.faint[mark] = true
		}
	}
	if look.capitals {
		text = strings.ToUpper(text)
	}
	s.line.AddShifted(text, look.shift, mark)
	for _, f := range s.fields {
		f.hasResult = f.hasResult || f.inResult
	}
}
