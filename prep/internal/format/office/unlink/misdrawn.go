package unlink

import (
	"slices"
	"strings"

	"viewimage/prep/caveat"
)

// noteMisdrawn tells of an element that LibreOffice leaves out or draws wrongly.
func (c *cleaner) noteMisdrawn(n *node) {
	c.caveats.AddIf(isControl(n), caveat.ControlsLost)
	c.caveats.AddIf(n.Name == "tableStyleInfo" && attribute(n, "name") != "", caveat.TableStylesUndrawn)
	c.caveats.AddIf(n.Name == "c" && attribute(n, "vm") != "" && attribute(n, "t") == "e", caveat.CellPicturesUndrawn)
	c.caveats.AddIf(n.Name == "sparklineGroup", caveat.SparklinesUndrawn)
	c.caveats.AddIf(n.Name == "dispUnits", caveat.UnitsUndrawn)
	c.caveats.AddIf(n.Name == "chartSpace", caveat.ChartsRedrawn)
	showsCell := n.Name == "fld" && attribute(n, "type") == "TxLink"
	c.caveats.AddIf(showsCell && strings.TrimSpace(n.Content()) == "", caveat.LinkedTextUndrawn)
	isOfSheet := n.Parent != nil && n.Parent.Name == "worksheet"
	c.caveats.AddIf(isOfSheet && (n.Name == "picture" || n.Name == "legacyDrawingHF"), caveat.WatermarksUndrawn)
	c.caveats.AddIf(n.Name == "worksheet" && hasRulesThatAdd(n), caveat.RulesUndrawn)
	c.caveats.AddIf(hasNegativeShare(n), caveat.SharesMisdrawn)
}

// isControl holds for a form's control, which LibreOffice may leave out of a print or a converted file.
func isControl(n *node) bool {
	return n.Name == "control" ||
		n.Name == "ClientData" && !slices.Contains([]string{"Note", "Pict"}, attribute(n, "ObjectType"))
}

// hasNegativeShare holds for a chart that is stacked to 100% and has a negative value.
func hasNegativeShare(n *node) bool {
	isStacked := func(child *node) bool { return attribute(child, "val") == "percentStacked" }
	if !strings.HasSuffix(n.Name, "Chart") || !slices.ContainsFunc(n.Children, isStacked) {
		return false
	}
	for value := range n.All() {
		if value.Name == "v" && strings.HasPrefix(ownText(value), "-") {
			return true
		}
	}
	return false
}

// hasRulesThatAdd holds for a sheet with several rules that format cells, and let later ones add to them.
func hasRulesThatAdd(sheet *node) bool {
	rules := 0
	for _, group := range sheet.Children {
		for _, rule := range group.Children {
			if rule.Name == "cfRule" && attribute(rule, "dxfId") != "" && attribute(rule, "stopIfTrue") != "1" {
				rules++
			}
		}
	}
	return rules > 1
}
