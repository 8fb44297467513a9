package svg

import (
	"encoding/xml"
	"slices"
	"strings"

	"viewimage/prep/internal/lazy"
)

// What follows is ignored or drawn wrongly by rsvg-convert 2.54.
var (
	webElements = []string{"feDropShadow", "textPath"}
	webCSS      = lazy.Regexp(`(?i)\b(var|calc|oklch|oklab|lab|lch|hwb|color|color-mix|light-dark|` +
		`circle|ellipse|inset|polygon|path)\(|` +
		`\bbackground(-color|-image)?\s*:|transform-(box|origin)|@font-face|non-scaling-stroke|` +
		`\d(vw|vh|vmin|vmax)\b|` +
		`(dominant|alignment)-baseline\s*:\s*(middle|central|hanging|text-|mathematical|ideographic|before|after)`)
	webImage = lazy.Regexp(`^data:image/(webp|avif)`)
	aList    = lazy.Regexp(`\S[\s,]+\S`)
)

func isText(name xml.Name) bool {
	return name.Local == "text" || name.Local == "tspan" || name.Local == "textPath"
}

func placesGlyphs(a xml.Attr) bool {
	name := a.Name.Local
	isPosition := slices.Contains([]string{"x", "y", "dx", "dy"}, name)
	return name == "textLength" || name == "rotate" || isPosition && aList().MatchString(a.Value)
}

func (d *Drawing) inspectCSS(text string) {
	mayMatch := strings.ContainsAny(text, "(:v") // This is far quicker than the expression.
	d.NeedsBrowser = d.NeedsBrowser || mayMatch && webCSS().MatchString(text) || text == "non-scaling-stroke"
	d.HasAnimation = d.HasAnimation || strings.Contains(text, "@keyframes")
}

// inspect notes what an element needs, and blanks each link that leads out of the file.
func (d *Drawing) inspect(element *xml.StartElement) {
	if element.Name.Local == "foreignObject" {
		// Mermaid sizes labels for the author's fonts, and wider ones would be clipped.
		d.HasHTML, *element = true, with(*element, "overflow", "visible")
	}
	d.HasAnimation = d.HasAnimation || strings.HasPrefix(element.Name.Local, "animate")
	d.NeedsBrowser = d.NeedsBrowser || slices.Contains(webElements, element.Name.Local)
	for i, a := range element.Attr {
		switch name := a.Name.Local; {
		case name == "href":
			element.Attr[i].Value = d.inspectLink(element.Name.Local, a.Value)
		case name == "content": // long, and no CSS
		case strings.HasSuffix(name, "-baseline"):
			d.inspectCSS(name + ":" + a.Value)
		case isText(element.Name) && placesGlyphs(a),
			element.Name.Local == "svg" && strings.Contains(name+a.Value, "transform"):
			d.NeedsBrowser = true
		default:
			d.inspectCSS(a.Value)
		}
	}
}

func (d *Drawing) inspectLink(element, href string) string {
	link := strings.TrimSpace(href)
	d.NeedsBrowser = d.NeedsBrowser || webImage().MatchString(link)
	isData := strings.HasPrefix(link, "data:") && strings.Contains(link, ",")
	if link == "" || link[0] == '#' && element != "image" || isData {
		return href
	}
	d.HasLinks = d.HasLinks || element != "a"
	return ""
}
