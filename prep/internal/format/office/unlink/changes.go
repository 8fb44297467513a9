package unlink

import (
	"encoding/xml"
	"slices"
)

// changeLooks are the properties of a run that draw each kind of tracked change, with their values.
var changeLooks = map[string]struct{ name, value string }{
	"del": {"strike", "true"}, "moveFrom": {"strike", "true"}, "ins": {"u", "single"}, "moveTo": {"u", "single"},
}

// showChanges strikes or underlines the runs of a Word file's tracked change. LibreOffice loses its own marks in a
// frame, and after one or a drop cap, and would then draw the old and the new words alike.
func showChanges(n *node) {
	if n.Name == "revisionView" { // it may turn the marks off
		n.Dropped = true
	}
	look, isChange := changeLooks[n.Name]
	if !isChange {
		return
	}
	value := xml.Attr{Name: xml.Name{Space: n.Prefix, Local: "val"}, Value: look.value}
	for _, run := range runsIn(n) {
		at := slices.IndexFunc(run.Children, func(child *node) bool { return child.Name == "rPr" })
		if at < 0 {
			at, run.Children = 0, slices.Insert(run.Children, 0, &node{Prefix: n.Prefix, Name: "rPr", Parent: run})
		}
		format := run.Children[at]
		format.Children = append(
			slices.DeleteFunc(format.Children, func(child *node) bool { return child.Name == look.name }),
			&node{Prefix: n.Prefix, Name: look.name, Attrs: []xml.Attr{value}, Parent: format})
	}
}

// runsIn leaves out those of a formula, and of a change within this one.
func runsIn(change *node) (runs []*node) {
	for _, child := range change.Children {
		switch _, isChange := changeLooks[child.Name]; {
		case isChange || child.Prefix != change.Prefix:
		case child.Name == "r":
			runs = append(runs, child)
		default:
			runs = append(runs, runsIn(child)...)
		}
	}
	return runs
}
