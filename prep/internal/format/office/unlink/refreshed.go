package unlink

import (
	"encoding/xml"
	"slices"
	"strings"

	"viewimage/env/lazy"
)

// LibreOffice fills these fields anew from the clock, its user or the copy's name and properties.
var (
	refreshedWordFields = set(`DATE TIME CREATEDATE SAVEDATE PRINTDATE EDITTIME AUTHOR LASTSAVEDBY REVNUM NUMCHARS
		NUMWORDS TITLE SUBJECT KEYWORDS COMMENTS DOCPROPERTY`)
	refreshedSlideField = lazy.Regexp(`^(datetime|file|author)`)
	refreshedElement    = lazy.Regexp(`^((creation-|modification-|print-)?(date|time)|(file|template)-name|` +
		`(author|sender|editing)-.*)$`)
	refreshedFormula = lazy.Regexp(`(?i)\b(NOW|TODAY|RAND|RANDBETWEEN)\s*\(`)

	// textElements hold OpenDocument's fields. A date anywhere else is that of a comment or a change.
	textElements = set("p h span a")

	// standIn is what a template or a sheet's header saves for want of a value, such as ??? or 00/00/0000.
	standIn = lazy.Regexp(`^([^\pL1-9]*|<.*>)$`)
)

// freeze turns such a field or formula, other than Word's, into its saved text, if it has one.
func freeze(n *node) {
	switch {
	case n.Name == "fld" && refreshedSlideField().MatchString(attribute(n, "type")):
		if !standIn().MatchString(strings.TrimSpace(n.Content())) {
			n.Name, n.Attrs = "r", declarations(n)
			n.Children = slices.DeleteFunc(n.Children, func(child *node) bool { return child.Name == "pPr" })
		}
	case n.Parent != nil && textElements[n.Parent.Name] && refreshedElement().MatchString(n.Name):
		if saved := ownText(n); !standIn().MatchString(saved) {
			*n = node{Text: saved}
		}
	case n.Name == "c":
		isValue := func(child *node) bool { return child.Name == "v" && ownText(child) != "" && ownText(child) != "0" }
		if slices.ContainsFunc(n.Children, isValue) { // some writers save a 0 for no result
			n.Children = slices.DeleteFunc(n.Children, func(child *node) bool {
				return child.Name == "f" && attribute(child, "t") == "" &&
					refreshedFormula().MatchString(ownText(child))
			})
		}
	case n.Name == "table-cell" && attribute(n, "value-type") != "":
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a xml.Attr) bool {
			return a.Name.Local == "formula" && !isDeclaration(a) && refreshedFormula().MatchString(a.Value)
		})
	}
}

// staysField reports whether LibreOffice may have a Word field as it is.
func staysField(keyword string, hasResult bool) bool {
	return inwardFields[keyword] || refreshedWordFields[keyword] && !hasResult
}
