package label

import (
	"math"
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

func listStyleOfType(attribute string) string {
	switch attribute {
	case "a":
		return "lower-alpha"
	case "A":
		return "upper-alpha"
	case "i":
		return "lower-roman"
	case "I":
		return "upper-roman"
	case "disc", "circle", "square":
		return attribute
	}
	return ""
}

// markerOf is the name of a list item's bullet, or the text of its number.
func (t *setter) markerOf(listStyle string, number int) string {
	text := strconv.Itoa(number)
	switch listStyle {
	case "none":
		return ""
	case "":
		return "disc"
	case "disc", "circle", "square":
		return listStyle
	case "decimal":
	case "lower-alpha", "lower-latin", "upper-alpha", "upper-latin":
		if number > 0 {
			text = strings.ToLower(block.ColumnName(number - 1))
		}
	case "lower-roman", "upper-roman":
		if number > 0 && number < 4000 {
			text = strings.ToLower(block.Roman(number))
		}
	default:
		t.findings.Miss("list-style")
	}
	if strings.HasPrefix(listStyle, "upper-") {
		text = strings.ToUpper(text)
	}
	return text + ". "
}

// marker draws a bullet or a number to the left of a point on an item's first baseline.
func (p *painter) marker(b *box, at geom.Point) []scene.Node {
	// Bullets are shapes in whole pixels, sized by the font's ascent.
	height := math.Floor(b.ascent * 2 / 3)
	width := math.Floor((height + 1) / 2)
	bullet := geom.XYWH(at.X-height-7, at.Y-b.ascent+math.Floor((b.ascent-height)*3/2), width, width)
	round := geom.Ellipse(bullet.Min.Add(bullet.Size().Times(0.5)), bullet.Size().Times(0.5))
	switch b.marker {
	case "disc":
		return filled(round, b.colour)
	case "square":
		return filled(geom.RectPath(bullet), b.colour)
	case "circle":
		pen := &scene.Stroke{Paint: b.colour, Opacity: 1, Width: 1, Cap: "butt", Join: "round", MiterLimit: 1}
		return []scene.Node{&scene.Shape{Path: round, Stroke: pen}}
	}
	clusters := p.shaper.Shape(b.marker, b.font)
	for _, c := range clusters {
		at.X -= c.Advance
	}
	return filled(outlineOf(clusters, at), b.colour)
}
