package drawing

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/format/office/opc"
)

// labelled gives the values of a series as its labels show them: in their own format, or with their share of a pie.
func (o origin) labelled(series *opc.Node, points []compose.Cell) map[int]string {
	values, total := o.byIndex(points), 0.0
	numbers := slices.DeleteFunc(slices.Clone(points), func(p compose.Cell) bool { return !p.IsNumber })
	for _, p := range numbers {
		total += math.Abs(p.Number)
	}
	group := (*opc.Node)(series.Parent)
	isPie := strings.Contains(strings.ToLower(group.Name), "pie") || group.Is("doughnutChart")
	shared, ofPoints := labelOf(series.Child("dLbls"), labelOf(group.Child("dLbls"), dataLabel{})), map[int]dataLabel{}
	for one := range series.Child("dLbls").Named("dLbl") {
		ofPoints[one.Child("idx").Int("val", 0)] = labelOf(one, shared)
	}
	unit := displayUnit(group)
	for _, p := range numbers {
		index, number := indexOf(p), p.Number
		switch l := cmp.Or(ofPoints[index], shared); {
		case l.showsShare && isPie && total > 0 && len(numbers) == len(points):
			share := wholePercent
			if l.isPercent {
				share = l.format
			}
			values[index] += " (" + share.Number(math.Abs(number)/total, false).Text + ")"
		case l.showsValue && l.format != nil:
			values[index] = cmp.Or(l.format.Number(number/unit, p.From1904).Text, values[index])
		}
		o.SpendText(values[index])
	}
	for one := range series.Child("dLbls").Named("dLbl") {
		if typed := o.label(one.Child("tx")); typed != "" {
			values[one.Child("idx").Int("val", 0)] += " (" + typed + ")"
			o.SpendText(typed)
		}
	}
	return values
}

// hasLabels reports whether any point of a series may have its value written at it.
func hasLabels(series *opc.Node) bool {
	labels := series.Child("dLbls")
	l := labelOf(labels, labelOf((*opc.Node)(series.Parent).Child("dLbls"), dataLabel{}))
	return l.showsValue || l.showsShare || labels.Child("dLbl") != nil || labels.Child("showBubbleSize").On()
}

var wholePercent = numfmt.Parse("0%")

// dataLabel is what is written at a point.
type dataLabel struct {
	showsValue, showsShare bool
	format                 *numfmt.Format // nil for that of the value's cell
	isPercent              bool
}

// labelOf changes an inherited label by what an element says.
func labelOf(n *opc.Node, l dataLabel) dataLabel {
	if n.Child("delete").On() {
		return dataLabel{}
	}
	if n.Child("showVal") != nil || n.Child("showPercent") != nil {
		l.showsValue, l.showsShare = n.Child("showVal").On(), n.Child("showPercent").On()
	}
	if format := n.Child("numFmt"); format != nil && !format.Flag("sourceLinked", false) {
		code := format.Attr("formatCode")
		l.format, l.isPercent = numfmt.Parse(code), strings.Contains(code, "%")
	}
	return l
}

var namedUnits = map[string]float64{
	"hundreds": 1e2, "thousands": 1e3, "tenThousands": 1e4, "hundredThousands": 1e5, "millions": 1e6,
	"tenMillions": 1e7, "hundredMillions": 1e8, "billions": 1e9, "trillions": 1e12,
}

// displayUnit is what the axis of a group of series divides their labels by.
func displayUnit(group *opc.Node) float64 {
	unit := 1.0
	for id := range group.Named("axId") { // the axis of the values comes last
		for axis := range (*opc.Node)(group.Parent).Named("valAx") {
			if units := axis.Child("dispUnits"); axis.Child("axId").Val() == id.Val() {
				custom, _ := strconv.ParseFloat(units.Child("custUnit").Val(), 64)
				unit = cmp.Or(namedUnits[units.Child("builtInUnit").Val()], custom, 1)
			}
		}
	}
	return unit
}
