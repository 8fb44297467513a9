package pdf

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"viewimage/prep/internal/block"
)

// combining gives the mark for an accent that is set as a character of its own.
var combining = map[rune]rune{
	'`': 0x300, 'ˋ': 0x300, '´': 0x301, 'ˊ': 0x301, '^': 0x302, 'ˆ': 0x302, '~': 0x303, '˜': 0x303, '¯': 0x304,
	'ˉ': 0x304, '˘': 0x306, '˙': 0x307, '¨': 0x308, '˚': 0x30a, '˝': 0x30b, 'ˇ': 0x30c, '¸': 0x327, '˛': 0x328,
}

func isAccent(code rune) bool {
	if code < utf8.RuneSelf {
		return code == '`' || code == '^' || code == '~'
	}
	return combining[code] != 0 || unicode.Is(unicode.Mn, code)
}

// letter is one shape, with the accents that stand on it.
type letter struct {
	*glyph
	codes, accents []rune
}

// spell appends a word as it is typed.
func spell(text []byte, glyphs []glyph) []byte {
	if isPlain(glyphs) {
		for i := range glyphs {
			text = append(text, byte(glyphs[i].code))
		}
		return text
	}
	letters := placeAccents(clusters(glyphs))
	slices.SortStableFunc(letters, func(a, b letter) int { return cmp.Compare(a.start, b.start) })
	partSmallDigits(letters)
	spellShifted(letters)
	orderRightToLeft(letters)
	var codes []rune
	for _, l := range letters {
		for _, code := range append(l.codes, l.accents...) {
			if isPresentationForm(code) {
				codes = append(codes, []rune(norm.NFKC.String(string(code)))...)
			} else {
				codes = append(codes, code)
			}
		}
	}
	return norm.NFC.AppendString(text, string(codes))
}

// isPlain reports whether the glyphs are ASCII of one size, in order and with no accent.
func isPlain(glyphs []glyph) bool {
	for i := range glyphs {
		g := &glyphs[i]
		if g.code >= utf8.RuneSelf || isAccent(g.code) || g.fontSize != glyphs[0].fontSize ||
			g.origin.cross(g.forward) != glyphs[0].origin.cross(g.forward) || i > 0 && g.start < glyphs[i-1].start {
			return false
		}
	}
	return true
}

// isPresentationForm covers ligatures, the shapes of Arabic letters, and radicals that stand for ideographs.
func isPresentationForm(code rune) bool {
	return 0xfb00 <= code && code <= 0xfdfb || 0xfe70 <= code && code <= 0xfefc || 0x2f00 <= code && code <= 0x2fd5
}

func clusters(glyphs []glyph) []letter {
	letters := make([]letter, 0, len(glyphs))
	for i := range glyphs {
		g := &glyphs[i]
		if i > 0 && sameCluster(g, &glyphs[i-1]) && !isAccent(g.code) && !isAccent(letters[len(letters)-1].code) {
			last := &letters[len(letters)-1]
			last.codes = append(last.codes, g.code)
		} else {
			letters = append(letters, letter{glyph: g, codes: []rune{g.code}})
		}
	}
	return letters
}

// placeAccents moves each accent to the letter that it stands on.
func placeAccents(letters []letter) []letter {
	for i, accent := range letters {
		if !isAccent(accent.code) {
			continue
		}
		mark, apart := combining[accent.code]
		base := baseOf(letters, i, apart)
		if base == nil {
			continue
		}
		if apart {
			accent.codes[0] = mark
		}
		if base.codes[0] == 'ı' { // it has lost its dot to make room
			base.codes[0] = 'i'
		}
		base.accents, letters[i].codes = append(base.accents, accent.codes...), nil
	}
	return slices.DeleteFunc(letters, func(l letter) bool { return l.codes == nil })
}

// baseOf finds the letter of an accent, or nil. A combining mark of a script that runs to the right follows its letter.
func baseOf(letters []letter, accent int, apart bool) *letter {
	const reach = 64 // it bounds the work
	a := letters[accent]
	var base *letter
	nearest := a.fontSize
	for i := max(accent-reach, 0); i < min(accent+reach, len(letters)); i++ {
		l := &letters[i]
		if isAccent(l.code) {
			continue
		}
		if !apart && !isRightToLeft(l.code) {
			if i < accent && l.start <= a.start+samePlace*a.fontSize {
				base = l
			}
			continue
		}
		if !apart && sameCluster(l.glyph, a.glyph) {
			return l
		}
		offset := point{a.box.centre().x - l.cell.centre().x, a.box.centre().y - l.cell.centre().y}
		distance := abs(offset.dot(l.forward)) / max(abs(l.forward.x), abs(l.forward.y))
		if distance < nearest && (!apart || unicode.IsLetter(l.code) && distance < (l.end-l.start)/2) {
			base, nearest = l, distance
		}
	}
	return base
}

// partSmallDigits keeps a small fraction or a price's cents from running on to the number before them on the line.
func partSmallDigits(letters []letter) {
	for i := 1; i < len(letters); i++ {
		before, l := &letters[i-1], letters[i]
		isSmall := l.fontSize < 0.8*before.fontSize && l.shiftFrom(*before) == block.Level
		if isSmall && unicode.IsDigit(before.code) && unicode.IsDigit(l.code) {
			before.codes = append(before.codes, ' ')
		}
	}
}

// spellShifted keeps a power, an index or a footnote's mark from reading as part of the word that it touches.
func spellShifted(letters []letter) {
	main := slices.MaxFunc(letters, func(a, b letter) int { return cmp.Compare(a.fontSize, b.fontSize) })
	for start, end := 0, 0; start < len(letters); start = end {
		shift := letters[start].shiftFrom(main)
		var codes []rune
		for ; end < len(letters) && letters[end].shiftFrom(main) == shift; end++ {
			codes = append(append(codes, letters[end].codes...), letters[end].accents...)
		}
		if shift == block.Level {
			continue
		}
		var before, after string
		if start > 0 {
			last := letters[start-1]
			before = string(last.code)
			isTuckedIn := last.fontSize == main.fontSize && last.end-letters[start].start > main.fontSize/4
			if shift == block.Raised && isTuckedIn { // as the A of LaTeX is
				before = ""
			}
		}
		if end < len(letters) {
			after = string(letters[end].code)
		}
		for i := start; i < end; i++ {
			letters[i].codes, letters[i].accents = nil, nil
		}
		letters[start].codes = []rune(shift.Spell(before, string(codes), after))
	}
}

// shiftFrom goes by the largest letter of the word. One that is over twice as large may be a paragraph's initial.
func (l letter) shiftFrom(main letter) block.Shift {
	rise := (main.origin.cross(l.forward) - l.origin.cross(l.forward)) / max(abs(l.forward.x), abs(l.forward.y))
	isInitial := 2*l.fontSize < main.fontSize && unicode.IsLetter(l.code)
	if isInitial || isRightToLeft(l.code) {
		return block.Level
	}
	return block.ShiftOf(l.code, float64(l.fontSize/main.fontSize), float64(rise/l.fontSize))
}
