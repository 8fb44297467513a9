package pdf

import (
	"slices"
)

// alphabets have groups of letters that reach equally far up and down, in nearly any font, also in small capitals.
var alphabets = [][]string{
	{"acemnorsuvwxz", "bdhkl", "gpqy"},
	{"ABCDEFGHIKLMNOPRSTUVWXYZ"},
	{"àáâãäåèéêëìíîïñòóôõöùúûü"}, // where Cyrillic and Greek land
}

// reach sums how far the glyphs of one letter rise above their baseline and sink below it, in ems.
type reach struct{ up, down, glyphs float32 }

// lettersOfFont is indexed by the codes of Latin-1.
type lettersOfFont [256]reach

// hasMisnamedLetters reports whether a font draws other letters than it names, so that its text is gibberish made of
// ordinary letters. It judges their shapes, never the language.
func hasMisnamedLetters(glyphs []glyph) bool {
	fonts := map[uint32]*lettersOfFont{}
	var letters *lettersOfFont
	var font uint32
	for i := range glyphs {
		g := &glyphs[i]
		isNamed := g.kind == drawnGlyph || g.kind == unmappedGlyph
		if !isNamed || g.hidden || g.code < 'A' || g.code > 'ü' || g.box.empty() || g.object == 0 {
			continue
		}
		along := g.forward.unit()
		if !(abs(along.x*along.y) < 0.01) { // the box around a slanted glyph says little
			continue
		}
		if letters == nil || g.font != font {
			if font = g.font; fonts[font] == nil {
				fonts[font] = &lettersOfFont{}
			}
			letters = fonts[font]
		}
		height := func(corner point) float32 {
			return point{corner.x - g.origin.x, corner.y - g.origin.y}.dot(point{along.y, -along.x}) / g.fontSize
		}
		a, b, sum := height(g.box.min), height(g.box.max), &letters[g.code]
		sum.up, sum.down, sum.glyphs = sum.up+max(a, b), sum.down-min(a, b), sum.glyphs+1
	}
	for _, letters := range fonts {
		if slices.ContainsFunc(alphabets, letters.areMisnamed) {
			return true
		}
	}
	return false
}

// areMisnamed holds if many letters stand out from their groups. By chance, about half would.
func (l *lettersOfFont) areMisnamed(alphabet []string) bool {
	const leastOdd, leastGlyphs, tolerance = 4, 30, 0.2 // the last is a share of the group's height
	var kinds, odd int
	var glyphs float32
	for _, group := range alphabet {
		var ups, downs []float32
		for _, code := range group {
			if sum := l[code]; sum.glyphs > 0 {
				ups, downs = append(ups, sum.up/sum.glyphs), append(downs, sum.down/sum.glyphs)
				glyphs += sum.glyphs
			}
		}
		if len(ups) < 2 {
			continue
		}
		up, down := median(ups), median(downs)
		for i := range ups {
			odd += count(max(abs(ups[i]-up), abs(downs[i]-down)) > tolerance*(up+down))
		}
		kinds += len(ups)
	}
	return odd >= leastOdd && 4*odd >= kinds && glyphs >= leastGlyphs
}

func median(values []float32) float32 { return slices.Sorted(slices.Values(values))[len(values)/2] }
