package unlink

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/format/office/opc"
)

const stylesPart = "xl/styles.xml"

var countsFrom1904 = lazy.Regexp(`\sdate1904\s*=\s*["'](1|true)["']`)

// cellFormats gives a cell a number format of its own where LibreOffice would draw another text than Excel does. Its
// value stays, but for rounding, since charts and rules use it.
type cellFormats struct {
	root    *opc.Node
	styles  []*opc.Node
	fonts   []*opc.Node
	formats map[int]func() *numfmt.Format // by their numbers
	lastID  int
	added   map[restyling]int // the index of each new style

	from1904 bool
}

type restyling struct {
	style int
	numfmt.Respelling
}

// readFormats returns nil for a file that is no workbook.
func (c *cleaner) readFormats(ctx context.Context, workbook []byte) (*cellFormats, error) {
	root, err := c.readPart(ctx, stylesPart)
	if root == nil {
		return nil, err
	}
	f := &cellFormats{root: root, formats: map[int]func() *numfmt.Format{}, added: map[restyling]int{}}
	f.from1904 = countsFrom1904().Match(workbook)
	f.styles = slices.Collect(f.root.Child("cellXfs").Named("xf"))
	f.fonts = slices.Collect(f.root.Child("fonts").Named("font"))
	const builtIn = 164
	for f.lastID = range builtIn {
		f.formats[f.lastID] = numfmt.Lazily(numfmt.BuiltIn(f.lastID))
	}
	for format := range f.root.Below("numFmt") {
		id := format.Int("numFmtId", 0)
		if f.lastID = max(f.lastID, id); format.Parent.Name == "numFmts" {
			f.formats[id] = numfmt.Lazily(format.Attr("formatCode"))
		}
	}
	return f, nil
}

// mend restyles the cells of a sheet that need it. It cannot judge a formula that has no result.
func (f *cellFormats) mend(n *node) {
	if f == nil || n.Name != "sheetData" {
		return
	}
	view := (*opc.Node)(n.Parent).Child("sheetViews", "sheetView")
	sheet := numfmt.Sheet{HidesZeros: !view.Flag("showZeros", true), From1904: f.from1904}
	for cell := range (*opc.Node)(n).Below("c") {
		number, err := strconv.ParseFloat(strings.TrimSpace(cell.Child("v").Content()), 64)
		wanted := restyling{style: cell.Int("s", 0)}
		switch kind := cmp.Or(cell.Attr("t"), "n"); {
		case err != nil || wanted.style < 0 || wanted.style >= len(f.styles):
		case kind == "b":
			wanted.Respelling = f.formatOf(wanted.style).ForTruths()
		case kind == "n":
			format := f.formatOf(wanted.style)
			wanted.Respelling = format.ForNumber(number, sheet)
			if nudged := format.Nudged(number); nudged != number {
				setText((*node)(cell.Child("v")), strconv.FormatFloat(nudged, 'g', -1, 64))
			}
		}
		if wanted.Code != "" {
			cell.Attrs = withAttribute(cell.Attrs, "s", strconv.Itoa(f.indexOf(wanted)))
		}
	}
}

func (f *cellFormats) formatOf(style int) *numfmt.Format {
	if format := f.formats[f.styles[style].Int("numFmtId", 0)]; format != nil {
		return format()
	}
	return numfmt.Parse("")
}

// indexOf adds the style if it is new.
func (f *cellFormats) indexOf(wanted restyling) int {
	if index, isKnown := f.added[wanted]; isKnown {
		return index
	}
	f.lastID++
	id, style := strconv.Itoa(f.lastID), node(*f.styles[wanted.style])
	style.Attrs = withAttribute(withAttribute(style.Attrs, "numFmtId", id), "applyNumberFormat", "1")
	if font := f.styles[wanted.style].Int("fontId", 0); wanted.Colour > 0 && font >= 0 && font < len(f.fonts) {
		coloured := strconv.Itoa(f.addFont(font, wanted.Colour))
		style.Attrs = withAttribute(withAttribute(style.Attrs, "fontId", coloured), "applyFont", "1")
	}
	style.Parent.Children = append(style.Parent.Children, &style)

	list := (*node)(f.root.Child("numFmts"))
	if list == nil {
		list = &node{Prefix: f.root.Prefix, Name: "numFmts"}
		f.root.Children = slices.Insert(f.root.Children, 0, list)
	}
	attributes := withAttribute(withAttribute(nil, "numFmtId", id), "formatCode", wanted.Code)
	list.Children = append(list.Children, &node{Prefix: list.Prefix, Name: "numFmt", Attrs: attributes})
	f.added[wanted] = len(f.styles) + len(f.added)
	return f.added[wanted]
}

// addFont gives the index of a new font that is like another, but for its colour.
func (f *cellFormats) addFont(like, colour int) int {
	const beforePalette = 7 // as fonts count colours
	font := *f.fonts[like]
	index := withAttribute(nil, "indexed", strconv.Itoa(beforePalette+colour))
	font.Children = slices.DeleteFunc(slices.Clone(font.Children), func(n *node) bool { return n.Name == "color" })
	font.Children = append(font.Children, &node{Prefix: font.Prefix, Name: "color", Attrs: index})
	font.Parent.Children, f.fonts = append(font.Parent.Children, (*node)(&font)), append(f.fonts, &font)
	return len(f.fonts) - 1
}

func withAttribute(all []xml.Attr, name, value string) []xml.Attr {
	set := xml.Attr{Name: xml.Name{Local: name}, Value: value}
	return append(slices.DeleteFunc(slices.Clone(all), func(a xml.Attr) bool { return a.Name == set.Name }), set)
}

// part is the styles with those that were added. It is complete once all sheets have been mended.
func (f *cellFormats) part() []byte {
	var out bytes.Buffer
	write((*node)(f.root), &out)
	return out.Bytes()
}
