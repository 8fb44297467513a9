// Package compose lays rendered views out as one labelled picture: a sheet of pages, or the panels of a comparison.
package compose

import (
	"image"
	"image/color"

	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/overlay"
)

const (
	gutter     = 8
	leastWidth = 112 // of a column, so that a label fits
)

var boardColour = color.NRGBA{40, 40, 40, 255}

// board is a canvas with labelled cells of one size.
type board struct {
	canvas *image.NRGBA
	cell   image.Point
	across int
}

// newBoard lays count cells out as large as the budget allows, up to the ideal size.
func newBoard(count int, ideal image.Point, budget render.Budget) *board {
	b := &board{cell: ideal}
	for scale := 0.97; !b.arrange(count, budget); scale *= 0.97 {
		b.cell = image.Pt(max(1, int(float64(ideal.X)*scale)), max(1, int(float64(ideal.Y)*scale)))
	}
	overlay.Fill(b.canvas, b.canvas.Rect, boardColour)
	return b
}

// arrange picks the number of columns that gives the squarest canvas, and reports whether any fits.
func (b *board) arrange(count int, budget render.Budget) bool {
	var best image.Point
	for across := 1; across <= count; across++ {
		down := (count + across - 1) / across
		size := image.Pt(across*b.pitch().X+gutter, down*b.pitch().Y+gutter)
		ragged := count < 4 && across*down > count
		fits := budget.Holds(size) || b.cell == image.Pt(1, 1)
		if !ragged && fits && (b.across == 0 || size.X+size.Y <= best.X+best.Y) {
			b.across, best = across, size
		}
	}
	b.canvas = image.NewNRGBA(image.Rectangle{Max: best})
	return b.across > 0
}

func (b *board) pitch() image.Point {
	return image.Pt(max(b.cell.X, leastWidth)+gutter, b.cell.Y+overlay.LabelHeight+gutter)
}

// put fills a cell, counted from 0 in reading order.
func (b *board) put(i int, label string, m *image.NRGBA) {
	corner := image.Pt(gutter+i%b.across*b.pitch().X, gutter+i/b.across*b.pitch().Y)
	overlay.Label(b.canvas, corner, overlay.Shortened(label, b.pitch().X), boardColour)
	paste(b.canvas, corner.Add(image.Pt(0, overlay.LabelHeight)), m)
}

func paste(canvas *image.NRGBA, corner image.Point, m *image.NRGBA) {
	visible := m.Rect.Add(corner).Intersect(canvas.Rect)
	for y := range visible.Dy() {
		copy(canvas.Pix[canvas.PixOffset(corner.X, corner.Y+y):], m.Pix[y*m.Stride:][:4*visible.Dx()])
	}
}
