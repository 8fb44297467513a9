package pdf

import (
	"image"
	"math"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	sketchSide   = 12 // cells
	sketchPixels = 36 // to an em, in the drawing that it is made from
)

// sketch is the ink of a glyph, stretched over a square. Its mean is 0 and its length 1, unless it is blank.
type sketch [sketchSide * sketchSide]float32

// sketchOf takes the ink at a place in a glyph's box, whose sides run from 0 to 1.
func sketchOf(width, height float32, inkAt func(x, y float32) uint8) (s sketch) {
	const samples, narrowest = 3 * sketchSide, 0.5 // a thin letter is not stretched all the way
	across, down := max(1, narrowest*height/width), max(1, narrowest*width/height)
	var mean, length float32
	for i := range samples * samples {
		column, row := i%samples, i/samples
		x, y := 0.5+across*((float32(column)+0.5)/samples-0.5), 0.5+down*((float32(row)+0.5)/samples-0.5)
		if x < 0 || x >= 1 || y < 0 || y >= 1 {
			continue
		}
		// Each sample is shared with the cells around it, so that the weight of a stroke matters little.
		for j, ink := 0, float32(inkAt(x, y)); j < 9 && ink > 0; j++ {
			cellX, cellY := (column+2*(j%3)+1)/3-1, (row+2*(j/3)+1)/3-1
			if min(cellX, cellY) >= 0 && max(cellX, cellY) < sketchSide {
				s[cellY*sketchSide+cellX] += ink
			}
		}
	}
	for _, cell := range s {
		mean += cell / float32(len(s))
	}
	for i := range s {
		s[i] -= mean
		length += s[i] * s[i]
	}
	for i := range s {
		s[i] /= max(float32(math.Sqrt(float64(length))), 1)
	}
	return s
}

var usualFaces = sync.OnceValue(func() (faces []font.Face) {
	for _, file := range [][]byte{
		liberationsansregular.TTF, liberationsansbold.TTF, liberationsansitalic.TTF, liberationmonoregular.TTF,
		liberationserifregular.TTF, liberationserifbold.TTF, liberationserifitalic.TTF,
	} {
		parsed, _ := opentype.Parse(file) // they are built in
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: sketchPixels, DPI: 72})
		faces = append(faces, face)
	}
	return faces
})

// usualSketches are kept for the life of a worker, which answers one request at a time.
var usualSketches = map[rune][]sketch{}

func sketchesOf(code rune) []sketch {
	if _, known := usualSketches[code]; known {
		return usualSketches[code]
	}
	var all []sketch
	for _, face := range usualFaces() {
		at, mask, corner, _, ok := face.Glyph(fixed.Point26_6{}, code)
		alpha, isAlpha := mask.(*image.Alpha)
		if width, height := float32(at.Dx()), float32(at.Dy()); ok && isAlpha && !at.Empty() {
			all = append(all, sketchOf(width, height, func(x, y float32) uint8 {
				return alpha.AlphaAt(corner.X+int(x*width), corner.Y+int(y*height)).A
			}))
		}
	}
	if code == '1' { // that of Helvetica has no foot, unlike all those above
		all = append(all, sketchOf(0.37, 1, func(x, y float32) uint8 {
			return uint8(255 * count(x > 0.65 || y > 0.15 && y < 0.3))
		}))
	}
	if strokes, isSign := signStrokes[code]; isSign {
		all = append(all, sketchOfStrokes(strokes))
	}
	usualSketches[code] = all
	return all
}

// likeness is 1 if the sketch is just how one of the characters is usually drawn, and near 0 if it is unlike them all.
func (s *sketch) likeness(codes ...rune) (most float32) {
	for _, code := range codes {
		for _, usual := range sketchesOf(code) {
			var sum float32
			for i := range s {
				sum += s[i] * usual[i]
			}
			most = max(most, sum)
		}
	}
	return most
}

var lettersAndDigits = []rune("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")

// showsAnother reports whether a sketch is plainly some other letter or digit than it is named. Small capitals pass.
// A digit is held only against digits, since fonts of symbols name theirs as digits too.
func (s *sketch) showsAnother(code rune) bool {
	rivals, plain, lead := lettersAndDigits, float32(0.8), float32(0.3)
	if unicode.IsDigit(code) {
		rivals, plain, lead = lettersAndDigits[:10], 0.75, 0.15
	}
	own := s.likeness(code)
	if own >= 1-lead || len(sketchesOf(code)) == 0 {
		return false
	}
	own = s.likeness(unicode.ToUpper(code), unicode.ToLower(code))
	return s.likeness(rivals...) > max(plain, own+lead)
}
