// Package dom reads an SVG file into a tree of elements, within limits.
package dom

import (
	"net/url"
	"strings"

	"viewimage/prep/internal/xmltree"
)

// The namespaces that are drawn, and the rest.
const (
	Other = xmltree.Other
	SVG   = xmltree.Main
	HTML  = xmltree.Main + 1
)

// Element is an element, or a run of text if it has no Name.
type Element = xmltree.Element

// Tree is a parsed file.
type Tree struct {
	Root        *Element
	Bytes       int  // of its source, unpacked
	LinkedSheet bool // a processing instruction names a style sheet
	ids         map[string]*Element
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
