package label

import (
	"math"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/filter"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// painter turns boxes that are laid out into shapes, and gathers their text.
type painter struct {
	*setter
	text    strings.Builder
	letters []scene.Letter
	ink     []scene.Node
	newLine bool // the next text starts a line

	window geom.Rect // what the boxes that clip leave in sight
}

// layers keep the backgrounds of blocks behind all text, even that which overflows an earlier block (CSS 2, E.2).
type layers struct{ back, front []scene.Node }

func (l layers) flat() []scene.Node { return append(l.back, l.front...) }

func (l *layers) add(m layers) {
	l.back, l.front = append(l.back, m.back...), append(l.front, m.front...)
}

// block draws a box whose border has its corner at a point.
func (p *painter) block(b *box, corner geom.Point) (drawn layers) {
	if !p.spend(1) || b.opacity == 0 {
		return drawn
	}
	outer := geom.Rect{Min: corner, Max: corner.Add(b.size)}
	drawn.back = p.panel(b, outer, b.border)
	if b.marker != "" && !b.hidden {
		baseline := b.ascent
		if b.hasLines {
			baseline = b.firstBaseline
		}
		drawn.front = p.marker(b, corner.Add(geom.Pt(0, baseline)))
	}
	if b.clips {
		drawn.front = append(drawn.front, p.clippedContent(b, outer)...)
	} else {
		drawn.add(p.content(b, corner))
	}
	if b.opacity < 1 {
		return layers{front: faded(drawn.flat(), b.opacity)}
	}
	return drawn
}

func (p *painter) clippedContent(b *box, outer geom.Rect) []scene.Node {
	window := p.window
	p.window = window.Intersect(thicknesses(b.border).inside(outer))
	clipped := scene.NewGroup(geom.Identity(), p.content(b, outer.Min).flat()...)
	p.window = window
	if len(clipped.Children) == 0 {
		return nil
	}
	clipped.Clip = scene.ClipTo(innerOutline(b, snapped(outer), b.border))
	return []scene.Node{clipped}
}

func (p *painter) content(b *box, corner geom.Point) (drawn layers) {
	for _, child := range b.children {
		drawn.add(p.block(child, corner.Add(child.corner)))
	}
	if b.paragraph != nil {
		for _, line := range b.paragraph.lines {
			p.newLine = true
			drawn.front = append(drawn.front, p.fragments(line.children, corner.Add(geom.Pt(0, line.drop)))...)
		}
	}
	return drawn
}

// fragments draws parts of a line. The origin is where their parent's baseline meets the left of the paragraph.
func (p *painter) fragments(fragments []*fragment, origin geom.Point) (nodes []scene.Node) {
	for _, f := range fragments {
		at := origin.Add(geom.Pt(f.left, f.drop))
		switch {
		case !p.spend(1):
			return nil
		case f.text != "":
			nodes = append(nodes, p.run(f, at)...)
		case f.isAtom:
			nodes = append(nodes, p.block(f.box, at.Sub(geom.Pt(0, f.box.atomBaseline()))).flat()...)
		case f.box.opacity > 0:
			span := append(p.spanPanel(f, at), p.fragments(f.children, geom.Pt(origin.X, at.Y))...)
			nodes = append(nodes, faded(span, f.box.opacity)...)
		}
	}
	return nodes
}

// spanPanel draws the background and borders of an inline element, which is open where a line breaks it.
func (p *painter) spanPanel(f *fragment, at geom.Point) []scene.Node {
	b := f.box
	borders := b.border
	if !f.opens {
		borders[left] = border{}
	}
	if !f.closes {
		borders[right] = border{}
	}
	height := b.ascent + b.descent + b.insets.down()
	return p.panel(b, geom.XYWH(at.X, at.Y-b.ascent-b.insets[top], f.right-f.left, height), borders)
}

// run draws text from a point on its baseline. It is shaped again, since a line may end anywhere in it.
func (p *painter) run(f *fragment, at geom.Point) []scene.Node {
	b := f.box
	if b.hidden || b.fontSize <= 0 {
		return nil
	}
	clusters := p.shaper.Shape(f.text, b.font)
	p.spell(f, clusters, at)
	nodes := filled(outlineOf(clusters, at), b.colour)
	thickness := max(math.Floor(b.fontSize/10), 1)
	for _, d := range b.decorations {
		y := at.Y + math.Ceil(thickness/2)
		switch d.line {
		case "overline":
			y = at.Y - b.ascent - thickness
		case "line-through":
			y = at.Y - b.ascent/3 - thickness/2
		}
		line := geom.XYWH(at.X, math.Round(y), f.right-f.left, thickness)
		nodes = append(nodes, filled(geom.RectPath(line), d.colour)...)
	}
	nodes = filter.Shadowed(nodes, b.shadows)
	p.ink = append(p.ink, nodes...)
	return nodes
}

// spell records a run for search, unless it is clipped away.
func (p *painter) spell(f *fragment, clusters []fonts.Cluster, at geom.Point) {
	height := f.box.ascent + f.box.descent
	if p.window.Intersect(geom.XYWH(at.X, at.Y-f.box.ascent, f.right-f.left, height)).IsNowhere() {
		return
	}
	if p.newLine && p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
	p.newLine = false
	first := len(p.letters)
	struck := slices.ContainsFunc(f.box.decorations, func(d decoration) bool { return d.line == "line-through" })
	for _, c := range clusters {
		cell := geom.XYWH(at.X, at.Y-f.box.ascent, c.Advance, height)
		p.letters = append(p.letters, scene.Letter{
			Offset: p.text.Len() + c.Start, Cell: cell, Struck: struck,
			Baseline: [2]geom.Point{at, at.Add(geom.Pt(c.Advance, 0))}, Em: f.box.font.Size,
		})
		at.X += c.Advance
	}
	slices.SortFunc(p.letters[first:], func(a, b scene.Letter) int { return a.Offset - b.Offset })
	p.text.WriteString(f.text)
}

func outlineOf(clusters []fonts.Cluster, at geom.Point) (outline geom.Path) {
	for _, c := range clusters {
		outline.Add(c.Outline, geom.Translate(at.X, at.Y))
		at.X += c.Advance
	}
	return outline
}

func filled(outline geom.Path, colour scene.Colour) []scene.Node {
	if len(outline) == 0 || colour.A == 0 {
		return nil
	}
	return []scene.Node{&scene.Shape{Path: outline, Fill: &scene.Fill{Paint: colour, Opacity: 1}}}
}

func faded(nodes []scene.Node, opacity float64) []scene.Node {
	if opacity == 1 || len(nodes) == 0 {
		return nodes
	}
	group := scene.NewGroup(geom.Identity(), nodes...)
	group.Opacity = opacity
	return []scene.Node{group}
}
