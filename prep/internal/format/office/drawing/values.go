package drawing

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/format/office/opc"
)

// origin gives a chart's values: those of its cells where the file has them, and else those that are saved with it.
type origin struct {
	*compose.Source
	from1904    bool
	skipsHidden bool
	usesCells   bool
}

// originOf takes all of a chart's values from one place, since saved ones may be counted without the hidden cells. A
// pivot chart refers to totals that it does not show.
func originOf(s *compose.Source, root *opc.Node) origin {
	o := origin{
		Source: s, from1904: root.Child("date1904").On(), skipsHidden: root.Child("chart", "plotVisOnly").On(),
		usesCells: root.Child("pivotSource") == nil,
	}
	for series := range root.Below("ser") {
		for _, name := range []string{"cat", "val", "xVal", "yVal", "bubbleSize"} {
			if reference := series.Child(name).Find("f"); reference != nil && o.usesCells {
				_, o.usesCells = s.Cells(reference.Content())
			}
		}
	}
	return o
}

// CellText is what the cells of a reference show.
func CellText(s *compose.Source, reference string) (_ string, known bool) {
	cells, known := s.Cells(reference)
	var texts []string
	for _, cell := range cells {
		if !s.SpendText(cell.Text) {
			break
		}
		texts = append(texts, cell.Text)
	}
	return strings.Join(texts, " "), known
}

func (o origin) label(text *opc.Node) string {
	if shown, known := CellText(o.Source, text.Find("f").Content()); known {
		return shown
	}
	if typed := PlainText(text); typed != "" {
		return typed
	}
	var parts []string
	for value := range text.Below("v") {
		parts = append(parts, value.Content())
	}
	return cmp.Or(strings.Join(parts, " "), unsaved(text))
}

// unsaved names the cells of what a chart has not saved.
func unsaved(n *opc.Node) string {
	if cells := n.Find("f").Content(); cells != "" && n.Find("ptCount") == nil && n.Find("v") == nil {
		return "=" + cells
	}
	return ""
}

// points gives the values that a chart shows, and whether it has only ones that it does not.
func (o origin) points(n *opc.Node) (_ []compose.Cell, areHidden bool) {
	cells, known := o.Cells(n.Find("f").Content())
	if !known || !o.usesCells {
		return o.savedPoints(n), false
	}
	shown := slices.DeleteFunc(cells, func(c compose.Cell) bool { return c.IsHidden && o.skipsHidden })
	slices.Reverse(shown) // as saved categories have their innermost level first
	return shown, len(shown) == 0 && len(cells) > 0
}

func (o origin) savedPoints(n *opc.Node) (points []compose.Cell) {
	if cells := unsaved(n); cells != "" && n.Find("pt") == nil {
		return []compose.Cell{{Text: cells}}
	}
	code := cmp.Or(n.Find("formatCode").Content(), n.Child("lvl").Attr("formatCode"))
	format := numfmt.Parse(cmp.Or(code, "General"))
	o.Caveats.AddIf(format.IsForeign(), caveat.DatesInEnglish)
	for point := range n.Below("pt") {
		number, err := strconv.ParseFloat(point.Content(), 64)
		isNumber := err == nil && math.Abs(number) <= math.MaxFloat64
		p := compose.Cell{Row: point.Int("idx", 0), Text: point.Content(), Number: number, IsNumber: isNumber}
		if p.From1904 = o.from1904; code != "" && isNumber {
			p.Text = format.Number(number, o.from1904).Text
		}
		points = append(points, p)
	}
	return points
}

func (o origin) texts(n *opc.Node, values []compose.Cell) map[int]string {
	points, _ := o.points(n)
	isBelow := func(c compose.Cell) bool { return c.Row > 0 }
	isBeside := func(c compose.Cell) bool { return c.Column > 0 }
	if slices.ContainsFunc(points, isBelow) && slices.ContainsFunc(points, isBeside) { // they have several levels
		runsAcross := slices.ContainsFunc(values, isBeside)
		for i := range points {
			if runsAcross {
				points[i].Row = 0
			} else {
				points[i].Column = 0
			}
		}
	}
	return o.byIndex(points)
}

// indexOf takes a point of one row or one column.
func indexOf(point compose.Cell) int { return point.Row + point.Column }

// byIndex joins categories of several levels, the outermost first.
func (o origin) byIndex(points []compose.Cell) map[int]string {
	levels := map[int][]string{}
	for _, p := range slices.Backward(points) {
		if !o.SpendText(p.Text) {
			break
		}
		levels[indexOf(p)] = append(levels[indexOf(p)], p.Text)
	}
	texts := map[int]string{}
	for index, names := range levels {
		texts[index] = strings.Join(names, " ")
	}
	return texts
}
