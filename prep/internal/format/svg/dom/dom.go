// Package dom reads an SVG file into a tree of elements, within limits.
package dom

import (
	"encoding/xml"
	"iter"
	"net/url"
	"strings"
)

// Space is the namespace of an element.
type Space uint8

// The namespaces that are drawn, and the rest.
const (
	Other Space = iota
	SVG
	HTML
)

// Element is an element, or a run of text if it has no Name.
type Element struct {
	Name     string
	Prefix   string
	Space    Space
	Attrs    []xml.Attr // with prefixes as the file spells them
	Href     string     // from href, or else xlink:href
	Text     string
	Parent   *Element
	Children []*Element
}

// Tree is a parsed file.
type Tree struct {
	Root        *Element
	Bytes       int  // of its source, unpacked
	LinkedSheet bool // a processing instruction names a style sheet
	ids         map[string]*Element
}

// Is reports whether e is the SVG element of that name. A nil element is none.
func (e *Element) Is(name string) bool { return e != nil && e.Space == SVG && e.Name == name }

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

// ByID is the first element with that id, or nil.
func (t *Tree) ByID(id string) *Element { return t.ids[id] }

// Find is the element that a link such as "#a" leads to. It is nil for a link to another file.
func (t *Tree) Find(link string) *Element {
	id, local := strings.CutPrefix(link, "#")
	if !local {
		return nil
	}
	if unescaped, err := url.PathUnescape(id); err == nil && t.ids[id] == nil {
		id = unescaped
	}
	return t.ids[id]
}

// Target is the element that e's href leads to, or nil.
func (t *Tree) Target(e *Element) *Element { return t.Find(e.Href) }

// LeavesFile reports whether a link leads to another file.
func LeavesFile(link string) bool {
	isData := strings.HasPrefix(link, "data:") && strings.Contains(link, ",")
	return link != "" && link[0] != '#' && !isData
}
