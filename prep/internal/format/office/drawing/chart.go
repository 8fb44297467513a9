package drawing

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/format/office/opc"
)

// column is the values of a series, or the names of its categories, by their index.
type column struct {
	name   string
	values map[int]string
}

// saved reads the values that are saved with a chart.
type saved struct {
	*compose.Source
	from1904 bool
}

// chart gives a chart's titles, and a table of the values that are saved with it.
func chart(s *compose.Source, root *opc.Node, mark *block.Mark) (blocks []block.Block) {
	say := func(text string) {
		if text != "" {
			blocks = append(blocks, block.Block{Words: s.Words(text, mark)})
		}
	}
	say(label(root.Child("chart", "title", "tx")))
	plot := root.Child("chart", "plotArea")
	for text := range plot.Below("tx") {
		if !slices.Contains([]string{"ser", "series", "dLbl"}, text.Parent.Name) { // such as an axis's title
			say(label(text))
		}
	}
	s.Caveats.AddIf(s.HasHiddenCells, caveat.ChartsMayHide)
	cache := saved{s, root.Child("date1904").On()}
	var columns []column
	var categories map[int]string
	for series := range plot.Below("ser") {
		// A series with categories of its own, as in a scatter chart, has them before it.
		own := cache.points(cmp.Or(series.Child("cat"), series.Child("xVal")))
		if len(own) > 0 && !maps.Equal(own, categories) {
			columns, categories = append(columns, column{values: own}), own
		}
		columns = append(columns, column{label(series.Child("tx")), cache.labelled(series)})
		if sizes := series.Child("bubbleSize"); sizes != nil {
			columns = append(columns, column{"size", cache.points(sizes)})
		}
	}
	columns = append(columns, newerColumns(cache, root)...)
	if !slices.ContainsFunc(columns, func(c column) bool { return c.name != "" || len(c.values) > 0 }) {
		return blocks // some writers save no values
	}
	return append(blocks, table(s, columns, mark))
}

// newerColumns are those of the kinds that came with Office 2016, such as a waterfall.
func newerColumns(cache saved, root *opc.Node) (columns []column) {
	names := map[string]string{}
	for series := range root.Below("series") {
		names[series.Child("dataId").Val()] = label(series.Child("tx"))
	}
	for data := range root.Child("chartData").Named("data") {
		for dimension := range data.Elements {
			c := column{values: cache.points(dimension)}
			if dimension.Is("numDim") {
				c.name = names[data.Attr("id")]
			}
			columns = append(columns, c)
		}
	}
	return columns
}

func label(text *opc.Node) string {
	if typed := PlainText(text); typed != "" {
		return typed
	}
	var parts []string
	for value := range text.Below("v") {
		parts = append(parts, value.Content())
	}
	return cmp.Or(strings.Join(parts, " "), reference(text))
}

// reference names the cells of what a chart has not saved, as openpyxl's have not.
func reference(n *opc.Node) string {
	if cells := n.Find("f").Content(); cells != "" && n.Find("ptCount") == nil && n.Find("v") == nil {
		return "=" + cells
	}
	return ""
}

// points gives values in their number format. Categories of several levels are joined, the outermost first.
func (c saved) points(n *opc.Node) map[int]string {
	if cells := reference(n); cells != "" && n.Find("pt") == nil {
		return map[int]string{0: cells}
	}
	levels := map[int][]string{}
	code := cmp.Or(n.Find("formatCode").Content(), n.Child("lvl").Attr("formatCode"))
	format := numfmt.Parse(cmp.Or(code, "General"))
	c.Caveats.AddIf(format.IsForeign(), caveat.DatesInEnglish)
	for point := range n.Below("pt") {
		index, text := point.Int("idx", 0), point.Content()
		number, err := strconv.ParseFloat(text, 64)
		if text == "0" && c.Caveats.Has(caveat.ResultsUnsaved) {
			text = "0 (or not calculated)"
		} else if code != "" && err == nil && math.Abs(number) <= math.MaxFloat64 {
			text = format.Number(number, c.from1904).Text
		}
		if !c.SpendText(text) {
			return nil
		}
		levels[index] = append(levels[index], text)
	}
	values := map[int]string{}
	for index, names := range levels {
		slices.Reverse(names)
		values[index] = strings.Join(names, " ")
	}
	return values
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
			row.Cells = append(row.Cells, block.Cell{Column: i, Words: s.Words(c.values[index], mark)})
		}
		if rows = append(rows, row); s.Err != nil {
			break
		}
	}
	return s.Table(rows)
}
