package pdf

import (
	"encoding/binary"
	"image"

	"viewimage/prep/internal/block"
)

// packedPage is a page in a form that crosses the pipe quickly, where gob would visit every field of every word.
type packedPage struct {
	Text      []byte // all its strings, end to end
	Numbers   []byte // all else, as varints
	Unread    block.Unread
	Drawn     bool
	Formula   bool
	Unchecked bool
}

type packer struct {
	packedPage
	marks map[*block.Mark]int // from 1
}

func pack(page block.Page) packedPage {
	flags := packedPage{Unread: page.Unread, Drawn: page.Drawn, Formula: page.Formula, Unchecked: page.Unchecked}
	p := packer{flags, map[*block.Mark]int{}}
	p.numbers(len(page.Blocks))
	for _, b := range page.Blocks {
		p.numbers(int(b.Kind), b.Level, len(b.Rows))
		p.text(b.Marker)
		p.box(b.MarkerBox)
		p.words(b.Words)
		for _, row := range b.Rows {
			p.numbers(len(row.Cells))
			for _, cell := range row.Cells {
				p.numbers(cell.Column)
				p.words(cell.Words)
			}
		}
	}
	return p.packedPage
}

func (p *packer) numbers(all ...int) {
	for _, n := range all {
		p.Numbers = binary.AppendUvarint(p.Numbers, uint64(n))
	}
}

func (p *packer) text(text string) {
	p.numbers(len(text))
	p.Text = append(p.Text, text...)
}

func (p *packer) box(r image.Rectangle) { p.numbers(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

func (p *packer) words(words []block.Word) {
	p.numbers(len(words))
	for _, w := range words {
		p.text(w.Text)
		p.box(w.Box)
		p.mark(w.Mark)
		p.numbers(int(w.Order))
	}
}

// mark writes a mark's number and, the first time, the mark itself.
func (p *packer) mark(mark *block.Mark) {
	if mark == nil || p.marks[mark] > 0 {
		p.numbers(p.marks[mark])
		return
	}
	p.marks[mark] = len(p.marks) + 1
	p.numbers(p.marks[mark], int(mark.Role))
	p.text(mark.Name)
	p.mark(mark.Within)
}

type unpacker struct {
	strings string
	numbers []byte
	marks   []*block.Mark
}

func (p packedPage) unpack() block.Page {
	u := unpacker{string(p.Text), p.Numbers, []*block.Mark{nil}}
	page := block.Page{Unread: p.Unread, Drawn: p.Drawn, Formula: p.Formula, Unchecked: p.Unchecked}
	for range u.number() {
		b := block.Block{Kind: block.Kind(u.number()), Level: u.number()}
		rows := u.number()
		b.Marker, b.MarkerBox, b.Words = u.text(), u.box(), u.words()
		for range rows {
			cells := make([]block.Cell, u.number())
			for i := range cells {
				cells[i] = block.Cell{Column: u.number(), Words: u.words()}
			}
			b.Rows = append(b.Rows, block.Row{Cells: cells})
		}
		page.Blocks = append(page.Blocks, b)
	}
	return page
}

func (u *unpacker) number() int {
	n, size := binary.Uvarint(u.numbers)
	u.numbers = u.numbers[size:]
	return int(n)
}

func (u *unpacker) text() (text string) {
	size := u.number()
	text, u.strings = u.strings[:size], u.strings[size:]
	return text
}

func (u *unpacker) box() image.Rectangle {
	return image.Rect(u.number(), u.number(), u.number(), u.number())
}

func (u *unpacker) words() []block.Word {
	words := make([]block.Word, u.number())
	for i := range words {
		words[i] = block.Word{Text: u.text(), Box: u.box(), Mark: u.mark(), Order: int32(u.number())}
	}
	return words
}

func (u *unpacker) mark() *block.Mark {
	n := u.number()
	if n == len(u.marks) {
		mark := &block.Mark{Role: block.Role(u.number()), Name: u.text()}
		u.marks = append(u.marks, mark)
		mark.Within = u.mark()
	}
	return u.marks[n]
}
