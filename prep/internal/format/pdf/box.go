package pdf

import (
	"image"

	"viewimage/prep/internal/layout"
)

// box is an upright rectangle.
type box struct{ min, max point }

func between(a, b point) box {
	if a.x > b.x {
		a.x, b.x = b.x, a.x
	}
	if a.y > b.y {
		a.y, b.y = b.y, a.y
	}
	return box{a, b}
}

func (b box) empty() bool     { return !(b.min.x < b.max.x && b.min.y < b.max.y) }
func (b box) width() float32  { return b.max.x - b.min.x }
func (b box) height() float32 { return b.max.y - b.min.y }
func (b box) area() float32   { return max(b.width(), 0) * max(b.height(), 0) }
func (b box) centre() point   { return point{(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2} }

func (b box) holds(p point) bool {
	return b.min.x <= p.x && p.x <= b.max.x && b.min.y <= p.y && p.y <= b.max.y
}

func (b box) meets(other box) bool {
	return b.min.x < other.max.x && other.min.x < b.max.x && b.min.y < other.max.y && other.min.y < b.max.y
}

func (b box) grown(by float32) box {
	return box{point{b.min.x - by, b.min.y - by}, point{b.max.x + by, b.max.y + by}}
}

func (b box) within(other box) box {
	return box{
		point{max(b.min.x, other.min.x), max(b.min.y, other.min.y)},
		point{min(b.max.x, other.max.x), min(b.max.y, other.max.y)},
	}
}

func (b box) union(other box) box {
	switch {
	case other.empty():
		return b
	case b.empty():
		return other
	}
	return b.with(other.min).with(other.max)
}

func (b box) with(p point) box {
	if p.x < b.min.x {
		b.min.x = p.x
	} else if p.x > b.max.x {
		b.max.x = p.x
	}
	if p.y < b.min.y {
		b.min.y = p.y
	} else if p.y > b.max.y {
		b.max.y = p.y
	}
	return b
}

func (b box) rect() layout.Rect {
	return layout.Rect{Left: b.min.x, Top: b.min.y, Right: b.max.x, Bottom: b.max.y}
}

func boxOf(r layout.Rect) box { return box{point{r.Left, r.Top}, point{r.Right, r.Bottom}} }

func (p *page) box() box { return box{max: point{float32(p.size.X), float32(p.size.Y)}} }

// pixels has a margin, since rounding may cut ink off.
func (b box) pixels(page image.Point) image.Rectangle {
	if b.empty() {
		return image.Rectangle{}
	}
	whole := func(v float32) int { return int(min(max(v, -1), 1<<30) + 0.5) }
	around := image.Rect(whole(b.min.x), whole(b.min.y), whole(b.max.x), whole(b.max.y))
	if b.max.x < 0 || b.max.y < 0 {
		return image.Rectangle{}
	}
	return around.Inset(-1).Intersect(image.Rectangle{Max: page})
}
