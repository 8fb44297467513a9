package style

import (
	"context"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// Cache holds a tree's style sheets, matched to its elements. One goroutine at a time uses it.
type Cache struct {
	// EmbeddedFonts are the families that the sheets hold as data.
	EmbeddedFonts []string

	initial *Style
	matched map[*dom.Element][]*rule
	inline  map[string][]css.Declaration // programs repeat a few style attributes many times
	inPlace map[*dom.Element]*Style
	scratch []css.Declaration

	expandedBytes int // of the values that variables were put into
}

// These are counted by their punctuation, before anything is parsed.
const (
	maxSheetParts         = 500_000 // selectors and declarations, in all sheets
	maxInlineDeclarations = 5000
)

// NewCache reads the style sheets of a tree.
func NewCache(ctx context.Context, tree *dom.Tree, findings *scene.Findings) (*Cache, error) {
	c := &Cache{inline: map[string][]css.Declaration{}}
	c.SetWindow(geom.Point{}, geom.Point{})
	var rules []css.Rule
	parts := 0
	for e := range tree.Root.All() {
		if strings.Count(e.Attr("style"), ";") > maxInlineDeclarations {
			return nil, fault.TooLarge.Errorf("a style attribute may have %d declarations", maxInlineDeclarations)
		}
		if !isSheet(e) {
			continue
		}
		applies, known := css.MediaMatches(e.Attr("media"))
		if !known {
			findings.Miss("@media")
		}
		if !applies {
			continue
		}
		text := ownText(e)
		parts += strings.Count(text, "{") + strings.Count(text, ",") + strings.Count(text, ";")
		if parts > maxSheetParts {
			return nil, fault.TooLarge.Errorf("its style sheets may have %d selectors and declarations", maxSheetParts)
		}
		sheet := css.ParseSheet(text)
		rules, c.EmbeddedFonts = append(rules, sheet.Rules...), append(c.EmbeddedFonts, sheet.EmbeddedFonts...)
		findings.Links = findings.Links || sheet.Links
		for _, kind := range sheet.Unread {
			findings.Miss(kind)
		}
	}
	var err error
	c.matched, err = match(ctx, tree, rules, findings)
	return c, err
}

func isSheet(e *dom.Element) bool {
	if e.Name != "style" || e.Space == dom.Other {
		return false
	}
	return e.Attr("type") == "" || strings.EqualFold(e.Attr("type"), "text/css")
}

// ownText leaves out the text of any element in e.
func ownText(e *dom.Element) string {
	var text strings.Builder
	for _, child := range e.Children {
		text.WriteString(child.Text)
	}
	return text.String()
}

// SetWindow gives the size of the whole drawing in pixels, and in its own units. Those depend on the root's style.
func (c *Cache) SetWindow(window, viewport geom.Point) {
	c.inPlace, c.expandedBytes = map[*dom.Element]*Style{}, 0
	c.initial = &Style{
		Units:      css.Units{FontSize: css.DefaultFontSize, RootFontSize: css.DefaultFontSize, Window: window},
		FontWeight: 400, Viewport: viewport, cache: c, inherited: new([inheritedSlots]string), colour: scene.Black,
	}
}

// Of is the style of an element where it stands in the tree. That of nil is what the root inherits.
func (c *Cache) Of(e *dom.Element) *Style {
	if e == nil {
		return c.initial
	}
	if c.inPlace[e] == nil {
		c.inPlace[e] = c.Of(e.Parent).Child(e)
	}
	return c.inPlace[e]
}

// cascade lists the declarations for an element, the weakest first. The list lasts until the next call.
func (c *Cache) cascade(e *dom.Element, defaults []css.Declaration) []css.Declaration {
	list := c.scratch[:0]
	list = append(list, defaults...)
	if e.Space == dom.SVG {
		list = appendAttributes(list, e)
	}
	for _, r := range c.matched[e] {
		list = append(list, r.declarations...)
	}
	if text := e.Attr("style"); text != "" {
		if _, known := c.inline[text]; !known {
			c.inline[text] = css.ParseDeclarations(text)
		}
		list = append(list, c.inline[text]...)
	}
	if slices.ContainsFunc(list, func(d css.Declaration) bool { return d.Important }) {
		slices.SortStableFunc(list, func(a, b css.Declaration) int { return rank(a) - rank(b) })
	}
	c.scratch = list
	return list
}

func rank(d css.Declaration) int {
	if d.Important {
		return 1
	}
	return 0
}

func appendAttributes(list []css.Declaration, e *dom.Element) []css.Declaration {
	for _, a := range e.Attrs {
		name, value := a.Name.Local, strings.TrimSpace(a.Value)
		switch p := properties()[name]; {
		case a.Name.Space == "" && p != nil && p.attribute:
			list = append(list, css.Declaration{Name: name, Value: withoutComments(value)})
		case a.Name.Space == "xml" && name == "space" && value == "preserve":
			list = append(list, css.Declaration{Name: "white-space", Value: "pre"})
		case a.Name.Space == "xml" && name == "space":
			list = append(list, css.Declaration{Name: "white-space", Value: "normal"})
		}
	}
	return list
}

func withoutComments(value string) string {
	if !strings.Contains(value, "/*") {
		return value
	}
	if list := css.ParseDeclarations("a:" + value); len(list) == 1 && !list[0].Important {
		return list[0].Value
	}
	return ""
}
