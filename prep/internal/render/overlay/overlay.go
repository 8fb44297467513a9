// Package overlay draws labels, rulers and marks over pictures.
package overlay

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// LabelHeight is the room that a label takes.
const LabelHeight = 22

const textSize = 16

var ink = color.NRGBA{255, 255, 255, 255}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gomedium.TTF) // it is built in
	return f
})

const labelPadding = 3

func newFace() font.Face {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: textSize, DPI: 72}) // the options are valid
	return face
}

// Label writes text on a tag whose top left corner is at.
func Label(m *image.NRGBA, at image.Point, text string, tag color.NRGBA) {
	pen := font.Drawer{Dst: m, Src: image.NewUniform(ink), Face: newFace()}
	pen.Dot = fixed.P(at.X+labelPadding, at.Y+textSize)
	size := image.Pt(pen.MeasureString(text).Ceil()+2*labelPadding, LabelHeight-2)
	blend(m, image.Rectangle{Min: at, Max: at.Add(size)}, tag)
	pen.DrawString(text)
}

// Shortened cuts the middle out of a label until it fits a width. Both ends of a path tell more than its middle.
func Shortened(text string, width int) string {
	const longest = 256 // characters; no more fit any cell
	face, letters := newFace(), []rune(text)
	for keep := min(len(letters), longest); keep > 0; keep-- {
		if keep < len(letters) {
			text = string(letters[:keep/2]) + "…" + string(letters[len(letters)-(keep+1)/2:])
		}
		if font.MeasureString(face, text).Ceil()+2*labelPadding <= width {
			break
		}
	}
	return text
}

func blend(m *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Over)
}

// Fill paints a rectangle.
func Fill(m *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	r = r.Intersect(m.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for row := m.Pix[m.PixOffset(r.Min.X, y):][:4*r.Dx()]; len(row) >= 4; row = row[4:] {
			*(*[4]byte)(row) = [4]byte{c.R, c.G, c.B, c.A}
		}
	}
}

// Outline paints the edges of a rectangle, moved in to where they can be seen.
func Outline(m *image.NRGBA, r image.Rectangle, c color.NRGBA) {
	const thickness = 2
	r = r.Intersect(m.Rect)
	inner := r.Inset(thickness)
	Fill(m, image.Rect(r.Min.X, r.Min.Y, r.Max.X, inner.Min.Y), c)
	Fill(m, image.Rect(r.Min.X, inner.Max.Y, r.Max.X, r.Max.Y), c)
	Fill(m, image.Rect(r.Min.X, r.Min.Y, inner.Min.X, r.Max.Y), c)
	Fill(m, image.Rect(inner.Max.X, r.Min.Y, r.Max.X, r.Max.Y), c)
}
