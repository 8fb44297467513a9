// Package label lays out the simple HTML that diagram tools put in a foreignObject: blocks, lines of styled text,
// lists and one row or column of flex items. Where CSS leaves a choice, it makes Chromium's.
package label

import (
	"context"
	"encoding/xml"
	"math"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// maxSteps bounds time and memory. A step is a byte of text, an element, or an element's part of one line.
const maxSteps = 100_000

// setter holds what the stages of one label share.
type setter struct {
	ctx      context.Context
	shaper   *fonts.Shaper
	findings *scene.Findings
	steps    int
	err      error
}

// Set lays out the content of a foreignObject of a size, with its corner at the origin.
func Set(ctx context.Context, e *dom.Element, s *style.Style, size geom.Point, shaper *fonts.Shaper,
	findings *scene.Findings,
) ([]scene.Node, error) {
	t := &setter{ctx: ctx, shaper: shaper, findings: findings}
	root := &box{frame: plainFrame(), lettering: t.letteringOf(s, nil), display: flowRoot}
	if statesXMLSpace(e) {
		root.spaces, root.keepsNewlines, root.wraps = collapsed, false, true
	}
	root.decorations = t.withDecorations(t.decorationsOf(e.Parent, s), s)
	t.fill(root, e, s)
	root.height = length{pixels: size.Y}
	t.layOut(root, size.X, size)
	p := painter{setter: t, window: geom.Rect{}.Grow(math.MaxFloat32)}
	nodes := p.block(root, geom.Point{}).flat()
	if t.err != nil {
		return nil, t.err
	}
	if len(p.letters) > 0 {
		nodes = append(nodes, &scene.Words{Text: p.text.String(), Letters: p.letters, Ink: p.ink})
	}
	return nodes, nil
}

// decorationsOf takes up the lines of a group around a label, and of those around that. They are not inherited.
func (t *setter) decorationsOf(group *dom.Element, label *style.Style) []decoration {
	if group == nil {
		return nil
	}
	return t.withDecorations(t.decorationsOf(group.Parent, label), label.Child(group))
}

// statesXMLSpace reports whether an element inherits xml:space. The cascade takes that for white-space, but it
// concerns only SVG's own text.
func statesXMLSpace(e *dom.Element) bool {
	isSpace := func(a xml.Attr) bool { return a.Name == xml.Name{Space: "xml", Local: "space"} }
	for ; e != nil; e = e.Parent {
		if slices.ContainsFunc(e.Attrs, isSpace) {
			return true
		}
	}
	return false
}

// spend counts steps, and reports whether work may go on.
func (t *setter) spend(steps int) bool {
	t.steps += steps
	if t.err == nil {
		t.err = t.ctx.Err()
	}
	if t.err == nil && t.steps > maxSteps {
		t.err = fault.TooLarge.Errorf("a foreignObject in it takes over %d steps to lay out", maxSteps)
	}
	return t.err == nil
}
