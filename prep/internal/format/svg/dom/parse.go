package dom

import (
	"context"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/xmltree"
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
	XLinkAddress = xmltree.XLinkAddress
	HTMLAddress  = "http://www.w3.org/1999/xhtml"
)

// Parse reads a file.
func Parse(ctx context.Context, data []byte) (*Tree, error) {
	source, err := readSource(data)
	if err != nil {
		return nil, err
	}
	if source, err = expandEntities(source); err != nil {
		return nil, err
	}
	t := &Tree{Bytes: len(source), ids: map[string]*Element{}}
	t.Root, err = xmltree.Parse(ctx, source, xmltree.Options{
		Subject: "an SVG", Strict: true,
		MaxDepth: MaxDepth, MaxElements: maxElements, MaxTextRuns: maxTextRuns, MaxAttributes: maxAttributes,
		Spaces:         map[string]xmltree.Space{SVGAddress: SVG, HTMLAddress: HTML},
		DefaultAddress: SVGAddress, // SVG that was copied out of a web page declares none
		Opened:         t.add,
		IgnoresSpace:   ignoresSpace,
		Instruction:    func(target string) { t.LinkedSheet = t.LinkedSheet || target == "xml-stylesheet" },
	})
	if err != nil {
		return nil, err
	}
	if !t.Root.Is("svg") {
		return nil, fault.Damaged.Errorf("its outermost element is not in SVG's namespace, " + SVGAddress)
	}
	return t, nil
}

func ignoresSpace(e *Element) bool {
	return e.Space == SVG && !slices.Contains([]string{"text", "tspan", "textPath", "a", "foreignObject"}, e.Name)
}

// add reads an element as a browser would, and notes its id.
func (t *Tree) add(e *Element) error {
	inHTML := e.Parent.Is("foreignObject") || e.Parent != nil && e.Parent.Space == HTML
	if e.Space == SVG && inHTML && e.Name != "svg" {
		e.Space = HTML
	}
	if id, _ := e.Lookup("id"); id != "" && t.ids[id] == nil {
		t.ids[id] = e
	}
	for i, a := range e.Attrs {
		if e.Attrs[i].Value = onOneLine(a.Value); a.Name.Local == "href" {
			e.Attrs[i].Value = plainLink(a.Value)
		}
	}
	e.Href = plainLink(e.Href)
	return nil
}

// onOneLine does what XML 3.3.3 asks for, and the decoder leaves out.
func onOneLine(value string) string {
	return strings.ReplaceAll(strings.ReplaceAll(value, "\n", " "), "\t", " ")
}

// plainLink spells the scheme of a data URL in lower case.
func plainLink(link string) string {
	link = strings.TrimSpace(onOneLine(link))
	if scheme, rest, _ := strings.Cut(link, ":"); scheme != "data" && strings.EqualFold(scheme, "data") {
		return "data:" + rest
	}
	return link
}
