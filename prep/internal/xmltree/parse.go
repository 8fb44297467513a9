package xmltree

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

// XLinkAddress is the namespace of links.
const XLinkAddress = "http://www.w3.org/1999/xlink"

// Options say how a format is read. All but the subject and the limits may be left out.
type Options struct {
	Subject                                           string // what errors call the file, such as "an SVG"
	MaxDepth, MaxElements, MaxTextRuns, MaxAttributes int

	Spaces         map[string]Space // by address
	DefaultAddress string           // of a file that declares no namespace
	Strict         bool             // refuse a repeated attribute, and a prefix that is not declared
	Unclosed       string           // the name of an element that may lack its end tag

	Opened       func(*Element) error       // is given each element before its children are read
	IgnoresSpace func(parent *Element) bool // reports whether to leave out a run of white space
	Instruction  func(target string)        // is given each processing instruction
}

// parser checks what the raw decoder does not: nesting, prefixes and repeated attributes.
type parser struct {
	Options
	root, open *Element
	depth      int
	elements   int
	textRuns   int
	addresses  map[string][]string // of each prefix, the innermost last
	names      []xml.Name          // scratch
}

// Parse reads the result of [Source] up to the end of its outermost element, and returns that.
func Parse(ctx context.Context, source []byte, options Options) (*Element, error) {
	p := parser{Options: options, addresses: map[string][]string{
		"": {options.DefaultAddress}, "xlink": {XLinkAddress}, "xml": {"xml"}, "xmlns": {"xmlns"},
	}}
	if bytes.Count(source, []byte("=")) > p.MaxAttributes { // the decoder holds all of a tag's before they are seen
		return nil, fault.TooLarge.Errorf("%s may have %d attributes", p.Subject, p.MaxAttributes)
	}
	in := &input{Reader: *bytes.NewReader(source)}
	decoder := xml.NewDecoder(in)
	decoder.Entity = map[string]string{"nbsp": "\u00a0"}
	for p.root == nil || p.open != nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		line, _ := decoder.InputPos()
		if in.ended {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			mistake := mistakeIn(source[start:decoder.InputOffset()])
			return nil, fault.Damaged.Errorf("its XML is malformed on line %d%s", line, mistake)
		}
		if err := p.take(token); errors.Is(err, fault.TooLarge) {
			return nil, err
		} else if err != nil {
			return nil, fault.Damaged.Errorf("its XML is malformed on line %d: %w", line, err)
		}
	}
	return p.root, nil
}

func (p *parser) take(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		return p.push(t)
	case xml.EndElement:
		return p.pop(t)
	case xml.CharData:
		if p.open == nil || p.IgnoresSpace != nil && len(bytes.TrimSpace(t)) == 0 && p.IgnoresSpace(p.open) {
			return nil
		}
		if p.textRuns++; p.textRuns > p.MaxTextRuns {
			return fault.TooLarge.Errorf("%s may have %d runs of text", p.Subject, p.MaxTextRuns)
		}
		p.open.Children = append(p.open.Children, &Element{Text: string(t), Parent: p.open})
	case xml.ProcInst:
		if p.Instruction != nil {
			p.Instruction(t.Target)
		}
	}
	return nil
}

func (p *parser) push(start xml.StartElement) error {
	if p.elements++; p.elements > p.MaxElements {
		return fault.TooLarge.Errorf("%s may have %d elements", p.Subject, p.MaxElements)
	}
	if p.depth++; p.depth > p.MaxDepth {
		return fault.TooLarge.Errorf("%s may nest its elements %d deep", p.Subject, p.MaxDepth)
	}
	e := &Element{Name: start.Name.Local, Prefix: start.Name.Space, Attrs: start.Attr, Parent: p.open}
	for _, a := range e.Attrs {
		if prefix, ok := DeclaredPrefix(a); ok {
			p.addresses[prefix] = append(p.addresses[prefix], a.Value)
		}
	}
	for _, a := range e.Attrs {
		if a.Name.Local == "href" && (a.Name.Space == "" || e.Href == "" && p.address(a.Name.Space) == XLinkAddress) {
			e.Href = strings.TrimSpace(a.Value)
		}
	}
	if p.open == nil {
		p.root = e
	} else {
		p.open.Children = append(p.open.Children, e)
	}
	p.open, e.Space = e, p.Spaces[p.address(e.Prefix)]
	if err := p.checkNames(e); err != nil || p.Opened == nil {
		return err
	}
	return p.Opened(e)
}

func (p *parser) checkNames(e *Element) error {
	if !p.Strict {
		return nil
	}
	undeclared := e.Prefix != "" && p.address(e.Prefix) == ""
	p.names = p.names[:0]
	for _, a := range e.Attrs {
		p.names = append(p.names, a.Name)
		undeclared = undeclared || a.Name.Space != "" && p.address(a.Name.Space) == ""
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
	for p.open != nil && p.open.Name == p.Unclosed && end.Name.Local != p.Unclosed {
		p.close()
	}
	if p.open == nil || end.Name != (xml.Name{Space: p.open.Prefix, Local: p.open.Name}) {
		return fault.Damaged.Errorf("an end tag does not match the element that is open")
	}
	p.close()
	return nil
}

func (p *parser) close() {
	for _, a := range p.open.Attrs {
		if prefix, ok := DeclaredPrefix(a); ok {
			p.addresses[prefix] = p.addresses[prefix][:len(p.addresses[prefix])-1]
		}
	}
	p.open = p.open.Parent
	p.depth--
}

func (p *parser) address(prefix string) string {
	if declared := p.addresses[prefix]; len(declared) > 0 {
		return declared[len(declared)-1]
	}
	return ""
}
