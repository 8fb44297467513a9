package svg

import (
	"encoding/xml"
	"errors"
	"slices"
)

// nesting checks what the raw decoder does not. For such faults a browser
// draws its icon of a broken image, and reports success.
type nesting struct {
	open     []xml.StartElement
	declared map[string]int // how often each prefix is, in the open elements
}

func newNesting() *nesting {
	return &nesting{declared: map[string]int{"": 1, "xml": 1, "xmlns": 1, "xlink": 1}} // Drawing.write adds xlink
}

func (n *nesting) push(element xml.StartElement) error {
	n.open = append(n.open, element)
	n.declare(element, 1)
	names := make([]string, len(element.Attr))
	undeclared := n.declared[element.Name.Space] == 0
	for i, a := range element.Attr {
		names[i], undeclared = spelled(a.Name), undeclared || n.declared[a.Name.Space] == 0
	}
	if slices.Sort(names); len(slices.Compact(names)) < len(element.Attr) {
		return errors.New("an attribute is repeated")
	}
	if undeclared {
		return errors.New("a prefix has no xmlns")
	}
	return nil
}

func (n *nesting) pop(end xml.EndElement) error {
	if n.innermost() != end.Name {
		return errors.New("an end tag does not match the element that is open")
	}
	n.declare(n.open[len(n.open)-1], -1)
	n.open = n.open[:len(n.open)-1]
	return nil
}

func (n *nesting) declare(element xml.StartElement, change int) {
	for _, a := range element.Attr {
		if a.Name.Space == "xmlns" && a.Value != "" {
			n.declared[a.Name.Local] += change
		}
	}
}

func (n *nesting) innermost() xml.Name {
	if len(n.open) == 0 {
		return xml.Name{}
	}
	return n.open[len(n.open)-1].Name
}
