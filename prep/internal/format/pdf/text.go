package pdf

import (
	"encoding/binary"
	"errors"
	"image"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	pdferrors "github.com/klippa-app/go-pdfium/errors"

	"viewimage/prep/internal/block"
)

// maxTextBytes ends a response early, so that many huge pages are never held at once.
const maxTextBytes = 1 << 20

func (d *openDocument) texts(q textRequest) ([]packedPage, error) {
	var pages []packedPage
	for bytes := 0; len(pages) < q.Count && bytes < maxTextBytes; {
		text, err := d.text(q.First + len(pages))
		if err != nil {
			return nil, err
		}
		pages = append(pages, text)
		bytes += len(text.Text) + len(text.Words)
	}
	return pages, nil
}

func (d *openDocument) text(index int) (packedPage, error) {
	p, err := d.loadPage(index)
	if errors.Is(err, pdferrors.ErrPage) {
		return packedPage{Unread: block.Damaged}, nil
	}
	if err != nil {
		return packedPage{}, err
	}
	glyphs, err := p.uprightGlyphs()
	if err != nil {
		return packedPage{}, err
	}
	orderRightToLeft(glyphs)
	return packWords(glyphs, p.size), d.closePage()
}

// packedPage is a page's words in a form that crosses the pipe quickly, where gob would visit every field of each.
type packedPage struct {
	Text   []byte
	Words  []byte // five numbers of 32 bits for each: its length, and its box
	Unread block.Unread
}

const packedWordBytes = 5 * 4

// packWords ends each word after the white space that follows it.
func packWords(glyphs []glyph, size image.Point) packedPage {
	p := packedPage{Text: make([]byte, 0, len(glyphs)), Words: make([]byte, 0, len(glyphs)/5*packedWordBytes)}
	var around box
	start, afterSpace, blank := 0, false, true
	endWord := func() {
		r := around.pixels(size)
		for _, n := range [...]int{len(p.Text) - start, r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} {
			p.Words = binary.LittleEndian.AppendUint32(p.Words, uint32(n))
		}
		start, around, afterSpace = len(p.Text), box{}, false
	}
	for i := range glyphs {
		code := character(glyphs, i)
		switch {
		case code == 0:
			continue
		case unicode.IsSpace(code):
			p.Text, afterSpace = utf8.AppendRune(p.Text, code), true
			continue
		case afterSpace:
			endWord()
		}
		around, blank = around.union(glyphs[i].box), false
		if code == 0x02 || code == 0xfffe { // PDFium's two marks for a hyphen that ends a line
			p.Text, afterSpace = append(p.Text, "-\n"...), true
		} else {
			p.Text = utf8.AppendRune(p.Text, code)
		}
	}
	if blank {
		return packedPage{}
	}
	endWord()
	return p
}

// character is what a glyph adds to the text, or 0.
func character(glyphs []glyph, i int) rune {
	code := glyphs[i].code
	switch {
	case code == '\r':
		return 0
	case !utf16.IsSurrogate(code):
		return code
	case i+1 < len(glyphs) && utf16.DecodeRune(code, glyphs[i+1].code) != utf8.RuneError:
		return utf16.DecodeRune(code, glyphs[i+1].code)
	}
	return 0
}

func (p packedPage) unpack() block.Page {
	if len(p.Words) == 0 {
		return block.Page{Unread: p.Unread}
	}
	text, words := string(p.Text), make([]block.Word, len(p.Words)/packedWordBytes)
	for i := range words {
		number := func(field int) int { return int(binary.LittleEndian.Uint32(p.Words[i*packedWordBytes+4*field:])) }
		words[i].Text, text = text[:number(0)], text[number(0):]
		words[i].Box = image.Rect(number(1), number(2), number(3), number(4))
	}
	return block.Page{Blocks: []block.Block{{Words: words}}, Unread: p.Unread}
}
