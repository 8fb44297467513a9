package drawing

import (
	"cmp"
	"maps"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
)

// column is the values of a series, or the names of its categories, by their index.
type column struct {
	name   string
	values map[int]string

	unwritten bool // its values have no labels, and must not be taken for the figures on an axis
}

// chart gives a chart's titles, and a table of its values.
func chart(s *compose.Source, root *opc.Node, mark *block.Mark) (blocks []block.Block) {
	say := func(text string) {
		if text != "" {
			blocks = append(blocks, block.Block{Words: s.Words(text, mark)})
		}
	}
	from := originOf(s, root)
	say(from.label(root.Child("chart", "title", "tx")))
	plot := root.Child("chart", "plotArea")
	for text := range plot.Below("tx") {
		if !slices.Contains([]string{"ser", "series", "dLbl"}, text.Parent.Name) { // such as an axis's title
			say(from.label(text))
		}
	}
	var columns []column
	var categories map[int]string
	for series := range plot.Below("ser") {
		values, isHidden := from.points(cmp.Or(series.Child("val"), series.Child("yVal")))
		if isHidden {
			continue
		}
		// A series with categories of its own, as in a scatter chart, has them before it.
		own := from.texts(cmp.Or(series.Child("cat"), series.Child("xVal")), values)
		if len(own) > 0 && !maps.Equal(own, categories) {
			columns, categories = append(columns, column{values: own}), own
		}
		unwritten := plot.Child("dTable") == nil && !hasLabels(series)
		columns = append(columns, column{from.label(series.Child("tx")), from.labelled(series, values), unwritten})
		if sizes := series.Child("bubbleSize"); sizes != nil {
			columns = append(columns, column{"size", from.texts(sizes, values), unwritten})
		}
	}
	columns = append(columns, newerColumns(from, root)...)
	if !slices.ContainsFunc(columns, func(c column) bool { return c.name != "" || len(c.values) > 0 }) {
		return blocks // some writers save no values
	}
	return append(blocks, table(s, columns, mark))
}

// newerColumns are those of the kinds that came with Office 2016, such as a waterfall.
func newerColumns(from origin, root *opc.Node) (columns []column) {
	names := map[string]string{}
	for series := range root.Below("series") {
		names[series.Child("dataId").Val()] = from.label(series.Child("tx"))
	}
	for data := range root.Child("chartData").Named("data") {
		for dimension := range data.Elements {
			c := column{values: from.texts(dimension, nil)}
			if dimension.Is("numDim") {
				c.name = names[data.Attr("id")]
			}
			columns = append(columns, c)
		}
	}
	return columns
}

func table(s *compose.Source, columns []column, mark *block.Mark) block.Block {
	indexes := map[int]bool{}
	var head block.Row
	for i, c := range columns {
		head.Cells = append(head.Cells, block.Cell{Column: i, Words: s.Words(c.name, mark)})
		for index := range c.values {
			indexes[index] = true
		}
	}
	rows := []block.Row{head}
	for _, index := range slices.Sorted(maps.Keys(indexes)) {
		var row block.Row
		for i, c := range columns {
			words := s.Words(c.values[index], mark)
			for w := range words {
				words[w].Unwritten = c.unwritten
			}
			row.Cells = append(row.Cells, block.Cell{Column: i, Words: words})
		}
		if rows = append(rows, row); s.Err != nil {
			break
		}
	}
	return s.Table(rows)
}
