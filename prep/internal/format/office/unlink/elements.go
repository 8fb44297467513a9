package unlink

import (
	"bytes"
	"encoding/xml"
	"net/url"
	"path"
	"slices"
	"strings"

	"viewimage/env/lazy"
)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

var (
	// linkElements bring in content from elsewhere.
	linkElements = set(`altChunk subDoc frameset movie objectLink externalReferences externalBook ddeLink oleLink
		connection webPr dbPr textPr
		section-source table-source cell-range-source dde-source dde-links dde-connection-decls floating-frame applet
		plugin database-source-sql database-source-table database-source-query source-service connection-resource
		data-mappings alphabetical-index-auto-mark-file include iframe`)

	// unseenElements can load or run something, but add nothing to a page. An embedded object has its preview beside
	// it, and a chart has its own copy of its workbook's values.
	unseenElements = set(`OLEObject oleObjects objectEmbed externalData attachedTemplate mailMerge webPublishItems
		script scripts auto-reload template model object-ole`)

	// savedFields show what they last showed once they are plain text.
	savedFields = set("dde-connection database-display database-name database-next database-row-number " +
		"database-row-select")

	formulaElements = set(`f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula
		FmlaLink FmlaRange FmlaMacro FmlaPict FmlaTxbx FmlaGroup`)

	// outwardSetting matches the names of OpenDocument settings that name a file or a database, or update links.
	outwardSetting = lazy.Regexp(`URL$|Database|LinkUpdate|Printer(Name|Setup)`)
)

// xml returns a part as UTF-8, without its links.
func (c *cleaner) xml(data []byte) ([]byte, error) {
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	c.fields(root)
	if err := c.element(root); err != nil {
		return nil, err
	}
	if root.Dropped {
		return nil, nil
	}
	out := bytes.NewBufferString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	write(root, out)
	return out.Bytes(), nil
}

func (c *cleaner) remove(n *node) {
	n.Dropped = true
	c.removed = true
}

func (c *cleaner) element(n *node) error {
	if n.Dropped {
		return nil
	}
	freeze(n)
	c.keepResults(n)
	c.formats.mend(n)
	showChanges(n)
	markSymbolFont(n)
	c.showSigns(n)
	c.followCells(n)
	c.noteMisdrawn(n)
	switch name := n.Name; {
	case linkElements[name]:
		c.remove(n)
	case unseenElements[name]:
		n.Dropped = true
	case name == "event-listener": // a slide's linked shape has one, and any other may run a macro
		n.Dropped = attribute(n, "action") != "show"
		n.Attrs = slices.DeleteFunc(n.Attrs, func(a xml.Attr) bool {
			return !isDeclaration(a) && !clickAttributes[a.Name.Local]
		})
	case name == "config-item":
		n.Dropped = slices.ContainsFunc(n.Attrs, func(a xml.Attr) bool {
			return outwardSetting().MatchString(a.Value)
		})
	case savedFields[name]:
		*n = node{Text: ownText(n)}
		c.removed = true
	case name == "Relationship":
		c.relationship(n)
		return nil
	case formulaElements[name]:
		c.formulaElement(n)
	case name == "frame":
		c.checkPreview(n)
	case name == "style" && loadsStyle(ownText(n)):
		c.remove(n)
	case name == "binary-data":
		encoded, err := c.base64Picture(ownText(n))
		if err != nil {
			return err
		}
		setText(n, encoded)
		n.Dropped = encoded == ""
	}
	if n.Dropped {
		return nil
	}
	if err := c.attributes(n); err != nil {
		return err
	}
	for _, child := range n.Children {
		if err := c.element(child); err != nil {
			return err
		}
	}
	return nil
}

// checkPreview notes the loss of an OpenDocument object that leaves no picture in its frame.
func (c *cleaner) checkPreview(frame *node) {
	holds := func(name string) bool {
		return slices.ContainsFunc(frame.Children, func(n *node) bool { return n.Name == name })
	}
	if holds("object-ole") && !holds("image") {
		c.removed = true
	}
}

// nowhere replaces the target of a hyperlink, which keeps its look. It cannot stay, because a picture may use the
// relationship of a hyperlink.
const nowhere = "about:blank"

// relationship keeps an OOXML relationship only if it leads to a member.
func (c *cleaner) relationship(n *node) {
	kind, target := attribute(n, "Type"), attribute(n, "Target")
	external := attribute(n, "TargetMode") == "External"
	plain := func(name, value string) xml.Attr { return xml.Attr{Name: xml.Name{Local: name}, Value: value} }
	n.Attrs = []xml.Attr{plain("Id", attribute(n, "Id")), plain("Type", kind)}
	n.Children = nil
	switch {
	case path.Base(kind) == "hyperlink":
		n.Attrs = append(n.Attrs, plain("Target", nowhere), plain("TargetMode", "External"))
	case !external && c.isTarget(target):
		n.Attrs = append(n.Attrs, plain("Target", target))
	case path.Base(kind) == "attachedTemplate", !external && target == "NULL":
		n.Dropped = true
	default:
		c.remove(n)
	}
}

func (c *cleaner) isTarget(target string) bool {
	name, fromRoot := strings.CutPrefix(target, "/")
	if !fromRoot {
		name = path.Join(path.Dir(path.Dir(c.part)), target) // the part is in a folder named _rels
	}
	unescaped, _ := url.PathUnescape(name)
	return !strings.ContainsAny(target, `:\`) && (c.members[name] || c.members[unescaped])
}
