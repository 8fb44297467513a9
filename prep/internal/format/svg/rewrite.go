package svg

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/xmltree"
)

// rootMark stands in for :root, which would mean the element that crops a region.
const rootMark = "data-viewimage-root"

// rewrite writes a drawing out again for another program: a region of it at a number of pixels, and with no
// reference to any other file.
func rewrite(d *build.Drawing, region image.Rectangle, pixels image.Point) []byte {
	var out bytes.Buffer
	if region.Size() == d.Size() {
		writeElement(&out, sizedRoot(d, pixels))
		return out.Bytes()
	}
	// An outer element crops it, so that percentages keep their meaning. A rule
	// for svg matches that one too, and must not take effect twice.
	background := rootStyle(d, func(name string) bool { return strings.HasPrefix(name, "background") })
	writeElement(&out, with(&dom.Element{Name: "svg", Children: []*dom.Element{sizedRoot(d, d.Size())}},
		"xmlns", dom.SVGAddress, "width", strconv.Itoa(pixels.X), "height", strconv.Itoa(pixels.Y),
		"preserveAspectRatio", "none",
		"viewBox", fmt.Sprint(region.Min.X, region.Min.Y, region.Dx(), region.Dy()),
		"style", forcedSize(pixels)+"opacity:1;filter:none;"+background))
	return out.Bytes()
}

// sizedRoot also adds the namespaces, which SVG that was copied out of a web page lacks.
func sizedRoot(d *build.Drawing, size image.Point) *dom.Element {
	style := rootStyle(d, func(name string) bool {
		side := strings.TrimPrefix(strings.TrimPrefix(name, "max-"), "min-")
		return side != "width" && side != "height"
	})
	box := d.ViewBox
	return with(d.Tree.Root, "xmlns", dom.SVGAddress, "xmlns:xlink", dom.XLinkAddress,
		"x", "0", "y", "0", "width", strconv.Itoa(size.X), "height", strconv.Itoa(size.Y),
		"viewBox", fmt.Sprint(box.Min.X, box.Min.Y, box.Size().X, box.Size().Y),
		rootMark, "", "style", forcedSize(size)+style)
}

// rootStyle is a part of the root's style attribute.
func rootStyle(d *build.Drawing, keep func(name string) bool) string {
	var style strings.Builder
	for _, declaration := range css.ParseDeclarations(d.Tree.Root.Attr("style")) {
		if keep(declaration.Name) {
			style.WriteString(declaration.Name + ":" + declaration.Value + ";")
		}
	}
	return style.String()
}

// forcedSize wins over the drawing's style sheets.
func forcedSize(size image.Point) string {
	return fmt.Sprintf("width:%dpx;height:%dpx;", size.X, size.Y)
}

// with is a copy of e with attributes set, which are given as names and values in turn.
func with(e *dom.Element, pairs ...string) *dom.Element {
	changed := *e
	changed.Attrs = slices.Clone(e.Attrs)
	for pair := range slices.Chunk(pairs, 2) {
		isOld := func(a xml.Attr) bool { return xmltree.Spelled(a.Name) == pair[0] }
		changed.Attrs = slices.DeleteFunc(changed.Attrs, isOld)
		changed.Attrs = append(changed.Attrs, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return &changed
}

func writeElement(out *bytes.Buffer, e *dom.Element) {
	if e.Is("foreignObject") { // as in package build, a label that is too wide keeps its ends
		e = with(e, "overflow", "visible")
	}
	name := xmltree.Spelled(xml.Name{Space: e.Prefix, Local: e.Name})
	out.WriteString("<" + name)
	for _, a := range e.Attrs {
		link := strings.TrimSpace(a.Value)
		if a.Name.Local == "href" && (dom.LeavesFile(link) || e.Name == "image" && strings.HasPrefix(link, "#")) {
			continue
		}
		out.WriteString(" " + xmltree.Spelled(a.Name) + `="`)
		_ = xml.EscapeText(out, []byte(a.Value)) // a buffer cannot fail
		out.WriteString(`"`)
	}
	out.WriteString(">")
	for _, child := range e.Children {
		if child.Name != "" {
			writeElement(out, child)
		} else {
			_ = xml.EscapeText(out, []byte(textFor(e, child.Text)))
		}
	}
	out.WriteString("</" + name + ">")
}

func textFor(parent *dom.Element, text string) string {
	switch parent.Name {
	case "style":
		return strings.ReplaceAll(text, ":root", "["+rootMark+"]")
	case "text", "tspan", "textPath": // as browsers do; the others would join the words
		return strings.NewReplacer("\n", " ", "\t", " ").Replace(text)
	}
	return text
}
