package png

import "image"

// pass is the pixels that one pass of interlacing has: every step'th, from a corner on. It is stored like a small
// picture of its own (8.2).
type pass struct{ corner, step, size image.Point }

// adam7 is the one way to interlace. Each pass after the first doubles the pixels, across and down in turn.
var adam7 = []pass{
	{corner: image.Pt(0, 0), step: image.Pt(8, 8)},
	{corner: image.Pt(4, 0), step: image.Pt(8, 8)},
	{corner: image.Pt(0, 4), step: image.Pt(4, 8)},
	{corner: image.Pt(2, 0), step: image.Pt(4, 4)},
	{corner: image.Pt(0, 2), step: image.Pt(2, 4)},
	{corner: image.Pt(1, 0), step: image.Pt(2, 2)},
	{corner: image.Pt(0, 1), step: image.Pt(1, 2)},
}

// passes lists those that the file holds. A small picture has no pixels in some, which then take no bytes at all.
func (h *header) passes() (passes []pass) {
	if !h.interlaced {
		return []pass{{step: image.Pt(1, 1), size: h.size}}
	}
	for _, p := range adam7 {
		p.size.X = (h.size.X - p.corner.X + p.step.X - 1) / p.step.X
		p.size.Y = (h.size.Y - p.corner.Y + p.step.Y - 1) / p.step.Y
		if p.size.X > 0 && p.size.Y > 0 {
			passes = append(passes, p)
		}
	}
	return passes
}

// spread copies the pixels of one of the pass's rows to their columns in a row of the picture.
func (p pass) spread(dst, pixels []byte, pixelBytes int) {
	for x := range p.size.X {
		column := p.corner.X + x*p.step.X
		copy(dst[column*pixelBytes:], pixels[x*pixelBytes:][:pixelBytes])
	}
}
