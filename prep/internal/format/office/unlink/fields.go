package unlink

import (
	"encoding/xml"
	"slices"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/caveat"
)

// inwardFields are the Word fields that read nothing but the document and the clock.
var inwardFields = set(`= ADDIN ADVANCE AUTONUM AUTONUMLGL AUTONUMOUT BIBLIOGRAPHY CITATION DOCVARIABLE EQ FORMCHECKBOX
	FORMDROPDOWN FORMTEXT HYPERLINK IF INDEX LISTNUM MERGEFIELD NOTEREF NUMPAGES PAGE PAGEREF REF SECTION SECTIONPAGES
	SEQ SET STYLEREF SYMBOL TA TC TOA TOC XE MACROBUTTON GOTOBUTTON
	DATE TIME CREATEDATE SAVEDATE PRINTDATE EDITTIME AUTHOR LASTSAVEDBY REVNUM NUMCHARS NUMWORDS TITLE SUBJECT KEYWORDS
	COMMENTS DOCPROPERTY`)

// linkFields are those whose loss is worth a note. Any other, such as FILENAME, just keeps its saved text.
var linkFields = set("INCLUDE INCLUDETEXT INCLUDEPICTURE IMPORT LINK DDE DDEAUTO DATABASE RD")

// undrawnFields have no saved result, and LibreOffice makes none.
var undrawnFields = set("EQ GOTOBUTTON")

var fieldKeyword = lazy.Regexp(`^\s*(=|[A-Za-z]*)`)

// keywordOf gives a field's keyword, and the offset in its instruction where that ends.
func keywordOf(instruction string) (keyword string, end int) {
	match := fieldKeyword().FindStringSubmatch(instruction)
	return strings.ToUpper(match[1]), len(match[0])
}

// field is a Word field that is spread over runs.
type field struct {
	run          *node   // holds the first mark
	marks        []*node // begin, separate and end
	instruction  []*node
	result       []*node
	outer        *field
	inCode       bool // of the outer field
	separated    bool
	hasResult    bool
	followsPages bool
	isFrozen     bool
	isUnseen     bool // it is part of a code that was dropped
}

func (f *field) keyword() (keyword string, end int) {
	var instruction strings.Builder
	for _, n := range f.instruction {
		instruction.WriteString(ownText(n))
	}
	return keywordOf(instruction.String())
}

// followsPages reports whether a field's result differs from page to page.
func followsPages(keyword string, root *node) bool {
	return pageFields[keyword] || keyword == "STYLEREF" && (root.Name == "hdr" || root.Name == "ftr")
}

// end tells the outer field what this one adds to it.
func (f *field) end(root *node) {
	keyword, _ := f.keyword()
	f.followsPages = f.followsPages || followsPages(keyword, root)
	if f.inCode {
		f.outer.followsPages = f.outer.followsPages || f.followsPages
	} else if f.outer != nil {
		f.outer.hasResult = f.outer.hasResult || f.hasResult
	}
}

// fields turns each Word field that is not known to be harmless, or could be refreshed, into its saved result.
func (c *cleaner) fields(root *node) {
	var all, open []*field
	var walk func(parent *node)
	walk = func(parent *node) {
		for _, n := range parent.Children {
			var current *field
			if len(open) > 0 {
				current = open[len(open)-1]
			}
			switch n.Name {
			case "fldSimple":
				c.simpleField(n, root)
			case "fldChar":
				switch kind := unify(n, "fldCharType"); {
				case kind == "begin":
					begun := &field{run: parent, marks: []*node{n}, outer: current}
					begun.inCode = current != nil && !current.separated
					all, open = append(all, begun), append(open, begun)
				case kind == "separate" && current != nil:
					current.marks, current.separated = append(current.marks, n), true
				case kind == "end" && current != nil:
					current.marks, open = append(current.marks, n), open[:len(open)-1]
					current.end(root)
				default:
					n.Dropped = true
				}
			case "instrText", "delInstrText", "t", "delText":
				if current != nil && !current.separated {
					current.instruction = append(current.instruction, n)
				} else if current != nil {
					current.result, current.hasResult = append(current.result, n), true
				}
			}
			walk(n)
		}
	}
	walk(root)
	keywords := map[*node]*node{}
	runs := map[*node]bool{}
	for _, f := range all {
		if keyword := c.complexField(f); keyword != nil {
			keywords[f.marks[0]], runs[f.run] = keyword, true
		}
	}
	for run := range runs {
		var children []*node
		for _, child := range run.Children {
			children = append(children, child)
			if keyword := keywords[child]; keyword != nil {
				children = append(children, keyword)
			}
		}
		run.Children = children
	}
}

// unify gives every attribute of this name the value of the first, so that its prefix cannot matter.
func unify(n *node, name string) string {
	value := attribute(n, name)
	for i, a := range n.Attrs {
		if a.Name.Local == name && !isDeclaration(a) {
			n.Attrs[i].Value = value
		}
	}
	return value
}

func (c *cleaner) simpleField(n, root *node) {
	keyword, _ := keywordOf(unify(n, "instr"))
	c.caveats.AddIf(undrawnFields[keyword], caveat.FieldsUndrawn)
	if !staysField(keyword, strings.TrimSpace(n.Content()) != "", followsPages(keyword, root)) {
		c.removed = c.removed || linkFields[keyword]
		n.Name = "smartTag" // which only wraps runs
		n.Attrs = declarations(n)
	}
}

func declarations(n *node) []xml.Attr {
	return slices.DeleteFunc(slices.Clone(n.Attrs), func(a xml.Attr) bool { return !isDeclaration(a) })
}

// complexField drops a field's marks and instruction, or else moves its keyword to a new element that must follow
// the first mark. LibreOffice skips some runs, and so could otherwise read another keyword than we did.
func (c *cleaner) complexField(f *field) *node {
	keyword, end := f.keyword()
	c.caveats.AddIf(undrawnFields[keyword], caveat.FieldsUndrawn)
	f.isUnseen = f.outer != nil && (f.outer.isUnseen || f.inCode && f.outer.isFrozen)
	for _, n := range f.result {
		n.Dropped = f.isUnseen
	}
	if f.isFrozen = f.isUnseen || !staysField(keyword, f.hasResult, f.followsPages); f.isFrozen {
		c.removed = c.removed || linkFields[keyword]
		for _, n := range slices.Concat(f.marks, f.instruction) {
			n.Dropped = true
		}
		return nil
	}
	for _, n := range f.instruction {
		text := ownText(n)
		cut := min(end, len(text))
		setText(n, text[cut:])
		end -= cut
	}
	begin := f.marks[0]
	preserve := xml.Attr{Name: xml.Name{Space: "xml", Local: "space"}, Value: "preserve"}
	moved := &node{Prefix: begin.Prefix, Name: "instrText"}
	moved.Attrs = append(declarations(begin), preserve)
	setText(moved, " "+keyword+" ")
	return moved
}
