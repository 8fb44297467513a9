package label

import (
	"strconv"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
)

// tagStyle is a browser's own style for a tag (HTML, 15.3). Tags that are not supported get a rough likeness.
func tagStyle(name string) (sheet string, supported bool) {
	const heading = "display:block;font-weight:bold;"
	switch name {
	case "span", "font", "a", "br", "wbr", "label", "abbr", "time", "data":
		return "", true
	case "div", "html", "section", "article", "header", "footer", "main", "nav", "aside", "figcaption", "dt":
		return "display:block", true
	case "head", "style", "script", "title", "meta", "link", "template":
		return "display:none", true
	case "body":
		return "display:block;margin:8px", true
	case "p", "dl":
		return "display:block;margin:1em 0", true
	case "dd":
		return "display:block;margin-left:40px", true
	case "blockquote", "figure":
		return "display:block;margin:1em 40px", true
	case "center":
		return "display:block;text-align:-webkit-center", true
	case "pre":
		return "display:block;margin:1em 0;white-space:pre;font-family:monospace", true
	case "hr":
		return "display:block;margin:0.5em auto;border:1px inset;color:gray;overflow:hidden", true
	case "h1":
		return heading + "font-size:2em;margin:0.67em 0", true
	case "h2":
		return heading + "font-size:1.5em;margin:0.83em 0", true
	case "h3":
		return heading + "font-size:1.17em;margin:1em 0", true
	case "h4":
		return heading + "margin:1.33em 0", true
	case "h5":
		return heading + "font-size:0.83em;margin:1.67em 0", true
	case "h6":
		return heading + "font-size:0.67em;margin:2.33em 0", true
	case "ul":
		return "display:block;margin:1em 0;padding-left:40px;list-style-type:disc", true
	case "ol":
		return "display:block;margin:1em 0;padding-left:40px;list-style-type:decimal", true
	case "li":
		return "display:list-item", true
	case "b", "strong":
		return "font-weight:bolder", true
	case "i", "em", "cite", "var", "dfn":
		return "font-style:italic", true
	case "u", "ins":
		return "text-decoration:underline", true
	case "s", "strike", "del":
		return "text-decoration:line-through", true
	case "code", "tt", "kbd", "samp":
		return "font-family:monospace", true
	case "small":
		return "font-size:smaller", true
	case "big":
		return "font-size:larger", true
	case "sub":
		return "font-size:smaller;vertical-align:sub", true
	case "sup":
		return "font-size:smaller;vertical-align:super", true
	case "mark":
		return "background-color:yellow;color:black", true
	case "nobr":
		return "white-space:nowrap", true
	case "table", "thead", "tbody", "tfoot", "caption":
		return "display:block", false
	case "tr":
		return "display:flex;justify-content:space-around", false
	case "td", "th":
		return "display:block;padding:2px", false
	}
	return "", false
}

// defaultsOf is the style of an element before any style sheet: that of its tag, then that of its attributes.
func defaultsOf(e *dom.Element) []css.Declaration {
	if e.Space != dom.HTML {
		return nil
	}
	sheet, _ := tagStyle(e.Name)
	defaults := css.ParseDeclarations(sheet)
	set := func(property, value string) {
		if value != "" {
			defaults = append(defaults, css.Declaration{Name: property, Value: value})
		}
	}
	switch align := strings.ToLower(e.Attr("align")); {
	case e.Name == "div" && (align == "center" || align == "right"):
		set("text-align", "-webkit-"+align)
	case strings.HasPrefix(sheet, "display:block"):
		set("text-align", align)
	}
	switch e.Name {
	case "a":
		if _, isLink := e.Lookup("href"); isLink {
			set("color", "#0000ee")
			set("text-decoration", "underline")
		}
	case "font":
		set("font-family", e.Attr("face"))
		set("color", legacyColour(e.Attr("color")))
		set("font-size", legacyFontSize(e.Attr("size")))
	case "hr":
		if size := integerOf(e, "size", 2); size > 1 {
			set("height", strconv.Itoa(size-2)+"px")
		} else {
			set("border-bottom-width", "0")
		}
	case "ul", "ol":
		if depth := listDepth(e); depth > 0 {
			set("margin", "0")
			if e.Name == "ul" {
				set("list-style-type", []string{"circle", "square"}[depth-1])
			}
		}
		set("list-style-type", listStyleOfType(e.Attr("type")))
	}
	if e.Attr("dir") == "rtl" {
		set("direction", "rtl")
	}
	if _, hidden := e.Lookup("hidden"); hidden {
		set("display", "none")
	}
	return defaults
}

// listDepth counts the lists around an element, up to the two that change its bullets.
func listDepth(e *dom.Element) int {
	depth := 0
	for e = e.Parent; e != nil && depth < 2; e = e.Parent {
		if e.Name == "ul" || e.Name == "ol" {
			depth++
		}
	}
	return depth
}

// legacyColour allows hexadecimal digits without their sign.
func legacyColour(text string) string {
	if _, err := strconv.ParseUint(text, 16, 32); err == nil && len(text) == len("rrggbb") {
		return "#" + text
	}
	return text
}

// legacyFontSize reads a size from 1 to 7, or a step from 3.
func legacyFontSize(text string) string {
	size, err := strconv.ParseInt(text, 10, 16)
	if err != nil {
		return ""
	}
	if text[0] == '+' || text[0] == '-' {
		size += 3
	}
	return []string{"10px", "13px", "16px", "18px", "24px", "32px", "48px"}[min(max(size, 1), 7)-1]
}

func integerOf(e *dom.Element, attribute string, fallback int) int {
	if n, err := strconv.ParseInt(e.Attr(attribute), 10, 32); err == nil {
		return int(n)
	}
	return fallback
}
