package opc

import (
	"iter"
	"strconv"
	"strings"

	"viewimage/prep/internal/xmltree"
)

// Node is an element. Names are compared without their namespaces, which differ between the strict and the
// transitional form. A nil node has no children and no attributes, so a path needs no check at each step.
type Node xmltree.Element

// Is reports whether n has this name.
func (n *Node) Is(name string) bool { return n != nil && n.Name == name }

// Elements yields the children that are not text. Where a file offers the same content in several forms, it yields
// that of one.
func (n *Node) Elements(yield func(*Node) bool) { n.elements(yield) }

func (n *Node) elements(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	for _, e := range n.Children {
		switch child := (*Node)(e); child.Name {
		case "":
		case "AlternateContent":
			if !child.alternative().elements(yield) {
				return false
			}
		default:
			if !yield(child) {
				return false
			}
		}
	}
	return true
}

// alternative is the form that a current Office shows, unless that is ink, a model or a character of its own that
// only the fallback spells out.
func (n *Node) alternative() *Node {
	choice, fallback := n.Child("Choice"), n.Child("Fallback")
	switch choice.Attr("Requires") {
	case "w16se", "wpi", "am3d", "v":
		if fallback != nil {
			return fallback
		}
	}
	if choice == nil {
		return fallback
	}
	return choice
}

// Named yields the children of one name.
func (n *Node) Named(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		n.elements(func(child *Node) bool { return child.Name != name || yield(child) })
	}
}

// Child follows a path of names, and takes the first child that fits each.
func (n *Node) Child(path ...string) *Node {
	for _, name := range path {
		var found *Node
		n.elements(func(child *Node) bool {
			if child.Name == name {
				found = child
			}
			return found == nil
		})
		n = found
	}
	return n
}

// Below yields the elements of one name at any depth, but not those within each other.
func (n *Node) Below(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.below(name, yield) }
}

func (n *Node) below(name string, yield func(*Node) bool) bool {
	return n.elements(func(child *Node) bool {
		if child.Name == name {
			return yield(child)
		}
		return child.below(name, yield)
	})
}

// Find is the first that [Node.Below] yields.
func (n *Node) Find(name string) *Node {
	for found := range n.Below(name) {
		return found
	}
	return nil
}

// Attr is the value of an attribute, whatever its prefix, or "".
func (n *Node) Attr(name string) string {
	if n != nil {
		for i := range n.Attrs {
			if a := &n.Attrs[i]; a.Name.Local == name && a.Name.Space != "xmlns" {
				return a.Value
			}
		}
	}
	return ""
}

// RelationshipID is the value of r:id, which may stand beside a plain id.
func (n *Node) RelationshipID() string {
	if n != nil {
		for _, a := range n.Attrs {
			if a.Name.Local == "id" && a.Name.Space != "" && a.Name.Space != n.Prefix {
				return a.Value
			}
		}
	}
	return ""
}

// Int is the value of an attribute that is a whole number of 32 bits, and otherwise the fallback.
func (n *Node) Int(name string, fallback int) int {
	value := n.Attr(name)
	if value == "" {
		return fallback
	}
	number, err := strconv.ParseInt(strings.TrimSpace(value), 10, 32)
	if err != nil {
		return fallback
	}
	return int(number)
}

// Flag is the value of an attribute that says yes or no, and otherwise the fallback.
func (n *Node) Flag(name string, fallback bool) bool {
	switch n.Attr(name) {
	case "1", "true", "on", "t":
		return true
	case "0", "false", "off", "f":
		return false
	}
	return fallback
}

// Val is the attribute that most elements keep their value in.
func (n *Node) Val() string { return n.Attr("val") }

// On reports whether an element that stands for a switch is there, and is not set to off.
func (n *Node) On() bool { return n != nil && n.Flag("val", true) }

// Content is all the text in n.
func (n *Node) Content() string {
	switch {
	case n == nil:
		return ""
	case len(n.Children) == 1 && n.Children[0].Name == "":
		return n.Children[0].Text
	}
	return (*xmltree.Element)(n).Content()
}
