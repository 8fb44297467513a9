package pdf

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// fontsMissing reports whether the page has visible text for which neither the file nor the system has glyphs.
func fontsMissing(library pdfium.Pdfium, page requests.Page) bool {
	return textLacksGlyphs(library, page) || loneIdeographLacksFont(library, page)
}

func textLacksGlyphs(library pdfium.Pdfium, page requests.Page) bool {
	loaded, err := library.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return false
	}
	text := pageText{library, loaded.TextPage}
	defer text.close()
	count, err := library.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text.handle})
	if err != nil {
		return false
	}
	type glyph struct {
		font      string
		character rune
	}
	checked := map[glyph]bool{}
	for i := range count.Count {
		character := text.character(i)
		// PDFium's own fonts cover Latin-1, and some characters have no ink in any font.
		if character != unknownCharacter && (character <= unicode.MaxLatin1 || unicode.In(character, inkless...)) {
			continue
		}
		g := glyph{text.fontName(i), character}
		if !checked[g] && text.lacksGlyph(i, character) {
			return true
		}
		checked[g] = true
	}
	return false
}

// inkless includes the surrogates, since half of a character cannot be looked up.
var inkless = []*unicode.RangeTable{unicode.Z, unicode.Cf, unicode.Cs, unicode.Variation_Selector}

// unknownCharacter stands for a code that has a meaning only in the font that the file names.
const unknownCharacter rune = -1

// pageText is the characters of a page, which are counted from 0.
type pageText struct {
	library pdfium.Pdfium
	handle  references.FPDF_TEXTPAGE
}

func (t pageText) close() {
	_, _ = t.library.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: t.handle}) // closing the page reports it
}

func (t pageText) character(i int) rune {
	mapping, err := t.library.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{
		TextPage: t.handle, Index: i,
	})
	if err == nil && mapping.HasUnicodeMapError {
		return unknownCharacter
	}
	code, err := t.library.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.handle, Index: i})
	if err != nil {
		return unknownCharacter
	}
	return rune(code.Unicode)
}

func (t pageText) fontName(i int) string {
	info, err := t.library.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: t.handle, Index: i})
	if err != nil {
		return ""
	}
	return info.FontName
}

func (t pageText) lacksGlyph(i int, character rune) bool {
	object, err := t.library.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: t.handle, Index: i})
	if err != nil {
		return false
	}
	font, ok := substituteFont(t.library, object.TextObject)
	return ok && (character == unknownCharacter || !hasGlyph(t.library, font, character))
}

// loneIdeographLacksFont covers CJK text that is placed one character at a time. With no glyph such an object has no
// width, and PDFium leaves it out of the page's text. A lone space looks the same, so the font is asked for a common
// ideograph: one that gives it a full width but no glyph is a CJK font with no replacement.
func loneIdeographLacksFont(library pdfium.Pdfium, page requests.Page) bool {
	const ideograph = '\u4e2d'
	const maxObjects = 1000 // A map may have millions.
	count, err := library.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return false
	}
	for i := range min(count.Count, maxObjects) {
		object, err := library.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			continue
		}
		box, err := library.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err != nil || box.Left != box.Right {
			continue
		}
		font, ok := substituteFont(library, object.PageObject)
		if !ok {
			continue
		}
		width, err := library.FPDFFont_GetGlyphWidth(&requests.FPDFFont_GetGlyphWidth{
			Font: font, Glyph: ideograph, FontSize: 1,
		})
		if err == nil && width.GlyphWidth == 1 && !hasGlyph(library, font, ideograph) {
			return true
		}
	}
	return false
}

func hasGlyph(library pdfium.Pdfium, font references.FPDF_FONT, character rune) bool {
	_, err := library.FPDFFont_GetGlyphPath(&requests.FPDFFont_GetGlyphPath{
		Font: font, Glyph: uint32(character), FontSize: 1,
	})
	return err == nil
}

// substituteFont returns an object's font if the object is visible text and the file does not hold that font.
func substituteFont(library pdfium.Pdfium, object references.FPDF_PAGEOBJECT) (font references.FPDF_FONT, ok bool) {
	mode, err := library.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object})
	if err != nil || mode.TextRenderMode == enums.FPDF_TEXTRENDERMODE_INVISIBLE { // as OCR lays over a scan
		return "", false
	}
	used, err := library.FPDFTextObj_GetFont(&requests.FPDFTextObj_GetFont{PageObject: object})
	if err != nil {
		return "", false
	}
	held, err := library.FPDFFont_GetIsEmbedded(&requests.FPDFFont_GetIsEmbedded{Font: used.Font})
	if err != nil || held.IsEmbedded {
		return "", false
	}
	// A Type 3 font, whose glyphs are drawings in the file, does not count as embedded. It alone has no family.
	family, err := library.FPDFFont_GetFamilyName(&requests.FPDFFont_GetFamilyName{Font: used.Font})
	return used.Font, err == nil && family.FamilyName != ""
}

// annotationLacksGlyphs is as [fontsMissing], for the fields and the text boxes that lie on a page.
func (p *page) annotationLacksGlyphs() bool {
	e := p.exports
	for a := range p.annotations {
		text := ""
		switch a.get("Subtype").text() {
		case "Widget":
			text = fieldValue(a.object)
		case "FreeText":
			text = a.textAt("Contents")
		}
		at := strings.IndexFunc(text, func(r rune) bool { return r > 0x24f && unicode.IsLetter(r) }) // past Latin
		if at < 0 || a.hidden() {
			continue
		}
		letter, _ := utf8.DecodeRuneInString(text[at:])
		isDrawn := false
		for i := range uint32(max(int32(e.call("FPDFAnnot_GetObjectCount", a.handle)), 0)) {
			isDrawn = isDrawn || e.mayDraw(e.call("FPDFAnnot_GetObject", a.handle, i), letter)
		}
		if !isDrawn {
			return true
		}
	}
	return false
}

// mayDraw holds for text whose font is in the file or has the letter, and for what may show it in another way.
func (e *exports) mayDraw(object uint32, letter rune) bool {
	if kind := objectKind(e.call("FPDFPageObj_GetType", object)); kind != textKind {
		return kind != pathKind // which is the frame
	}
	font := e.call("FPDFTextObj_GetFont", object)
	return e.call("FPDFFont_GetIsEmbedded", font) != 0 ||
		e.call("FPDFFont_GetGlyphPath", font, uint32(letter), math.Float32bits(1)) != 0
}
