package build

import (
	"encoding/base64"
	"errors"
	"net/url"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// embedded is the content of an image element: a bitmap or a drawing.
type embedded struct {
	size    geom.Point
	bitmap  *scene.Picture
	drawing *builder
}

// maxEmbeddedBytes is for all the drawings within a drawing. Each may be packed, and hold more.
const maxEmbeddedBytes = 64 << 20

func (b *builder) image(p place) []scene.Node {
	b.checkLengths(p, "x", "y", "width", "height")
	content := b.embeddedIn(p.Element)
	if content == nil || p.hidden() {
		return nil
	}
	rect, aspect := p.imageRect(content.size), p.Attr("preserveAspectRatio")
	if !rect.HasArea() {
		return nil
	}
	b.findings.Drawn = true
	whole := geom.Rect{Max: content.size}
	placed := scene.NewGroup(fit(whole, rect, aspect))
	if content.drawing != nil {
		if content.drawing.extent.HasViewBox && aspect == "" { // the drawing fits itself to the element
			whole = geom.Rect{Max: rect.Size()}
			placed.Transform = geom.Translate(rect.Min.X, rect.Min.Y)
		}
		placed.Children = []scene.Node{content.drawing.root(whole.Max)}
		placed.Clip = scene.ClipTo(geom.RectPath(whole))
	} else {
		bitmap := *content.bitmap
		bitmap.Rect = whole
		rendering := p.Get("image-rendering")
		bitmap.Pixelated = slices.Contains([]string{"pixelated", "crisp-edges", "optimizeSpeed"}, rendering)
		placed.Children = []scene.Node{&bitmap}
	}
	// The shape gives the element its bounding box.
	frame := &scene.Shape{Path: geom.RectPath(rect)}
	if aspectRuleOf(aspect).slice { // whatever overflow says
		placed = scene.NewGroup(geom.Identity(), placed)
		placed.Clip = scene.ClipTo(geom.RectPath(rect))
	}
	placed.Unboxed = true
	return []scene.Node{frame, placed}
}

// imageRect takes a side that is not given from the picture.
func (p place) imageRect(natural geom.Point) geom.Rect {
	width, hasWidth := p.Length(p.geometry("width"), p.Viewport.X)
	height, hasHeight := p.Length(p.geometry("height"), p.Viewport.Y)
	switch {
	case !hasWidth && !hasHeight:
		width, height = natural.X, natural.Y
	case !hasWidth:
		width = height * natural.X / natural.Y
	case !hasHeight:
		height = width * natural.Y / natural.X
	}
	corner := p.box().Min
	return geom.XYWH(corner.X, corner.Y, width, height)
}

// embeddedIn is nil if there is nothing to draw.
func (b *builder) embeddedIn(e *dom.Element) *embedded {
	if known, ok := b.pictures[e]; ok || e.Href == "" {
		return known
	}
	if !strings.HasPrefix(e.Href, "data:") {
		b.lose("image")
		return nil
	}
	content, err := b.openEmbedded(e.Href)
	if errors.Is(err, fault.TooLarge) || errors.Is(err, fault.Machine) {
		b.fail(err)
	} else if err != nil {
		b.findings.Lose("image")
	}
	b.pictures[e] = content
	return content
}

func (b *builder) openEmbedded(address string) (*embedded, error) {
	data, err := dataOf(address)
	if err != nil {
		return nil, err
	}
	if !dom.Is(data) {
		bitmap, err := b.openPicture(b.ctx, data)
		if err != nil {
			return nil, err
		}
		return &embedded{size: geom.Pt(float64(bitmap.Size.X), float64(bitmap.Size.Y)), bitmap: bitmap}, nil
	}
	inner, err := Read(b.ctx, data, b.openPicture)
	if err != nil {
		return nil, err
	}
	if b.embedded += inner.Tree.Bytes; b.embedded > maxEmbeddedBytes {
		return nil, fault.TooLarge.Errorf("the drawings within an SVG may have %d MiB", maxEmbeddedBytes>>20)
	}
	for _, name := range inner.findings.Missing {
		b.findings.Miss(name)
	}
	if !inner.Stated { // its lengths would have to follow each element that shows it
		b.findings.Miss("image")
	}
	return &embedded{size: inner.Natural, drawing: inner.newBuilder(b.job)}, nil
}

// dataOf decodes a data: address.
func dataOf(address string) ([]byte, error) {
	kind, data, _ := strings.Cut(address, ",")
	if unescaped, err := url.PathUnescape(data); err == nil { // or else a percent sign stands for itself
		data = unescaped
	}
	if !strings.HasSuffix(strings.ToLower(strings.TrimSpace(kind)), ";base64") {
		return []byte(data), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.ReplaceAll(data, " ", ""), "=\r"))
}
