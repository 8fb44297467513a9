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
	c.caveats.AddIf(n.Name == "c" && attribute(n, "t") == "b", caveat.TruthsAsDigits)
	c.caveats.AddIf(n.Name == "dispUnits", caveat.UnitsUndrawn)
	isCellLabel := n.Name == "strRef" && n.Parent != nil && n.Parent.Parent != nil && n.Parent.Parent.Name == "dLbl"
	c.caveats.AddIf(n.Name == "dTable" || isCellLabel, caveat.ChartPartsUndrawn)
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
