package pdf

import (
	"slices"
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// whyUnread tells a scan, or text drawn as shapes, by how little typed text goes with it.
func (p *page) whyUnread(words []layout.Word, pictures []picture, objects pageObjects) block.Unread {
	const fewWords, stampWords = 3, 40
	page := p.box()
	body := box{point{0.05 * page.max.x, 0.1 * page.max.y}, point{0.95 * page.max.x, 0.9 * page.max.y}}
	var imageArea, pictureArea float32
	for _, f := range pictures {
		imageArea, pictureArea = imageArea+min(f.imageArea, f.box.area()), pictureArea+f.box.area()
	}
	seen, inBody, letters := 0, 0, 0
	for i := range words {
		if w := &words[i]; !w.Mark.Has(block.Hidden) {
			seen, letters = seen+1, letters+len(w.Text)
			if body.holds(boxOf(w.Bounds).centre()) {
				inBody++
			}
		}
	}
	switch {
	case imageArea > page.area()/2 && inBody <= fewWords,
		imageArea > 0.8*page.area() && inBody <= stampWords && p.picturesShowPrint(words),
		imageArea > page.area()/20 && inBody == 0, imageArea > 0 && seen == 0:
		return block.Scan
	case outlinedLetters(objects.shapes) > 2*letters:
		return block.Outlines
	case pictureArea > 0 && seen == 0:
		return block.Scan
	}
	return ""
}

// picturesShowPrint tells a stamped scan from a cover or a slide. Apart from its typed words, the page is pale, with
// many thin dark strokes.
func (p *page) picturesShowPrint(words []layout.Word) bool {
	const pale, dark, widestStroke, leastStrokes = 170, 140, 4, 2000
	drawn, err := p.prove(p.box(), 0)
	if err != nil {
		return false
	}
	for _, w := range words {
		drawn.whiten(boxOf(w.Bounds))
	}
	paper, strokes, run := 0, 0, 0
	for pixel := range slices.Chunk(drawn.rgb, 3) {
		paper += count(slices.Min(pixel) > pale)
		if slices.Max(pixel) < dark {
			run++
		} else {
			strokes, run = strokes+count(run > 0 && run <= widestStroke), 0
		}
	}
	return 4*paper > len(drawn.rgb) && strokes >= leastStrokes // three quarters of the pixels
}

// mayShowWords takes in what is too small for a [picture], such as one line of outlines, but no bitmap of a rule.
func mayShowWords(shapes []shape) bool {
	const smallestLetter = 4
	return outlinedLetters(shapes) > 0 || slices.ContainsFunc(shapes, func(s shape) bool {
		return s.kind == imageKind && min(s.box.width(), s.box.height()) >= smallestLetter
	})
}

// outlinedLetters estimates how many letters a page draws as paths. The marks of a chart are alike, and letters differ.
func outlinedLetters(shapes []shape) int {
	const pointsPerLetter, leastKinds = 25, 5
	points, most, kinds := 0, 0, map[int]bool{}
	for _, s := range shapes {
		if s.mayBeLetters() {
			points, most, kinds[s.points] = points+s.points, max(most, s.points), true
		}
	}
	if len(kinds) < leastKinds && most < 4*pointsPerLetter { // one path may be a whole line
		return 0
	}
	return points / pointsPerLetter
}

// isPlaceholder reports whether a page with no fields only asks for Adobe's program, which would show a form instead.
func (p *page) isPlaceholder(words []layout.Word) bool {
	catalog := p.catalog()
	return catalog.get("AcroForm").get("XFA").exists() && (catalog.get("NeedsRendering").isTrue() ||
		p.index == 0 && slices.ContainsFunc(words, func(w layout.Word) bool { return w.Text == "Adobe" }))
}

// dropGibberish reports whether much of a page's text stands for no characters, and then blanks that part. It judges
// the codes, never the language.
func dropGibberish(glyphs []glyph) bool {
	const leastKinds = 6 // bullets and leaders are of few kinds
	var total, unmapped, plausible, symbols int
	for i := range glyphs {
		if g := &glyphs[i]; g.code != ' ' && g.kind != addedGlyph && !g.hidden {
			total++
			symbols += count(isRareSymbol(g.code))
			if g.kind == unmappedGlyph {
				unmapped++
				plausible += count('a' <= g.code && g.code <= 'z' || ',' <= g.code && g.code <= '9')
			}
		}
	}
	// A font that does not name its characters often has them in the places of ASCII.
	unmappedAreBad := 2*plausible < unmapped
	has := func(code rune) bool { return slices.ContainsFunc(glyphs, func(g glyph) bool { return g.code == code }) }
	symbolsAreBad := total >= 40 && 3*symbols > total && has('!') && has('"') && has('#') // accounts have the others
	isBad := func(g *glyph) bool {
		return g.kind != addedGlyph && !g.hidden &&
			(meansNothing(g.code) || unmappedAreBad && g.kind == unmappedGlyph ||
				symbolsAreBad && isRareSymbol(g.code))
	}
	bad, kinds := 0, map[rune]bool{}
	for i := range glyphs {
		if isBad(&glyphs[i]) {
			bad, kinds[glyphs[i].code] = bad+1, true
		}
	}
	if len(kinds) < leastKinds && bad < total || 10*bad <= 3*total && (bad < 300 || len(kinds) < 20) {
		return false
	}
	for i := range glyphs {
		if g := &glyphs[i]; isBad(g) && (g.kind == unmappedGlyph || meansNothing(g.code)) {
			g.code = ' '
		}
	}
	return true
}

func meansNothing(code rune) bool {
	if ' ' <= code && code <= '~' {
		return false
	}
	return code == unicode.ReplacementChar || !unicode.IsSpace(code) && unicode.In(code, unicode.Co, unicode.Cc)
}

// isRareSymbol covers the start of ASCII, where the letters of a font land that numbers them as they come.
func isRareSymbol(code rune) bool { return code <= '+' && strings.ContainsRune(`!"#$%&'()*+`, code) }

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
