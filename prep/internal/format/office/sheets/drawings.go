package sheets

import (
	"cmp"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// drawings gives what lies over a sheet's cells: text boxes, pictures, charts, controls and embedded files.
func drawings(s *compose.Source, related opc.Relationships, hasControls bool) (_ []block.Block, covers []area) {
	d := overlay{source: s, part: s.Part(related.Part("drawing"))}
	d.shapes(d.part.Root, nil)
	if hasControls {
		d.controls(related)
	}
	if related.Part("oleObject") != "" || related.Part("package") != "" {
		d.add(drawing.Embedded(s, "", nil))
	}
	for anchor := range d.part.Root.Elements {
		if anchor.Child("cxnSp") == nil && anchor.Find("compatExt") == nil { // no line, and no control
			covers = append(covers, areaUnder(anchor))
		}
	}
	return d.blocks, covers
}

type overlay struct {
	source *compose.Source
	part   compose.Part
	blocks []block.Block
}

func (d *overlay) add(words []block.Word) {
	if len(words) > 0 {
		d.blocks = append(d.blocks, block.Block{Words: words})
	}
}

func (d *overlay) shapes(parent *opc.Node, outer *block.Mark) {
	for shape := range parent.Elements {
		var properties *opc.Node
		for child := range shape.Elements {
			if strings.HasPrefix(child.Name, "nv") {
				properties = child.Child("cNvPr")
			}
		}
		mark := outer
		if properties.Flag("hidden", false) {
			mark = unseen
		}
		mark = drawing.Linked(d.source, d.part, properties, mark)
		switch {
		case properties.Find("compatExt") != nil: // it repeats a control
		case shape.Attr("textlink") != "":
			name := strings.TrimPrefix(shape.Attr("textlink"), "=")
			text, known := drawing.CellText(d.source, name)
			if !known {
				text = cmp.Or(drawing.PlainText(shape), "="+name)
			}
			d.add(d.source.Words(text, mark))
		case shape.Is("sp") && !drawing.IsWordlessLink(shape, mark):
			d.add(d.text(shape.Child("txBody"), mark))
		case shape.Is("sp"), shape.Is("pic"):
			d.add(d.source.Picture(drawing.Description(properties), mark))
		case shape.Is("graphicFrame"):
			data := shape.Child("graphic", "graphicData")
			words, blocks := drawing.Graphic(d.source, d.part, data, drawing.Description(properties), mark)
			d.add(words)
			d.blocks = append(d.blocks, blocks...)
		case shape.Is("grpSp"), strings.HasSuffix(shape.Name, "Anchor"):
			d.shapes(shape, mark)
		}
	}
}

// text is the words of a shape, with their links.
func (d *overlay) text(body *opc.Node, mark *block.Mark) []block.Word {
	line, gap := d.source.NewLine(), ""
	for p := range body.Named("p") {
		for run := range p.Elements {
			if text := run.Child("t").Content(); text != "" {
				line.Add(gap, mark)
				line.Add(text, drawing.Linked(d.source, d.part, run.Child("rPr"), mark))
				gap = ""
			} else if run.Is("br") {
				gap += "\n"
			}
		}
		gap = "\n"
	}
	return line.Take()
}
