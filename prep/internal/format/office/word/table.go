package word

import (
	"cmp"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

const widestSpan = 1000

func (s *story) table(table *opc.Node, at place) block.Block {
	properties := table.Child("tblPr")
	if s.styles.byID(properties.Child("tblStyle").Val()).colours || properties.Child("tblpPr") != nil {
		at.ground = ground{}
	}
	at.ground = s.shaded(at.ground, properties.Child("shd"))
	var rows []block.Row
	s.each(table, "tr", at, func(row *opc.Node, at place) { rows = append(rows, s.row(row, at)) })
	return s.Table(rows)
}

func (s *story) row(n *opc.Node, at place) (row block.Row) {
	at = s.changed(at, n.Child("trPr"))
	at.ground = s.shaded(at.ground, n.Child("tblPrEx", "shd"))
	column := min(max(n.Child("trPr", "gridBefore").Int("val", 0), 0), widestSpan)
	s.each(n, "tc", at, func(cell *opc.Node, at place) {
		properties := cell.Child("tcPr")
		at = s.changed(at, properties)
		at.ground = s.shaded(at.ground, properties.Child("shd"))
		words := s.Flatten(s.inner().read(cell, at), at.mark)
		merge := cmp.Or(properties.Child("vMerge"), properties.Child("hMerge"))
		if len(words) > 0 || merge == nil || merge.Val() == "restart" {
			row.Cells = append(row.Cells, block.Cell{Column: column, Words: words})
		}
		column += min(max(properties.Child("gridSpan").Int("val", 1), 1), widestSpan)
	})
	return row
}

// each visits the rows of a table or the cells of a row, which content controls may wrap.
func (s *story) each(parent *opc.Node, name string, at place, visit func(*opc.Node, place)) {
	for n := range parent.Elements {
		switch {
		case s.Err != nil:
			return
		case n.Name == name:
			visit(n, at)
		case n.Is("sdt"):
			s.each(n.Child("sdtContent"), name, s.marked(at, control(n)), visit)
		case n.Is("customXml"), changes[n.Name] != nil:
			s.each(n, name, s.marked(at, changes[n.Name]), visit)
		}
	}
}
