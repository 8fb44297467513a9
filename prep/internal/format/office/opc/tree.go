package opc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/xmltree"
)

const (
	maxPartBytes     = 64 << 20
	maxElements      = maxParsed / 2 // in one part
	maxDepth         = 200
	maxTagAttributes = 100_000

	// These count elements and attributes.
	maxHeld   = 1_000_000 // in memory at once
	maxParsed = 6_000_000 // in all the parts of a file
)

var errTooMuchXML = fault.TooLarge.Errorf(
	"it has over %d million XML elements and attributes, or over %d million in one piece, such as a table",
	maxParsed/1_000_000, maxHeld/1_000_000,
)

// Tree parses a part. One that is missing is nil.
func (p *Package) Tree(ctx context.Context, name string) (*Node, error) {
	return p.Stream(ctx, name, "", nil)
}

// Stream parses a long part without holding it all. Just below the root it looks for an element of the name within.
// As the children of that end, take is given it with only those, which are then forgotten.
func (p *Package) Stream(ctx context.Context, name, within string, take func(*Node) error) (*Node, error) {
	source, err := p.source(ctx, name)
	if len(source) == 0 || err != nil {
		return nil, err
	}
	var held int
	var failure error // the parser would call it malformed XML
	opened := func(e *xmltree.Element) error {
		if parent := e.Parent; parent != nil && parent.Name == within && parent.Parent != nil &&
			parent.Parent.Parent == nil {
			parent.Children = parent.Children[:len(parent.Children)-1]
			if failure = take((*Node)(parent)); failure != nil {
				return failure
			}
			parent.Children, held = append(parent.Children[:0], e), 0
		}
		size := 1 + len(e.Attrs)
		if held += size; held > maxHeld || p.parsed.Add(int64(size)) > maxParsed {
			return errTooMuchXML
		}
		return nil
	}
	parsed, err := xmltree.Parse(ctx, source, xmltree.Options{
		Subject: "a part", MaxDepth: maxDepth, MaxElements: maxElements, MaxTextRuns: maxParsed / 4,
		MaxAttributes: math.MaxInt, Opened: opened, IgnoresSpace: holdsNoText,
	})
	switch {
	case failure != nil:
		return nil, failure
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fault.Damaged.Errorf("the XML of one of its parts ends early")
	case err != nil:
		return nil, err
	}
	root := (*Node)(parsed)
	if take != nil {
		err = take(root.Child(within))
	}
	return root, err
}

func holdsNoText(e *xmltree.Element) bool {
	return e.Name != "t" && e.Name != "delText" && e.Name != "instrText"
}

func (p *Package) source(ctx context.Context, name string) ([]byte, error) {
	const cheapParsed = 50_000
	file := p.File(name)
	switch {
	case file == nil:
		return nil, nil
	case file.UncompressedSize64 > maxPartBytes:
		return nil, fault.TooLarge.Errorf("one of its parts has over %d MiB of XML", maxPartBytes>>20)
	case p.parsed.Load() > cheapParsed:
		if err := admit.Costly(ctx); err != nil {
			return nil, err
		}
	}
	if p.unpacked.Add(int64(file.UncompressedSize64)) > 2*maxPartBytes { // one part may be named many times
		return nil, fault.TooLarge.Errorf("its parts have over %d MiB of XML", 2*maxPartBytes>>20)
	}
	data, err := p.zipped.Read(ctx, file)
	if err != nil {
		return nil, err
	}
	source := xmltree.Source(data)
	if bytes.Count(source, []byte("<"))-bytes.Count(source, []byte("</")) > maxElements { // sooner than the parser
		return nil, fault.TooLarge.Errorf("one of its parts has over %d million XML elements", maxElements/1_000_000)
	}
	for tag := range bytes.SplitSeq(source, []byte("<")) { // the decoder holds a tag's attributes before they are seen
		if len(tag) > maxTagAttributes && bytes.Count(tag, []byte("=")) > maxTagAttributes {
			return nil, errTooMuchXML
		}
	}
	return source, nil
}
