package unlink

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/xmltree"
)

type node = xmltree.Element

// attribute is the value of the first attribute with this name, under any prefix.
func attribute(n *node, name string) string {
	for _, a := range n.Attrs {
		if a.Name.Local == name && !isDeclaration(a) {
			return a.Value
		}
	}
	return ""
}

func isDeclaration(a xml.Attr) bool {
	_, declares := xmltree.DeclaredPrefix(a)
	return declares
}

// ownText is the text directly inside an element.
func ownText(n *node) string {
	var text strings.Builder
	for _, child := range n.Children {
		text.WriteString(child.Text)
	}
	return text.String()
}

func setText(n *node, text string) { n.Children = []*node{{Text: text}} }

func isXML(data []byte) bool {
	head := data[:min(len(data), 1024)]
	return bytes.HasPrefix(bytes.TrimSpace(xmltree.Source(head)), []byte("<"))
}

var errNotXML = unsure("a part is not well-formed XML")

// condition is one of those that PowerPoint writes into VML, which are no XML.
var condition = lazy.Regexp(`<!\[(if [^\]<>]*|endif)\]>`)

// parse leaves out comments, processing instructions and the DTD, so an entity that the DTD declares is an error.
func parse(data []byte) (*node, error) {
	source := xmltree.Source(data)
	if condition().Match(source) { // which spares the other parts a copy
		source = condition().ReplaceAll(source, nil)
	}
	root, err := xmltree.Parse(context.Background(), source, xmltree.Options{
		Subject: "a part", MaxDepth: 256, MaxElements: 1 << 20, MaxTextRuns: 1 << 19, MaxAttributes: 4 << 20,
		Unclosed: "br", // Excel leaves these open in VML.
		Opened:   refuseOddNames,
	})
	switch {
	case errors.Is(err, fault.TooLarge):
		return nil, unsure("a part has too many elements")
	case err != nil, xmltree.HasUnknownCharset(data):
		return nil, errNotXML
	}
	return root, nil
}

// refuseOddNames stops names that two parsers could split at different colons.
func refuseOddNames(n *node) error {
	isOdd := func(a xml.Attr) bool { return strings.Contains(a.Name.Local, ":") }
	if strings.Contains(n.Name, ":") || slices.ContainsFunc(n.Attrs, isOdd) {
		return errNotXML
	}
	return nil
}

var (
	textEscaper      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attributeEscaper = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;")
)

func write(n *node, out *bytes.Buffer) {
	if n.Dropped {
		return
	}
	if n.Name == "" {
		out.WriteString(textEscaper.Replace(n.Text))
		return
	}
	name := xmltree.Spelled(xml.Name{Space: n.Prefix, Local: n.Name})
	out.WriteString("<" + name)
	for _, a := range n.Attrs {
		out.WriteString(" " + xmltree.Spelled(a.Name) + `="` + attributeEscaper.Replace(a.Value) + `"`)
	}
	if len(n.Children) == 0 {
		out.WriteString("/>")
		return
	}
	out.WriteByte('>')
	for _, child := range n.Children {
		write(child, out)
	}
	out.WriteString("</" + name + ">")
}
