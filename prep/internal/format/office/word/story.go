package word

import (
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// story reads one flow of text: the body, a cell, a text box, a header, a footnote or a comment.
type story struct {
	*reader
	part                        compose.Part
	isBody, isMargin, isComment bool
	noteNumber                  string // if it is a footnote or an endnote

	blocks []block.Block // the body's go to the pages instead
	line   *compose.Line
	shape  block.Block   // what the line will become
	after  []block.Block // text boxes and charts, which follow their paragraph
	fields []*field      // the open ones, the innermost last
}

// place is what content inherits from the elements around it.
type place struct {
	mark   *block.Mark
	ground ground
	style  *style  // the paragraph's
	rise   float64 // of its line, in points
}

func (r *reader) newStory(part compose.Part) *story {
	return &story{reader: r, part: part, line: r.NewLine()}
}

// inner starts the story of a cell or a text box.
func (s *story) inner() *story {
	inner := s.newStory(s.part)
	inner.isMargin, inner.isComment, inner.noteNumber = s.isMargin, s.isComment, s.noteNumber
	return inner
}

func (s *story) read(n *opc.Node, at place) []block.Block {
	s.readBlocks(n, at)
	s.finish()
	return s.blocks
}

func (s *story) finish() { s.endLine(s.line.Take()) }

func (s *story) add(b block.Block) {
	switch {
	case !s.Spend(2): // a block takes the memory of two words
	case s.isBody:
		s.pages.add(b)
	default:
		s.blocks = append(s.blocks, b)
	}
}

func (s *story) readBlocks(parent *opc.Node, at place) {
	for n := range parent.Elements {
		if !s.Spend(0) {
			return
		}
		if s.isBody {
			s.pages.endIfFull()
		}
		switch n.Name {
		case "p":
			s.paragraph(n, at)
		case "tbl":
			s.finish()
			s.add(s.table(n, at))
		case "sdt":
			s.readBlocks(n.Child("sdtContent"), s.marked(at, control(n)))
		case "sectPr":
			if s.isBody {
				s.finish()
				s.endSection(n)
			}
		case "altChunk", "subDoc":
			s.add(block.Block{Words: drawing.Embedded(s.Source, "", at.mark)})
		case "r", "oMath", "oMathPara":
			s.inline(n, at)
		case "tcPr":
		default:
			s.readBlocks(n, s.marked(at, changes[n.Name]))
		}
	}
}

// changes are the marks of the elements that track one.
var changes = map[string]*block.Mark{
	"ins": compose.Inserted, "moveTo": compose.Inserted, "cellIns": compose.Inserted,
	"del": compose.Deleted, "moveFrom": compose.Deleted, "cellDel": compose.Deleted,
}

func (s *story) marked(at place, mark *block.Mark) place {
	at.mark = s.Within(at.mark, mark)
	return at
}

// changed applies the tracked changes among some properties.
func (s *story) changed(at place, properties *opc.Node) place {
	for n := range properties.Elements {
		at = s.marked(at, changes[n.Name])
	}
	return at
}

func (s *story) paragraph(p *opc.Node, at place) {
	if p.Child("r") == nil {
		s.Spend(2) // an empty one takes as long as a block
	}
	own := p.Child("pPr")
	at.style = s.styles.paragraph(own.Child("pStyle").Val())
	at.rise = riseOf(p, at.style)
	format := at.style.paragraph.with(own)
	at.ground = s.shaded(at.ground, format.shading)
	if format.frame != nil {
		at.ground.isPaper, at.ground.colour = false, drawing.Colour{} // it floats over anything
	}
	if s.isBody && format.breakBefore.On() {
		s.pages.end()
	}
	end := s.changed(at, own.Child("rPr"))
	isDeleted := end.mark.Has(block.Deleted)
	isGone := isDeleted || s.lookOf(own.Child("rPr"), at).vanishes && !s.showsText(p, at)
	s.shape = s.shapeOf(format, at.style, !isGone)
	s.inlines(p, at)
	if drop := format.frame.Attr("dropCap"); drop == "drop" || drop == "margin" {
		return // it is the first letter of the next paragraph
	}
	words := s.line.Take()
	if isDeleted && compose.IsShown(words) { // with the change accepted, the next paragraph goes on from here
		s.line.AddWords(append(words, block.Word{Text: "¶", Mark: end.mark})...)
		return
	}
	s.endLine(words)
	if section := own.Child("sectPr"); section != nil && s.isBody {
		s.endSection(section)
	}
}

func (s *story) showsText(p *opc.Node, at place) bool {
	for run := range p.Below("r") {
		if !s.lookOf(run.Child("rPr"), at).vanishes {
			return true
		}
	}
	return false
}

// shapeOf tells a heading, an item and a plain paragraph apart, and counts one that has a number.
func (s *story) shapeOf(format paragraphFormat, style *style, counts bool) (shape block.Block) {
	if counts {
		shape = s.item(format, style)
	}
	const bodyText = 9
	if rank := format.outline.Int("val", style.rank); rank >= 0 && rank < bodyText {
		shape.Kind, shape.Level = block.Heading, rank
	}
	return shape
}

// endLine makes a block of a paragraph's words, or of those before a page break.
func (s *story) endLine(words []block.Word) {
	b := s.shape
	isBlank := compose.IsBlank(words)
	if b.Marker != "" && (b.Kind == block.Heading || isBlank) {
		words = slices.Concat(s.Words(b.Marker+" ", nil), words)
		if b.Marker, isBlank = "", false; b.Kind == block.Item {
			b.Kind = block.Paragraph
		}
	}
	if b.Words = words; !isBlank {
		s.add(b)
	}
	for _, b := range s.after {
		s.add(b)
	}
	s.shape, s.after = block.Block{}, nil
}

func (s *story) breakPage() {
	if !s.isBody {
		s.line.Add("\n", nil)
		return
	}
	if words := s.line.Take(); !compose.IsBlank(words) || len(s.after) > 0 {
		s.endLine(words)
	}
	s.pages.end()
}
