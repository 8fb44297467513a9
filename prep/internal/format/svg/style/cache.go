package style

import (
	"context"
	"slices"
	"strings"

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
}

// NewCache reads the style sheets of a tree.
func NewCache(ctx context.Context, tree *dom.Tree, findings *scene.Findings) (*Cache, error) {
	c := &Cache{inline: map[string][]css.Declaration{}}
	c.SetWindow(geom.Point{}, geom.Point{})
	var rules []css.Rule
	for e := range tree.Root.All() {
		if e.Name != "style" || e.Space == dom.Other || e.Attr("type") != "" && e.Attr("type") != "text/css" {
			continue
		}
		applies, known := css.MediaMatches(e.Attr("media"))
		if !known {
			findings.Miss("@media")
		}
		if !applies {
			continue
		}
		sheet := css.ParseSheet(e.Content())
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

// SetWindow gives the size of the whole drawing in pixels, and in its own units. Those depend on the root's style.
func (c *Cache) SetWindow(window, viewport geom.Point) {
	c.inPlace = map[*dom.Element]*Style{}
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
	list := append(c.scratch[:0], defaults...)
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
			list = append(list, css.Declaration{Name: name, Value: value})
		case a.Name.Space == "xml" && name == "space" && value == "preserve":
			list = append(list, css.Declaration{Name: "white-space", Value: "pre"})
		case a.Name.Space == "xml" && name == "space":
			list = append(list, css.Declaration{Name: "white-space", Value: "normal"})
		}
	}
	return list
}
