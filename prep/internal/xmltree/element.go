// Package xmltree reads XML into a tree of elements, within limits. It reads no DTD and no other file.
package xmltree

import (
	"encoding/xml"
	"iter"
	"strings"
)

// Space is the number that [Options] gives to a namespace.
type Space uint8

// Main is the namespace that a format is mostly written in, and Other is any that has no number.
const (
	Other Space = iota
	Main
)

// Element is an element, or a run of text if it has no Name.
type Element struct {
	Name     string
	Prefix   string
	Space    Space
	Dropped  bool       // a mark for the tree's user, who will leave it out of a copy
	Attrs    []xml.Attr // with prefixes as the file spells them
	Href     string     // from href, or else xlink:href
	Text     string
	Parent   *Element
	Children []*Element
}

// Is reports whether e is the element of that name in the [Main] namespace. A nil element is none.
func (e *Element) Is(name string) bool { return e != nil && e.Space == Main && e.Name == name }

// Lookup finds an attribute that has no prefix.
func (e *Element) Lookup(name string) (value string, ok bool) {
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Name.Local == name && a.Name.Space == "" {
			return a.Value, true
		}
	}
	return "", false
}

// Attr is the value of an attribute without the space around it, or "".
func (e *Element) Attr(name string) string {
	value, _ := e.Lookup(name)
	return strings.TrimSpace(value)
}

// All yields e and everything in it, in the order of the file.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	if !yield(e) {
		return false
	}
	for _, child := range e.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Content is all the text in e.
func (e *Element) Content() string {
	var text strings.Builder
	for inner := range e.All() {
		text.WriteString(inner.Text)
	}
	return text.String()
}

// Spelled is a name as the file has it, with its prefix.
func Spelled(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

// DeclaredPrefix reports whether a declares a namespace, and for which prefix.
func DeclaredPrefix(a xml.Attr) (prefix string, ok bool) {
	if a.Name.Space == "xmlns" {
		return a.Name.Local, true
	}
	return "", a.Name == xml.Name{Local: "xmlns"}
}
