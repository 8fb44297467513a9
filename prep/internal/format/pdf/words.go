package pdf

import (
	"regexp"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// words gives those of a page, in no set order, with its fields, comments and pictures, and the page without blocks.
func (p *page) words(objects pageObjects) ([]layout.Word, block.Page, error) {
	glyphs, err := p.uprightGlyphs()
	if err != nil {
		return nil, block.Page{}, err
	}
	notes := p.readNotes()
	if err := p.hideUnseenValues(notes.filledIn); err != nil {
		return nil, block.Page{}, err
	}
	isUnsure, err := p.markHidden(glyphs, objects, notes.covers)
	if err != nil {
		return nil, block.Page{}, err
	}
	p.nameSymbols(glyphs, objects)
	markStruck(glyphs, objects, notes.lines)
	garbled := hasMisnamedLetters(glyphs) || p.hasMisdrawnGlyphs(glyphs, objects)
	garbled = dropGibberish(glyphs) || garbled
	vertical := turnVerticalWriting(glyphs)
	fractions := p.takeFractions(glyphs, objects.rules)
	formula := !garbled && hasLooseFormula(glyphs, objects.rules)
	runs := cutAtStrikes(runsOf(glyphs))
	words, pictures := append(p.typedWords(runs), fractions...), p.pictures(objects)
	unread := p.whyUnread(words, pictures, objects)
	switch {
	case len(notes.fields) == 0 && p.isPlaceholder(words):
		unread = block.Placeholder
	case garbled:
		unread = block.Garbled
	case vertical && unread == "":
		unread = block.Vertical
	}
	boxes := p.checkBoxes(words, objects, notes)
	for _, picture := range withCharts(pictures, objects, words) {
		words = append(words, p.marked(picture.description, picture.box, &block.Mark{Role: block.Picture}))
	}
	words = append(words, p.bullets(runs, objects)...)
	words = append(words, boxes...)
	words = append(p.linked(words, notes.links), notes.fields...)
	isDrawn := formula || mayShowWords(objects.shapes)
	read := block.Page{Unread: unread, Drawn: isDrawn, Formula: formula, Unchecked: isUnsure}
	return append(words, notes.comments...), read, p.exports.err
}

func (p *page) typedWords(runs []run) []layout.Word {
	words := make([]layout.Word, 0, len(runs))
	isBold, cellOf := p.boldness(), p.taggedCells()
	var mark *block.Mark
	var buffer []byte
	hasSpaces, stamps := storesSpaces(runs), findStamps(runs)
	for i, r := range runs {
		next := r.glyphs[0].struck.Mark()
		if r.glyphs[0].hidden {
			next = &block.Mark{Role: block.Hidden}
		}
		if next == nil || !mark.Has(next.Role) {
			mark = next
		}
		var ink, cell box
		largest := &r.glyphs[0]
		for i := range r.glyphs {
			g := &r.glyphs[i]
			ink, cell = ink.union(g.box), cell.union(g.cell)
			if g.fontSize > largest.fontSize {
				largest = g
			}
		}
		if cell.empty() {
			cell = box{largest.origin, largest.origin}.grown(largest.fontSize / 4)
		}
		buffer = buffer[:0]
		if i > 0 && runs[i-1].isHiddenPartOf(&r) {
			buffer = append(buffer, "…"...)
		}
		if buffer = spell(buffer, r.glyphs); i+1 < len(runs) && runs[i+1].isHiddenPartOf(&r) {
			buffer = append(buffer, "…"...)
		}
		words = append(words, layout.Word{
			Word:   block.Word{Text: string(buffer), Box: ink.pixels(p.size), Mark: mark},
			Bounds: cell.rect(),
			Origin: layout.Point{X: largest.origin.x, Y: largest.origin.y},
			Size:   largest.fontSize,
			Turns:  uint8((int(r.angle)+45)/90) & 3,
			Bold:   isBold(largest.font),

			Detached: hasSpaces && i > 0 && !runs[i-1].leadsTo(&r),
			IsStamp:  stamps[i],
			Cell:     cellOf(largest.object),
		})
		if i > 0 {
			words[i].Slant = runs[i-1].slantTo(&r)
		}
	}
	return words
}

// marked is a field, a comment or a picture, as one word.
func (p *page) marked(text string, at box, mark *block.Mark) layout.Word {
	text = strings.Join(strings.Fields(text), " ")
	return layout.Word{Word: block.Word{Text: text, Box: at.pixels(p.size), Mark: mark}, Bounds: at.rect()}
}

// boldness gives a test of fonts, which holds while the page is open. It goes by their names and flags,
// since the weights that files state are often wrong.
func (p *page) boldness() func(font uint32) bool {
	const forceBold = 1 << 18
	e, fonts := p.exports, map[uint32]bool{}
	return func(font uint32) bool {
		if _, known := fonts[font]; !known && font != 0 {
			name := strings.ToLower(e.narrowText("FPDFFont_GetBaseFontName", font))
			fonts[font] = e.call("FPDFFont_GetFlags", font)&forceBold != 0 || boldName.MatchString(name)
		}
		return fonts[font]
	}
}

// boldName covers the fonts of TeX too.
var boldName = regexp.MustCompile(`bold|black|heavy|demi|-medi(ital)?$|-bd|(cm|sf|ec)(ss)?bx`)
