// Package svg reads an SVG file, and writes it out again for a renderer: at the
// size wanted, and with no reference to any other file.
package svg

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/prep/internal/lazy"
	"viewimage/prep/internal/raster"
)

const (
	maxBytes    = 64 << 20 // once unpacked
	maxElements = 500_000

	// maxDepth is within what a browser parses. Past its own limit, it draws the icon of a broken image.
	maxDepth = 1000
)

// Drawing is a parsed SVG file.
type Drawing struct {
	root xml.StartElement
	body bytes.Buffer // all inside the root

	HasHTML      bool // in foreignObject, which only a browser draws
	NeedsBrowser bool // for features that other renderers ignore
	HasAnimation bool
	HasLinks     bool // to other files, which have been taken out
}

var start = lazy.Regexp(
	`(?s)^\s*(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(\[.*?\]\s*)?>\s*)*<(\w+:)?svg[\s>/]`)

// Is reports whether data is SVG, plain or gzipped.
func Is(data []byte) bool {
	head, _ := io.ReadAll(io.LimitReader(text(data), 32<<10)) // what can be read decides
	return start().Match(head)
}

func text(data []byte) io.Reader {
	var r io.Reader = bytes.NewReader(data)
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = unpacked
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Parse reads a drawing.
func Parse(data []byte) (*Drawing, error) {
	source, err := io.ReadAll(io.LimitReader(text(data), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(source) > maxBytes {
		return nil, fmt.Errorf("an SVG may have %d MiB: %w", maxBytes>>20, raster.ErrTooLarge)
	}
	decoder := xml.NewDecoder(bytes.NewReader(source))
	decoder.CharsetReader = charsetReader
	if decoder.Entity, err = entities(source); err != nil {
		return nil, err
	}
	d, inside := &Drawing{}, newNesting()
	for elements := 0; ; {
		token, err := decoder.RawToken()
		if err != nil {
			return nil, xmlError(err, source)
		}
		switch t := token.(type) {
		case xml.StartElement:
			elements++
			if elements > maxElements {
				return nil, fmt.Errorf("an SVG may have %d elements: %w", maxElements, raster.ErrTooLarge)
			}
			if len(inside.open) == maxDepth {
				return nil, fmt.Errorf("an SVG may nest its elements %d deep: %w", maxDepth, raster.ErrTooLarge)
			}
			err = inside.push(t)
			d.inspect(&t)
			if elements == 1 {
				d.root = t
			} else {
				writeStart(&d.body, t)
			}
		case xml.EndElement:
			if err = inside.pop(t); err == nil && len(inside.open) == 0 {
				return d, nil
			}
			d.body.WriteString("</" + spelled(t.Name) + ">")
		case xml.CharData:
			if elements > 0 {
				d.writeText(inside.innermost(), string(t))
			}
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return nil, fmt.Errorf("its XML is malformed on line %d: %w", line, err)
		}
	}
}

func (d *Drawing) writeText(parent xml.Name, text string) {
	if parent.Local == "style" {
		d.inspectCSS(text)
		text = strings.ReplaceAll(text, ":root", "["+rootMark+"]")
	} else if isText(parent) {
		text = spaces.Replace(text) // as browsers do; the others would join the words
	}
	_ = xml.EscapeText(&d.body, []byte(text)) // a buffer cannot fail
}

// xmlError drops the parser's message, which may quote the file.
func xmlError(err error, source []byte) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok || strings.Contains(syntax.Msg, "unexpected EOF"):
		return raster.ErrCutShort
	case strings.Contains(syntax.Msg, "entity") && bytes.Contains(source, []byte("<!ENTITY")):
		return raster.Unsupported("an entity that is not plain text")
	}
	return fmt.Errorf("its XML is malformed on line %d", syntax.Line)
}

// rootMark stands in for :root, which would mean the element that crops a region.
const rootMark = "data-viewimage-root"

func charsetReader(name string, r io.Reader) (io.Reader, error) {
	if encoding, err := htmlindex.Get(name); err == nil && !strings.HasPrefix(strings.ToLower(name), "utf-16") {
		return encoding.NewDecoder().Reader(r), nil
	}
	return r, nil // UTF-16 was decoded by its byte order mark
}

var entity = lazy.Regexp(`<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')\s*>`)

// entities takes those that are plain text, as Illustrator writes them. The use
// of any other is an error.
func entities(source []byte) (map[string]string, error) {
	known, expanded := map[string]string{"nbsp": "\u00a0"}, 0
	for _, m := range entity().FindAllSubmatch(source[:min(len(source), 32<<10)], 256) {
		known[string(m[1])] = string(m[2]) + string(m[3])
		expanded += len(m[0]) * bytes.Count(source, []byte("&"+string(m[1])+";"))
	}
	if expanded > maxBytes {
		return nil, fmt.Errorf("its entities come to over %d MiB: %w", maxBytes>>20, raster.ErrTooLarge)
	}
	return known, nil
}

func spelled(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func writeStart(out *bytes.Buffer, element xml.StartElement) {
	out.WriteString("<" + spelled(element.Name))
	for _, a := range element.Attr {
		out.WriteString(" " + spelled(a.Name) + `="`)
		// A parser would have made spaces of these, had they not been escaped.
		_ = xml.EscapeText(out, []byte(spaces.Replace(a.Value))) // a buffer cannot fail
		out.WriteString(`"`)
	}
	out.WriteString(">")
}

var spaces = strings.NewReplacer("\n", " ", "\t", " ")
