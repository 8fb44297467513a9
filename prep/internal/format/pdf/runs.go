package pdf

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf16"
)

// Distances between glyphs, in ems.
const (
	touching  = 0.1  // pieces that are stored apart, and stand this close, are one word
	wordGap   = 0.2  // a wider gap ends a word, unless its letters are spaced out
	columnGap = 0.6  // and a wider one always does
	sameLine  = 0.35 // enough for an accent over a capital
	mostRise  = 0.6  // of a power or an index
	samePlace = 0.1
)

// run is glyphs that follow each other with no space, from left to right along their baseline.
type run struct {
	glyphs     []glyph
	index      int   // in PDFium's order
	angle      int16 // of the baseline, clockwise in degrees from 0 to 359
	along      point // the same, as a vector of length 1
	across     float32
	start, end float32
	size       float32
	spaceAfter bool // the file has a space there
	gapAfter   bool // PDFium has inferred one before the next run
}

// runsOf makes words of glyphs, by where they stand. It reuses their memory.
func runsOf(glyphs []glyph) []run {
	closeLetterSpacing(glyphs)
	return joinSpacedOut(joinShifted(joinPieces(cutIntoPieces(glyphs))))
}

// cutIntoPieces follows PDFium's order, and cuts at each space and each jump.
func cutIntoPieces(glyphs []glyph) []run {
	pieces := make([]run, 0, len(glyphs)/4)
	var r *run
	kept := glyphs[:0]
	for i, g := range glyphs {
		g.code = character(glyphs, i)
		if g.code == 0 {
			continue
		}
		if g.cell.empty() {
			g.cell = g.box
		}
		if g.kind == addedGlyph && r != nil && r.abuts(glyphs[i:]) {
			continue
		}
		if unicode.IsSpace(g.code) {
			if r != nil && !isRightToLeft(kept[len(kept)-1].code) {
				r.gapAfter = kept[len(kept)-1].end >= r.end // PDFium measures from the last glyph, even an accent
				// In a right-to-left line, the next space is on a bracket's left.
				at := g.origin.dot(r.along)
				r.spaceAfter = g.kind != addedGlyph && at >= r.start && abs(at-r.end) < r.size/2
			}
			r = nil
			continue
		}
		if r != nil {
			g.measure(r.along)
		}
		if r == nil || !r.goesOnWith(&g) {
			pieces = append(pieces, startRun(&g, pieces))
			r = &pieces[len(pieces)-1]
		}
		kept = append(kept, g)
		r.glyphs = kept[len(kept)-len(r.glyphs)-1 : len(kept) : len(kept)]
		r.start, r.end = min(r.start, g.start), max(r.end, g.end)
	}
	return pieces
}

// abuts reports whether the next glyph that is drawn starts where the run ends. PDFium infers spaces and line breaks
// even there, if each letter is placed by itself in a font that it cannot measure, or in a turned line.
func (r *run) abuts(following []glyph) bool {
	const exactly = 0.01
	at := slices.IndexFunc(following, func(g glyph) bool { return g.kind != addedGlyph })
	if at < 0 {
		return false
	}
	next, last := following[at], &r.glyphs[len(r.glyphs)-1]
	gap := (next.origin.dot(r.along) - r.end) / r.size
	// A letter that leans over the space after it, as f does, has a cell that ends with its ink.
	touches := abs(gap) < exactly && last.box.reach(r.along) < r.end-exactly*r.size
	if following[0].code != ' ' {
		touches = -wordGap < gap && gap < exactly
	}
	return touches && next.forward == last.forward && next.fontSize == last.fontSize &&
		abs(next.origin.cross(r.along)-last.origin.cross(r.along)) < samePlace*r.size &&
		!isRightToLeft(next.code) && !isRightToLeft(last.code)
}

// character is what a glyph adds to the text, or 0.
func character(glyphs []glyph, i int) rune {
	switch code := glyphs[i].code; {
	case glyphs[i].kind == unmappedGlyph && code < ' ' && !glyphs[i].box.empty():
		return unicode.ReplacementChar // or its word would seem whole without it
	case code == 0x02 || code == 0xfffe: // PDFium's two marks for a hyphen that ends a line
		return '-'
	case !utf16.IsSurrogate(code):
		return code
	case i+1 < len(glyphs) && utf16.DecodeRune(code, glyphs[i+1].code) != unicode.ReplacementChar:
		return utf16.DecodeRune(code, glyphs[i+1].code)
	}
	return 0
}

func startRun(g *glyph, before []run) run {
	r := run{index: len(before), size: g.fontSize, along: point{1, 0}}
	if g.forward.y != 0 || g.forward.x < 0 {
		radians := math.Atan2(float64(g.forward.y), float64(g.forward.x))
		r.angle = int16(math.Round(radians*180/math.Pi+360)) % 360
		r.along = point{float32(math.Cos(radians)), float32(math.Sin(radians))}
	}
	g.measure(r.along)
	r.start, r.end, r.across = g.start, g.end, g.origin.cross(r.along)
	return r
}

func (g *glyph) measure(along point) {
	g.start = g.origin.dot(along)
	g.end = g.start
	if !g.cell.empty() {
		if g.end = g.cell.reach(along); along.x*along.y > 0.02 || along.x*along.y < -0.02 {
			g.end = max(2*g.cell.centre().dot(along)-g.start, g.start) // the cell is around a slanted letter
		}
	}
}

func (r *run) goesOnWith(g *glyph) bool {
	last := &r.glyphs[len(r.glyphs)-1]
	size := max(g.fontSize, last.fontSize)
	switch gap := g.start - r.end; {
	case g.hidden != last.hidden:
		return false
	case sameCluster(g, last):
		return true
	case abs(g.origin.cross(r.along)-last.origin.cross(r.along)) > mostRise*size,
		g.forward != last.forward && abs(g.forward.cross(r.along)) > abs(g.forward.dot(r.along))/2:
		return false
	case unicode.IsUpper(last.code) && last.fontSize > 2*g.fontSize && unicode.IsLetter(g.code):
		return false // an initial, whose line the layout finds
	case isRightToLeft(g.code) || isRightToLeft(last.code):
		return max(gap, r.start-g.end) < wordGap*size
	case g.start < last.start+samePlace*size:
		return isAccent(g.code) || isAccent(last.code)
	case gap > wordGap*size:
		spacedOut := len(r.glyphs) == 1 || gap-(last.start-r.glyphs[len(r.glyphs)-2].end) < wordGap*size
		return spacedOut && gap < columnGap*size
	}
	return true
}

// storesSpaces reports whether a page mostly parts the words of a sentence with spaces. TeX only leaves gaps.
func storesSpaces(runs []run) bool {
	spaces, gaps := 0, 0
	for i := 1; i < len(runs); i++ {
		switch a, b := &runs[i-1], &runs[i]; {
		case a.spaceAfter:
			spaces++
		case abs(b.start-a.end) < columnGap*a.size && unicode.IsLower(b.glyphs[0].code):
			gaps++
		}
	}
	return spaces > 2*gaps
}

// leadsTo reports whether the file has the next run after a space, or in the same piece of text. Spaces are not
// noted beside right-to-left letters, so there it always holds.
func (r *run) leadsTo(next *run) bool {
	last, first := &r.glyphs[len(r.glyphs)-1], &next.glyphs[0]
	return r.spaceAfter || last.object == first.object || isRightToLeft(last.code) || isRightToLeft(first.code)
}

// slantTo is the angle from level or upright of a line in which the next run follows this one, or else 0.
func (r *run) slantTo(next *run) int {
	const least = 2 // degrees
	slant, gap := min(r.angle%90, 90-r.angle%90), (next.start-r.end)/r.size
	if slant < least || next.angle != r.angle || abs(next.across-r.across) > sameLine*r.size || gap < -sameLine ||
		gap > 2*columnGap || isRightToLeft(r.glyphs[0].code) || isRightToLeft(next.glyphs[0].code) {
		return 0
	}
	return int(slant)
}

// reach is how far a box goes in a direction.
func (b box) reach(along point) float32 {
	return b.centre().dot(along) + (abs(along.x)*b.width()+abs(along.y)*b.height())/2
}

// sameCluster reports whether two characters come from one shape, such as a ligature.
func sameCluster(a, b *glyph) bool { return a.origin == b.origin && a.object == b.object }

func (p point) dot(other point) float32 { return p.x*other.x + p.y*other.y }

// cross is how far p lies below a baseline that has the given direction.
func (p point) cross(along point) float32 { return p.y*along.x - p.x*along.y }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
