// Package paper prepares scans and photographs of print for recognition: black on even white, level, and of one size.
package paper

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"viewimage/prep/internal/raster"
)

const (
	letterHeight = 24.0 // in a view; from 20 to 30 reads equally well
	inked        = 128  // the least value that counts as ink
	maxPixels    = 24e6
	maxSide      = 30000 // Tesseract's coordinates have 16 bits
)

// Sheet is the print of a page, and its measurements.
type Sheet struct {
	ink     *image.Gray     // 0 is bare paper
	printed image.Rectangle // the part that has letters
	height  int             // of a letter
	angle   float64         // of the lines, clockwise in radians; they may yet be upside down
}

// Measure lifts the print off a page, which must be at the origin and not a sub-image. It reports false if there is
// nothing like a letter.
func Measure(page *image.Gray) (Sheet, bool) {
	ink := lift(page)
	found := letters(marks(ink))
	if len(found) == 0 {
		return Sheet{}, false
	}
	sheet, turn := Sheet{ink: ink, height: usual(found, image.Rectangle.Dy)}, 0.0
	if isSideways(ink, found) {
		sheet.height, turn = usual(found, image.Rectangle.Dx), math.Pi/2
	}
	if sheet.height >= 18 {
		sheet.ink = smoothed(ink) // large letters can bear it, and it joins the dots of a till's print
	}
	sheet.angle = skew(found, sheet.height, turn)
	for _, box := range found {
		sheet.printed = sheet.printed.Union(box.Inset(-2 * sheet.height))
	}
	return sheet, true
}

// Crooked reports whether the lines are askew or sideways.
func (s Sheet) Crooked() bool { return math.Abs(s.angle) > 0.45*math.Pi/180 }

// View is a sheet drawn for recognition.
type View struct {
	*image.Gray
	toPage f64.Aff3
}

// Level draws the sheet with level lines, after so many more quarter turns.
func (s Sheet) Level(quarters int) View {
	sin, cos := math.Sincos(s.angle + float64(quarters)*math.Pi/2)
	size := mapped(f64.Aff3{cos, sin, 0, -sin, cos, 0}, s.printed).Size()
	width, height := float64(size.X), float64(size.Y)
	scale := min(letterHeight/float64(s.height), math.Sqrt(maxPixels/width/height), maxSide/max(width, height))
	bounds := mapped(f64.Aff3{cos * scale, sin * scale, 0, -sin * scale, cos * scale, 0}, s.printed)
	left, top := float64(bounds.Min.X), float64(bounds.Min.Y)

	// Only for RGBA has the library a quick way.
	drawn := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	toView := f64.Aff3{cos * scale, sin * scale, -left, -sin * scale, cos * scale, -top}
	sampler := draw.ApproxBiLinear
	if scale < 0.75 {
		sampler = draw.BiLinear // slower, but it skips no pixels
	}
	sampler.Transform(drawn, toView, s.ink, s.ink.Rect, draw.Src, nil)
	level := image.NewGray(drawn.Rect)
	for i := range level.Pix {
		level.Pix[i] = ^drawn.Pix[4*i]
	}
	eraseRules(level)
	sin, cos = sin/scale, cos/scale
	return View{level, f64.Aff3{cos, -sin, left*cos - top*sin, sin, cos, left*sin + top*cos}}
}

// eraseRules whitens the long straight lines of tables and forms, which would be read as letters.
func eraseRules(m *image.Gray) {
	reach := int(2.5 * letterHeight)
	flat, upright := around(invert(closed(m, across, reach)), 1), around(invert(closed(m, down, reach)), 1)
	for i, v := range m.Pix {
		m.Pix[i] = raster.Clamp(int32(v) + 2*int32(max(flat.Pix[i], upright.Pix[i])))
	}
}

// OnPage returns where a box of the view lies on the page.
func (v View) OnPage(box image.Rectangle) image.Rectangle { return mapped(v.toPage, box) }

// mapped returns the box around a transformed box.
func mapped(t f64.Aff3, box image.Rectangle) (out image.Rectangle) {
	for _, p := range [...]image.Point{box.Min, box.Max, {box.Min.X, box.Max.Y}, {box.Max.X, box.Min.Y}} {
		x := int(math.Floor(t[0]*float64(p.X) + t[1]*float64(p.Y) + t[2]))
		y := int(math.Floor(t[3]*float64(p.X) + t[4]*float64(p.Y) + t[5]))
		out = out.Union(image.Rect(x, y, x+1, y+1))
	}
	return out
}
