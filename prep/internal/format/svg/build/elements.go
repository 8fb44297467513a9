package build

import (
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func (b *builder) children(parent place) (nodes []scene.Node) {
	// The others were counted with what holds or uses them.
	if startsAfresh := b.depth == 0 || drawsNothingItself(parent.Name); startsAfresh && !b.foresee(parent.Element) {
		return nil
	}
	for _, e := range parent.Children {
		nodes = b.appendElement(nodes, parent, e)
	}
	return nodes
}

// appendElement adds what e draws when it inherits from parent.
func (b *builder) appendElement(nodes []scene.Node, parent place, e *dom.Element) []scene.Node {
	if e.Space != dom.SVG || drawsNothingItself(e.Name) || parent.clipping && !mayClip(e.Name) || !b.spend(1) {
		return nodes
	}
	b.depth++
	defer func() { b.depth-- }()
	if b.depth > dom.MaxDepth {
		b.fail(fault.TooLarge.Errorf("an SVG may nest its elements and references %d deep", dom.MaxDepth))
		return nodes
	}
	p := parent.child(e)
	if !b.shown(e, p.Style) {
		return nodes
	}
	before := b.instances
	content := b.content(p)
	return append(nodes, b.withEffects(p, content, b.instances-before)...)
}

// content is what an element draws, before its transform and effects.
func (b *builder) content(p place) []scene.Node {
	switch p.Name {
	case "g":
		return b.children(p)
	case "a":
		b.noteAddress(p.Element)
		return b.children(p)
	case "rect", "circle", "ellipse":
		return b.shape(p)
	case "path", "line", "polyline", "polygon":
		b.findings.Drawn = true
		return b.shape(p)
	case "text":
		return b.text(p)
	case "foreignObject":
		return b.foreignObject(p)
	case "image":
		return b.image(p)
	case "use":
		return b.use(p)
	case "flowRoot": // no browser draws it either, and Inkscape leaves empty ones behind
		for e := range p.All() {
			b.findings.FlowedText = b.findings.FlowedText || strings.TrimSpace(e.Text) != ""
		}
		return nil
	case "svg":
		return b.viewport(p, p.rect(p.Attr("width"), p.Attr("height")))
	case "switch":
		chosen := slices.IndexFunc(p.Children, func(e *dom.Element) bool {
			return e.Space == dom.SVG && !isAside(e.Name) && meetsConditions(e)
		})
		if chosen < 0 {
			return nil
		}
		return b.appendElement(nil, p, p.Children[chosen])
	}
	b.findings.Miss(safeName(p.Name))
	return nil
}

func mayClip(name string) bool {
	switch name {
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "use":
		return true
	}
	return false
}

// meetsConditions answers as a browser that is set to English does.
func meetsConditions(e *dom.Element) bool {
	if extensions, asked := e.Lookup("requiredExtensions"); asked && strings.TrimSpace(extensions) != dom.HTMLAddress {
		return false
	}
	languages, asked := e.Lookup("systemLanguage")
	return !asked || slices.ContainsFunc(strings.Split(languages, ","), func(tag string) bool {
		language, _, _ := strings.Cut(strings.TrimSpace(tag), "-")
		return strings.EqualFold(language, "en")
	})
}

func (b *builder) use(p place) []scene.Node {
	target := b.tree.Target(p.Element)
	if target == nil && p.Href != "" && p.Href[0] != '#' {
		b.lose("use")
	}
	if target == nil || target.Space != dom.SVG || contains(target, p.Element) || b.following[target] {
		return nil
	}
	b.following[target] = true
	defer delete(b.following, target)
	p.context = p.lend()
	var content []scene.Node
	if !target.Is("svg") && !target.Is("symbol") {
		content = b.appendElement(nil, p, target)
	} else if !p.clipping {
		content = b.usedViewport(p, target)
	}
	return content
}

// usedViewport is a symbol or an svg, at the size that the use gives it.
func (b *builder) usedViewport(use place, target *dom.Element) []scene.Node {
	p := use.child(target)
	if !b.spend(1) || !b.shown(target, p.Style) {
		return nil
	}
	side := func(name string) string {
		if _, valid := use.Length(use.Attr(name), 0); valid {
			return use.Attr(name)
		}
		return target.Attr(name)
	}
	before := b.instances
	content := b.viewport(p, p.rect(side("width"), side("height")))
	return b.withEffects(p, content, b.instances-before)
}

func contains(outer, e *dom.Element) bool {
	for e != nil && e != outer {
		e = e.Parent
	}
	return e != nil
}

// lose records an element whose content is in another file.
func (b *builder) lose(name string) {
	b.findings.Links = true
	b.findings.Lose(name)
}

// referred is the element of a name that a link leads to, unless the link comes from within that element's own use.
func (b *builder) referred(link, name string) *dom.Element {
	if link != "" && link[0] != '#' {
		b.lose(name)
	}
	if target := b.tree.Find(link); target.Is(name) && !b.following[target] {
		return target
	}
	return nil
}

// repeatKey holds all that the content of a definition depends on.
type repeatKey struct {
	definition *dom.Element
	box        geom.Rect
	viewport   geom.Point
	context    string
}

type repeat struct {
	group     *scene.Group
	instances int
}

// once builds a definition's content, or shares what an earlier reference built. Each reference counts in full, since
// each is painted.
func (b *builder) once(key repeatKey, build func() *scene.Group) *scene.Group {
	if earlier, ok := b.repeated[key]; ok {
		b.spend(earlier.instances)
		return earlier.group
	}
	before := b.instances
	b.following[key.definition] = true
	group := build()
	delete(b.following, key.definition)
	b.repeated[key] = repeat{group, b.instances - before}
	return group
}
