package dom

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"viewimage/env/fault"
)

const (
	maxElements   = 500_000
	maxTextRuns   = 2 * maxElements
	maxAttributes = 10 * maxElements

	// MaxDepth is within what a browser parses. Past its own limit, it draws the icon of a broken image.
	MaxDepth = 1000
)

// The addresses of namespaces.
const (
	SVGAddress   = "http://www.w3.org/2000/svg"
	XLinkAddress = "http://www.w3.org/1999/xlink"
	HTMLAddress  = "http://www.w3.org/1999/xhtml"
)

// parser checks what the raw decoder does not: nesting, prefixes and repeated attributes.
type parser struct {
	tree      Tree
	open      *Element
	depth     int
	elements  int
	textRuns  int
	addresses map[string][]string // of each prefix, the innermost last
	names     []xml.Name          // scratch
}

// Parse reads a file.
func Parse(ctx context.Context, data []byte) (*Tree, error) {
	source, err := readSource(data)
	if err != nil {
		return nil, err
	}
	if source, err = expandEntities(source); err != nil {
		return nil, err
	}
	if bytes.Count(source, []byte("=")) > maxAttributes { // the decoder holds all those of a tag before they are seen
		return nil, fault.TooLarge.Errorf("an SVG may have %d attributes", maxAttributes)
	}
	decoder := xml.NewDecoder(bytes.NewReader(source))
	decoder.Entity = map[string]string{"nbsp": "\u00a0"}
	p := parser{
		tree: Tree{Bytes: len(source), ids: map[string]*Element{}},
		// SVG that was copied out of a web page declares no namespace.
		addresses: map[string][]string{"": {SVGAddress}, "xlink": {XLinkAddress}, "xml": {"xml"}, "xmlns": {"xmlns"}},
	}
	for p.tree.Root == nil || p.open != nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		token, err := decoder.RawToken()
		if err != nil {
			return nil, xmlError(err, decoder)
		}
		if err := p.take(token); errors.Is(err, fault.TooLarge) {
			return nil, err
		} else if err != nil {
			line, _ := decoder.InputPos()
			return nil, fault.Damaged.Errorf("its XML is malformed on line %d: %w", line, err)
		}
	}
	if !p.tree.Root.Is("svg") {
		return nil, fault.Damaged.Errorf("its outermost element is not in SVG's namespace, " + SVGAddress)
	}
	return &p.tree, nil
}

// xmlError words the usual mistakes, and drops the decoder's message, which may quote the file.
func xmlError(err error, decoder *xml.Decoder) error {
	cause := ""
	switch message := err.Error(); {
	case errors.Is(err, io.EOF), strings.Contains(message, "unexpected EOF"):
		return io.ErrUnexpectedEOF
	case strings.Contains(message, "character entity"):
		cause = ": an & starts no known entity; write &amp; or the character itself"
	case strings.Contains(message, "invalid UTF-8"):
		cause = ": it is not UTF-8, and declares no other known encoding"
	case strings.Contains(message, "illegal character"):
		cause = ": it has a control character"
	case strings.Contains(message, `"--"`):
		cause = ": a comment has -- in it"
	}
	line, _ := decoder.InputPos()
	return fault.Damaged.Errorf("its XML is malformed on line %d%s", line, cause)
}

func (p *parser) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		return p.push(t)
	case xml.EndElement:
		return p.pop(t)
	case xml.CharData:
		if p.open != nil && (len(bytes.TrimSpace(t)) > 0 || p.open.holdsWords()) {
			if p.textRuns++; p.textRuns > maxTextRuns {
				return fault.TooLarge.Errorf("an SVG may have %d runs of text", maxTextRuns)
			}
			p.open.Children = append(p.open.Children, &Element{Text: string(t), Parent: p.open})
		}
	case xml.ProcInst:
		p.tree.LinkedSheet = p.tree.LinkedSheet || t.Target == "xml-stylesheet"
	}
	return nil
}

// holdsWords reports whether white space in e can matter.
func (e *Element) holdsWords() bool {
	return e.Space != SVG || slices.Contains([]string{"text", "tspan", "textPath", "a", "foreignObject"}, e.Name)
}

func (p *parser) push(start xml.StartElement) error {
	if p.elements++; p.elements > maxElements {
		return fault.TooLarge.Errorf("an SVG may have %d elements", maxElements)
	}
	if p.depth++; p.depth > MaxDepth {
		return fault.TooLarge.Errorf("an SVG may nest its elements %d deep", MaxDepth)
	}
	e := &Element{Name: start.Name.Local, Prefix: start.Name.Space, Attrs: start.Attr, Parent: p.open}
	for _, a := range e.Attrs {
		if prefix, ok := declaredPrefix(a); ok {
			p.addresses[prefix] = append(p.addresses[prefix], a.Value)
		}
	}
	if p.open == nil {
		p.tree.Root = e
	} else {
		p.open.Children = append(p.open.Children, e)
	}
	p.open, e.Space = e, p.spaceOf(e)
	if id, _ := e.Lookup("id"); id != "" && p.tree.ids[id] == nil {
		p.tree.ids[id] = e
	}
	return p.readAttributes(e)
}

func (p *parser) spaceOf(e *Element) Space {
	address := p.address(e.Prefix)
	inHTML := e.Parent.Is("foreignObject") || e.Parent != nil && e.Parent.Space == HTML
	switch {
	case address == HTMLAddress, address == SVGAddress && inHTML && e.Name != "svg": // as a web page would have it
		return HTML
	case address == SVGAddress:
		return SVG
	}
	return Other
}

func (p *parser) readAttributes(e *Element) error {
	undeclared := e.Prefix != "" && p.address(e.Prefix) == ""
	p.names = p.names[:0]
	for i, a := range e.Attrs {
		p.names = append(p.names, a.Name)
		undeclared = undeclared || a.Name.Space != "" && p.address(a.Name.Space) == ""
		// XML 3.3.3 asks for this, and the decoder leaves it out.
		e.Attrs[i].Value = strings.ReplaceAll(strings.ReplaceAll(a.Value, "\n", " "), "\t", " ")
		if a.Name.Local == "href" && (a.Name.Space == "" || e.Href == "" && p.address(a.Name.Space) == XLinkAddress) {
			e.Href = strings.TrimSpace(e.Attrs[i].Value)
			if scheme, rest, _ := strings.Cut(e.Href, ":"); scheme != "data" && strings.EqualFold(scheme, "data") {
				e.Href = "data:" + rest
				e.Attrs[i].Value = e.Href
			}
		}
	}
	slices.SortFunc(p.names, func(a, b xml.Name) int {
		if a.Local == b.Local {
			return strings.Compare(a.Space, b.Space)
		}
		return strings.Compare(a.Local, b.Local)
	})
	switch {
	case len(slices.Compact(p.names)) < len(e.Attrs):
		return fault.Damaged.Errorf("an attribute is repeated")
	case undeclared:
		return fault.Damaged.Errorf("a prefix has no xmlns")
	}
	return nil
}

func (p *parser) pop(end xml.EndElement) error {
	if p.open == nil || end.Name != (xml.Name{Space: p.open.Prefix, Local: p.open.Name}) {
		return fault.Damaged.Errorf("an end tag does not match the element that is open")
	}
	for _, a := range p.open.Attrs {
		if prefix, ok := declaredPrefix(a); ok {
			p.addresses[prefix] = p.addresses[prefix][:len(p.addresses[prefix])-1]
		}
	}
	p.open = p.open.Parent
	p.depth--
	return nil
}

func (p *parser) address(prefix string) string {
	if declared := p.addresses[prefix]; len(declared) > 0 {
		return declared[len(declared)-1]
	}
	return ""
}

func declaredPrefix(a xml.Attr) (prefix string, ok bool) {
	if a.Name.Space == "xmlns" {
		return a.Name.Local, true
	}
	return "", a.Name == xml.Name{Local: "xmlns"}
}
