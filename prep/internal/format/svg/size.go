package svg

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/lazy"
)

var pixelsPerUnit = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
	"em": 16, "rem": 16, "ex": 8,
}

func (d *Drawing) attribute(name string) string {
	if i := slices.IndexFunc(d.root.Attr, func(a xml.Attr) bool { return spelled(a.Name) == name }); i >= 0 {
		return d.root.Attr[i].Value
	}
	return ""
}

// length is in CSS pixels, or 0 if it is absent or relative.
func length(text string) float64 {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	if v, err := strconv.ParseFloat(digits, 64); err == nil && v > 0 {
		return v * pixelsPerUnit[text[len(digits):]]
	}
	return 0
}

// side takes the root's width or height from its style, or else its attribute.
func (d *Drawing) side(name string) float64 {
	for declaration := range strings.SplitSeq(d.attribute("style"), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		if strings.TrimSpace(property) == name && length(value) > 0 {
			return length(value)
		}
	}
	return length(d.attribute(name))
}

const unstatedSide = 1024

// extent is the size in CSS pixels, and the view box that goes with it.
func (d *Drawing) extent() (width, height float64, viewBox string, stated bool) {
	width, height, viewBox = d.side("width"), d.side("height"), d.attribute("viewBox")
	box := append(strings.Fields(strings.ReplaceAll(viewBox, ",", " ")), "", "", "", "")
	switch w, h := length(box[2]), length(box[3]); {
	case w == 0 || h == 0:
		stated = width > 0 && height > 0
		width, height = cmp.Or(width, unstatedSide), cmp.Or(height, unstatedSide)
		return width, height, fmt.Sprintf("0 0 %g %g", width, height), stated
	case width == 0 && height == 0:
		return w, h, viewBox, true
	default:
		return cmp.Or(width, height*w/h), cmp.Or(height, width*h/w), viewBox, true
	}
}

// Size is in whole CSS pixels. Where that would be too coarse or too fine to
// count in, the longest side is 1024.
func (d *Drawing) Size() (size image.Point, stated bool) {
	width, height, _, stated := d.extent()
	if longest := max(width, height); longest < 8 || longest > 1<<18 {
		width, height = width*unstatedSide/longest, height*unstatedSide/longest
	}
	return image.Pt(max(1, int(math.Round(width))), max(1, int(math.Round(height)))), stated
}

var (
	sizeInStyle       = lazy.Regexp(`(?i)(^|;)\s*(max-|min-)?(width|height)\s*:[^;]*`)
	backgroundInStyle = lazy.Regexp(`(?i)background[\w-]*\s*:[^;]*`)
)

// Document writes an SVG of a number of pixels that shows a region.
func (d *Drawing) Document(region image.Rectangle, pixels image.Point) []byte {
	var out bytes.Buffer
	size, _ := d.Size()
	if region.Size() == size {
		d.write(&out, pixels)
		return out.Bytes()
	}
	background := strings.Join(backgroundInStyle().FindAllString(d.attribute("style"), -1), ";")
	// An outer element crops it, so that percentages keep their meaning. A rule
	// for svg matches that one too, and must not take effect twice.
	writeStart(&out, with(xml.StartElement{Name: xml.Name{Local: "svg"}},
		"xmlns", namespace, "width", strconv.Itoa(pixels.X), "height", strconv.Itoa(pixels.Y),
		"preserveAspectRatio", "none",
		"viewBox", fmt.Sprint(region.Min.X, region.Min.Y, region.Dx(), region.Dy()),
		"style", forcedSize(pixels)+"opacity:1;filter:none;"+background))
	d.write(&out, size)
	out.WriteString("</svg>")
	return out.Bytes()
}

// forcedSize wins over the drawing's style sheets.
func forcedSize(size image.Point) string {
	return fmt.Sprintf("width:%dpx;height:%dpx;", size.X, size.Y)
}

const namespace = "http://www.w3.org/2000/svg"

// write adds the namespaces, which SVG that was copied out of a web page lacks.
func (d *Drawing) write(out *bytes.Buffer, size image.Point) {
	_, _, viewBox, _ := d.extent()
	style := strings.TrimLeft(sizeInStyle().ReplaceAllString(d.attribute("style"), ""), "; ")
	writeStart(out, with(d.root, "xmlns", namespace, "xmlns:xlink", "http://www.w3.org/1999/xlink",
		"x", "0", "y", "0", "width", strconv.Itoa(size.X), "height", strconv.Itoa(size.Y), "viewBox", viewBox,
		rootMark, "", "style", forcedSize(size)+style))
	out.Write(d.body.Bytes())
	out.WriteString("</" + spelled(d.root.Name) + ">")
}

// with sets attributes, given as names and values in turn.
func with(element xml.StartElement, pairs ...string) xml.StartElement {
	element = element.Copy()
	for pair := range slices.Chunk(pairs, 2) {
		element.Attr = slices.DeleteFunc(element.Attr, func(a xml.Attr) bool { return spelled(a.Name) == pair[0] })
		element.Attr = append(element.Attr, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return element
}
