package unlink

import (
	"cmp"
	"context"
	"encoding/xml"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/symbol"
)

// markSymbolFont gives a sheet's font of symbols its character set, without which LibreOffice draws plain letters.
func markSymbolFont(n *node) {
	if n.Name != "font" && n.Name != "rPr" {
		return
	}
	isName := func(child *node) bool {
		return (child.Name == "name" || child.Name == "rFont") && symbol.IsFont(attribute(child, "val"))
	}
	isSet := func(child *node) bool { return child.Name == "charset" }
	if slices.ContainsFunc(n.Children, isName) && !slices.ContainsFunc(n.Children, isSet) {
		symbols := xml.Attr{Name: xml.Name{Local: "val"}, Value: "2"}
		n.Children = append(n.Children, &node{Prefix: n.Prefix, Name: "charset", Attrs: []xml.Attr{symbols}})
	}
}

// readStyleFonts gives the font that each style of a Word file names.
func (c *cleaner) readStyleFonts(ctx context.Context) (map[string]string, error) {
	root, err := c.readPart(ctx, "word/styles.xml")
	if root == nil {
		return nil, err
	}
	fonts := map[string]string{}
	for style := range root.Named("style") {
		fonts[style.Attr("styleId")] = style.Child("rPr", "rFonts").Attr("ascii")
	}
	delete(fonts, "")
	return fonts, nil
}

// showSigns spells the signs of a symbol font as themselves in a run of a Word file or a slide. Without that font,
// LibreOffice draws them as letters or boxes.
func (c *cleaner) showSigns(n *node) {
	c.caveats.AddIf(isWebdings(n), caveat.SignsUndrawn)
	if n.Name != "r" {
		return
	}
	run := (*opc.Node)(n)
	font := cmp.Or(run.Child("rPr", "rFonts").Attr("ascii"), run.Child("rPr", "rFonts").Attr("asciiTheme"),
		run.Child("rPr", "latin").Attr("typeface"), c.styleFonts[run.Child("rPr", "rStyle").Attr("val")],
		c.styleFonts[(*opc.Node)(n.Parent).Child("pPr", "pStyle").Attr("val")])
	if !symbol.IsFont(font) {
		return
	}
	for text := range run.Named("t") {
		setText((*node)(text), strings.Map(func(letter rune) rune {
			sign, _ := utf8.DecodeRuneInString(symbol.InFont(string(letter), font))
			if sign == utf8.RuneError || sign <= unicode.MaxLatin1 { // the font would take it for another of its codes
				c.caveats.AddIf(sign == utf8.RuneError, caveat.SignsUndrawn)
				return letter
			}
			return sign
		}, text.Content()))
	}
}

// isWebdings holds where a cell or a single sign has that font, for which LibreOffice has few signs.
func isWebdings(n *node) bool {
	return slices.Contains([]string{"name", "rFont", "sym"}, n.Name) &&
		strings.EqualFold(attribute(n, "val")+attribute(n, "font")+attribute(n, "typeface"), "webdings")
}
