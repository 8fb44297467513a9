package unlink

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxNodes = 1 << 20 // in one part
	maxDepth = 256
)

// node is an element, or a run of text if it has no name. Name.Space holds the prefix, as it was written.
type node struct {
	name       xml.Name
	attributes []xml.Attr
	children   []*node
	text       string
	dropped    bool
}

func (n *node) is(name string) bool { return n.name.Local == name }

// attribute is the value of the first attribute with this name, under any prefix.
func (n *node) attribute(name string) string {
	for _, a := range n.attributes {
		if a.Name.Local == name && !isDeclaration(a) {
			return a.Value
		}
	}
	return ""
}

func isDeclaration(a xml.Attr) bool {
	return a.Name.Space == "xmlns" || a.Name == xml.Name{Local: "xmlns"}
}

// all visits n and what it holds, in the order of the document.
func (n *node) all(yield func(*node) bool) { n.visit(yield) }

func (n *node) visit(yield func(*node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.children {
		if !child.visit(yield) {
			return false
		}
	}
	return true
}

// ownText is the text directly inside an element.
func (n *node) ownText() string {
	var text strings.Builder
	for _, child := range n.children {
		text.WriteString(child.text)
	}
	return text.String()
}

func (n *node) setText(text string) { n.children = []*node{{text: text}} }

// toUTF8 undoes UTF-16 and drops a byte order mark. Other encodings are named in the declaration.
func toUTF8(data []byte) []byte {
	decoder := encoding.Nop.NewDecoder()
	switch {
	case bytes.HasPrefix(data, []byte("<\x00")):
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case bytes.HasPrefix(data, []byte("\x00<")):
		decoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(decoder), data) // what is cut short fails to parse
	return decoded
}

func isXML(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(toUTF8(data[:min(len(data), 1024)])), []byte("<"))
}

func charsetReader(label string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return r, nil
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return charset.NewDecoder().Reader(r), nil
}

var errNotXML = unsure("a part is not well-formed XML")

// parse leaves out comments, processing instructions and the DTD, so an entity that the DTD declares is an error.
func parse(data []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(toUTF8(data)))
	decoder.CharsetReader = charsetReader
	top := &node{}
	open := []*node{top}
	for nodes := 0; nodes < maxNodes && len(open) <= maxDepth; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 && len(top.children) == 1 {
			return top.children[0], nil
		}
		if err != nil {
			return nil, errNotXML
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			oddName := func(a xml.Attr) bool { return strings.Contains(a.Name.Local, ":") }
			if strings.Contains(token.Name.Local, ":") || slices.ContainsFunc(token.Attr, oddName) {
				return nil, errNotXML
			}
			element := &node{name: token.Name, attributes: token.Attr}
			parent.children = append(parent.children, element)
			open = append(open, element)
			nodes += 1 + len(token.Attr)/4
		case xml.EndElement:
			for open[len(open)-1].is("br") && token.Name.Local != "br" { // Excel leaves these open in VML.
				open = open[:len(open)-1]
			}
			if open[len(open)-1].name != token.Name {
				return nil, errNotXML
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if parent != top {
				parent.children = append(parent.children, &node{text: string(token)})
				nodes++
			}
		}
	}
	return nil, unsure("a part has too many elements")
}

var (
	textEscaper      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attributeEscaper = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;")
)

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func (n *node) write(out *bytes.Buffer) {
	if n.dropped {
		return
	}
	if n.is("") {
		out.WriteString(textEscaper.Replace(n.text))
		return
	}
	out.WriteString("<" + qualified(n.name))
	for _, a := range n.attributes {
		out.WriteString(" " + qualified(a.Name) + `="` + attributeEscaper.Replace(a.Value) + `"`)
	}
	if len(n.children) == 0 {
		out.WriteString("/>")
		return
	}
	out.WriteByte('>')
	for _, child := range n.children {
		child.write(out)
	}
	out.WriteString("</" + qualified(n.name) + ">")
}
