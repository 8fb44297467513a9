package slides

import (
	"cmp"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// shape is anything on a slide.
type shape struct {
	node       *opc.Node
	lineage    []*opc.Node
	part       compose.Part
	box        image.Rectangle // on the slide
	isPlaced   bool            // the box is known and holds all of it
	isHidden   bool
	isTemplate bool
	depth      int      // its place in [slide.drawn]
	members    []*shape // of a group
}

// frame is what a shape takes from the groups around it.
type frame struct {
	x, y, scaleX, scaleY float64
	isTurned             bool
	isHidden, isTemplate bool
}

func (s *slide) shapes(part compose.Part, isTemplate bool) []*shape {
	return s.members(part, part.Root.Child("cSld", "spTree"), frame{scaleX: 1, scaleY: 1, isTemplate: isTemplate})
}

func (s *slide) members(part compose.Part, group *opc.Node, f frame) (shapes []*shape) {
	for n := range group.Elements {
		if !slices.Contains([]string{"sp", "pic", "grpSp", "graphicFrame", "cxnSp", "contentPart"}, n.Name) ||
			!s.Spend(4) || f.isTemplate && placeholder(n) != nil {
			continue
		}
		one := &shape{node: n, lineage: s.lineage(n), part: part, isTemplate: f.isTemplate, depth: len(s.drawn)}
		one.isHidden = f.isHidden || identity(n).Child("cNvPr").Flag("hidden", false)
		place := cmp.Or(n.Child("xfrm"), n.Child("grpSpPr", "xfrm"), inherited(one.lineage, "spPr", "xfrm"))
		one.box = f.box(place.Child("off"), place.Child("ext"))
		isTurned := f.isTurned || place.Int("rot", 0) != 0
		one.isPlaced = place.Child("off") != nil && !isTurned
		if n.Is("grpSp") {
			inner := f.within(one.box, place)
			inner.isHidden = one.isHidden
			inner.isTurned = isTurned || place.Flag("flipH", false) || place.Flag("flipV", false)
			one.members = s.members(part, n, inner)
		} else {
			s.drawn = append(s.drawn, one)
		}
		shapes = append(shapes, one)
	}
	return shapes
}

func (f frame) box(offset, extent *opc.Node) image.Rectangle {
	whole := func(v float64) int { return int(min(max(v, math.MinInt32), math.MaxInt32)) }
	x, y := f.x+f.scaleX*float64(offset.Int("x", 0)), f.y+f.scaleY*float64(offset.Int("y", 0))
	width, height := f.scaleX*float64(extent.Int("cx", 0)), f.scaleY*float64(extent.Int("cy", 0))
	return image.Rect(whole(x), whole(y), whole(x+width), whole(y+height))
}

// within is the frame of a group's members, which have coordinates of their own.
func (f frame) within(box image.Rectangle, place *opc.Node) frame {
	offset, extent := place.Child("chOff"), place.Child("chExt")
	if width, height := extent.Int("cx", 0), extent.Int("cy", 0); width > 0 && height > 0 {
		f.scaleX, f.scaleY = float64(box.Dx())/float64(width), float64(box.Dy())/float64(height)
		f.x = float64(box.Min.X) - f.scaleX*float64(offset.Int("x", 0))
		f.y = float64(box.Min.Y) - f.scaleY*float64(offset.Int("y", 0))
	}
	return f
}

// blocks gives what shapes say: the title, and then the rest by their places.
func (s *slide) blocks(shapes []*shape) []block.Block {
	var titles []block.Block
	var pieces []piece
	for _, one := range shapes {
		blocks := s.content(one)
		if role(placeholder(one.node)) == "title" {
			titles = append(titles, blocks...)
		} else if len(blocks) > 0 {
			pieces = append(pieces, piece{one.box, blocks})
		}
	}
	return append(titles, inReadingOrder(pieces)...)
}

func (s *slide) content(one *shape) (blocks []block.Block) {
	n, properties := one.node, identity(one.node).Child("cNvPr")
	if n.Is("grpSp") {
		if description := drawing.Description(properties); description != "" && !one.isHidden && !one.isTemplate {
			blocks = []block.Block{{Words: s.Picture(description, nil)}}
		}
		return append(blocks, s.blocks(one.members)...)
	}
	var mark *block.Mark
	if one.isHidden || s.isOutOfSight(one) {
		mark = s.Within(nil, compose.Hidden)
	}
	mark = drawing.Linked(s.Source, one.part, properties, mark)
	description, data := drawing.Description(properties), n.Child("graphic", "graphicData")
	switch {
	case data.Child("tbl") != nil:
		s.isUnchecked = s.isUnchecked || !mark.Has(block.Hidden) && s.mayBeCovered(one)
		return []block.Block{s.table(one, data.Child("tbl"), mark)}
	case one.isTemplate && !n.Is("sp"): // a logo is not worth a mark on every slide
	case data != nil:
		words, held := drawing.Graphic(s.Source, one.part, data, description, mark)
		s.isUnchecked = s.isUnchecked || len(held) > 0 && !mark.Has(block.Hidden) && s.mayBeCovered(one)
		return append([]block.Block{{Words: words}}, held...)
	case n.Is("pic"), n.Is("contentPart"), !one.isTemplate && (description != "" || n.Child("spPr", "blipFill") != nil),
		drawing.IsWordlessLink(n, mark):
		blocks = []block.Block{{Words: s.Picture(description, mark)}}
	}
	text := s.textOf(one, mark).read(n.Child("txBody"))
	isShown := slices.ContainsFunc(text, func(b block.Block) bool { return compose.IsShown(b.Words) })
	s.isUnchecked = s.isUnchecked || isShown && s.mayBeCovered(one)
	switch role(placeholder(n)) {
	case "title":
		if len(text) > 0 {
			return append([]block.Block{{Kind: block.Heading, Words: s.Flatten(text, mark)}}, blocks...)
		}
	case "dt", "ftr", "sldNum", "hdr":
		text = s.note(text, mark)
	}
	return append(blocks, text...)
}

func (s *slide) table(one *shape, table *opc.Node, mark *block.Mark) block.Block {
	var rows []block.Row
	for tr := range table.Named("tr") {
		var row block.Row
		column := -1
		for cell := range tr.Named("tc") {
			if column++; cell.Flag("hMerge", false) || cell.Flag("vMerge", false) {
				continue
			}
			// A table's style may colour its text and its cells, so only what a cell says itself is known.
			fill := s.theme.Filled(drawing.Fill(cell.Child("tcPr")))
			t := text{slide: s, part: one.part, mark: mark, ground: func() drawing.Colour { return fill }}
			t.nearby, t.likelyInk = func() []drawing.Colour { return nil }, s.theme.Named("tx1")
			if len(rows) == 0 && table.Child("tblPr").Flag("firstRow", false) {
				t.likelyInk = s.theme.Named("bg1")
			}
			words := s.Flatten(t.read(cell.Child("txBody")), mark)
			row.Cells = append(row.Cells, block.Cell{Column: column, Words: words})
		}
		rows = append(rows, row)
	}
	return s.Table(rows)
}
