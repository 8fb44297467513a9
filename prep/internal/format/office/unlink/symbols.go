package unlink

import (
	"encoding/xml"
	"slices"

	"viewimage/prep/internal/symbol"
)

// markSymbolFont gives a sheet's font of symbols its character set, without which LibreOffice draws plain letters.
func markSymbolFont(n *node) {
	if n.Name != "font" && n.Name != "rPr" {
		return
	}
	isName := func(child *node) bool {
		return (child.Name == "name" || child.Name == "rFont") && symbol.IsFont(attribute(child, "val"))
	}
	isSet := func(child *node) bool { return child.Name == "charset" }
	if slices.ContainsFunc(n.Children, isName) && !slices.ContainsFunc(n.Children, isSet) {
		symbols := xml.Attr{Name: xml.Name{Local: "val"}, Value: "2"}
		n.Children = append(n.Children, &node{Prefix: n.Prefix, Name: "charset", Attrs: []xml.Attr{symbols}})
	}
}
