package unlink

import (
	"encoding/xml"
	"slices"
	"strings"

	"viewimage/env/lazy"
)

var (
	// pageFields are the Word fields whose saved result is that of one page among many.
	pageFields = set("PAGE NUMPAGES SECTION SECTIONPAGES")

	// steadyFields are more than their saved text, and LibreOffice leaves that alone.
	steadyFields = set("FORMCHECKBOX FORMDROPDOWN FORMTEXT HYPERLINK SET BIBLIOGRAPHY INDEX TOA TOC")

	// LibreOffice fills these anew from the clock, its user, the copy's name or the rest of the document.
	refreshedSlideField = lazy.Regexp(`^(datetime|file|author)`)
	refreshedElement    = lazy.Regexp(`^((creation-|modification-|print-)?(date|time)|(file|template)-name|` +
		`(author|sender|editing)-.*|.*-ref|sequence|(variable|user-field)-get|expression|` +
		`(word|character)-count|table-formula|conditional-text|title|subject|description|keywords|user-defined|` +
		`(initial-)?creator)$`)

	// textElements hold OpenDocument's fields. A date anywhere else is that of a comment or a change.
	textElements = set("p h span a")

	// standIn is what a template or a sheet's header saves for want of a value, such as ??? or 00/00/0000.
	standIn = lazy.Regexp(`^([^\pL1-9]*|<.*>)$`)
)

// freeze turns a refreshed field, other than Word's, into its saved text, if it has one.
func freeze(n *node) {
	switch {
	case n.Name == "fld" && refreshedSlideField().MatchString(attribute(n, "type")):
		if !standIn().MatchString(strings.TrimSpace(n.Content())) {
			n.Name, n.Attrs = "r", declarations(n)
			n.Children = slices.DeleteFunc(n.Children, func(child *node) bool { return child.Name == "pPr" })
		}
	case n.Parent != nil && textElements[n.Parent.Name] && refreshedElement().MatchString(n.Name):
		if saved := ownText(n); !standIn().MatchString(saved) && !isRunningVariable(n) {
			*n = node{Text: saved}
		}
	case n.Name == "table-cell": // a sheet's formulas have another prefix
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a xml.Attr) bool {
			return a.Name.Local == "formula" && !isDeclaration(a) && strings.HasPrefix(a.Value, "ooow:")
		})
	}
}

// isRunningVariable holds in OpenDocument's headers and footers, where a variable has the value of each page.
func isRunningVariable(n *node) bool {
	for above := n.Parent; above != nil && n.Name == "variable-get"; above = above.Parent {
		if above.Name == "master-page" {
			return true
		}
	}
	return false
}

// staysField reports whether LibreOffice may have a Word field as it is.
func staysField(keyword string, hasResult, followsPages bool) bool {
	return inwardFields[keyword] && (!hasResult || followsPages || steadyFields[keyword])
}
