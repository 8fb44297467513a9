package drawing

import (
	"cmp"
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
)

// smartArt gives a diagram as the nested list that it was typed as.
func smartArt(s *compose.Source, model *opc.Node, mark *block.Mark) (items []block.Block) {
	const deepest = 100
	unread := map[string]*opc.Node{}
	points := slices.Collect(model.Child("ptLst").Named("pt"))
	for _, point := range points {
		unread[point.Attr("modelId")] = point
	}
	links := slices.SortedStableFunc(model.Child("cxnLst").Named("cxn"), func(a, b *opc.Node) int {
		return cmp.Compare(a.Int("srcOrd", 0), b.Int("srcOrd", 0))
	})
	children := map[string][]string{}
	for _, link := range links {
		if kind, parent := link.Attr("type"), link.Attr("srcId"); kind == "" || kind == "parOf" {
			children[parent] = append(children[parent],
				link.Attr("parTransId"), link.Attr("destId"), link.Attr("sibTransId"))
		}
	}
	var visit func(id string, level, depth int)
	visit = func(id string, level, depth int) {
		point := unread[id]
		if point == nil || depth > deepest {
			return
		}
		delete(unread, id)
		if text := PlainText(point.Child("t")); text != "" {
			items = append(items, block.Block{Kind: block.Item, Level: level, Words: s.Words(text, mark)})
			level++
		}
		for _, child := range children[id] {
			visit(child, level, depth+1)
		}
	}
	for _, point := range points {
		if point.Attr("type") == "doc" {
			visit(point.Attr("modelId"), 0, 0)
		}
	}
	for _, point := range points { // those that nothing leads to
		visit(point.Attr("modelId"), 0, 0)
	}
	return items
}
