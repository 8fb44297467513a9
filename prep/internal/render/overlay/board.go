package overlay

import "image"

const (
	gutter     = 8
	leastWidth = 80 // of a place, so that its label fits
)

// Board is a canvas with labelled cells of one size.
type Board struct {
	Canvas *image.NRGBA
	Cell   image.Point
	across int
}

// NewBoard lays count cells out as large as fits allows, up to the ideal size.
func NewBoard(count int, ideal image.Point, fits func(image.Point) bool) *Board {
	b := &Board{Cell: ideal}
	for scale := 0.97; ; scale *= 0.97 {
		var size image.Point
		for across := 1; across <= count; across++ {
			down := (count + across - 1) / across
			s := image.Pt(across*b.pitch().X+gutter, down*b.pitch().Y+gutter)
			ragged := count < 4 && across*down > count
			if !ragged && (fits(s) || b.Cell == image.Pt(1, 1)) && (b.across == 0 || s.X+s.Y <= size.X+size.Y) {
				b.across, size = across, s
			}
		}
		if b.across > 0 {
			b.Canvas = image.NewNRGBA(image.Rectangle{Max: size})
			Fill(b.Canvas, b.Canvas.Rect, board)
			return b
		}
		b.Cell = image.Pt(max(1, int(float64(ideal.X)*scale)), max(1, int(float64(ideal.Y)*scale)))
	}
}

func (b *Board) pitch() image.Point {
	return image.Pt(max(b.Cell.X, leastWidth)+gutter, b.Cell.Y+labelHeight+gutter)
}

// Place puts a picture and its label in a cell, counted from 0 in reading order.
func (b *Board) Place(i int, text string, m *image.NRGBA) {
	corner := image.Pt(gutter+i%b.across*b.pitch().X, gutter+i/b.across*b.pitch().Y)
	label(b.Canvas, corner, text, board)
	for y := range min(m.Rect.Dy(), b.Cell.Y) {
		copy(b.Canvas.Pix[b.Canvas.PixOffset(corner.X, corner.Y+labelHeight+y):], m.Pix[y*m.Stride:][:4*min(m.Rect.Dx(), b.Cell.X)])
	}
}
