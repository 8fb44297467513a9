// Package block is what a page says, whatever its format. Readers make blocks. Package text prints and searches
// them, and knows no reader.
package block

import (
	"image"
	"strings"
	"unicode"
)

// Page is the blocks of one page, in reading order.
type Page struct {
	Blocks []Block
	Name   string // a sheet's
	Slide  bool   // its text flows on to no other page
	Hidden bool   // a sheet or a slide that its program does not show
	Unread Unread // why a person can read more there than the blocks hold

	Recognised bool // its words were read from its pixels
	Drawn      bool // it has shapes or bitmaps that may show words, even if no word is marked as a [Picture]
	Unchecked  bool // some words may be hidden, and are not marked so
	Formula    bool // it has one whose signs are given without their structure

	// These are known of a Word file that has been printed.
	Printed   []image.Rectangle // all the words of the print, whether or not the blocks' words have found theirs
	Reprinted []image.Rectangle // those of a header or a footer that another page gives for all

	Values      []Value      // of a sheet's cells, in no set order
	Definitions []Definition // of a workbook, on its first sheet
}

// Unread is a reason that a page cannot be read, in the words that the model gets.
type Unread string

// The reasons.
const (
	Scan        Unread = "it is a scan or a picture, with no text layer"
	Garbled     Unread = "its text layer is gibberish"
	Placeholder Unread = "it stands in for an XFA form, which only Adobe Reader shows"
	Outlines    Unread = "its text is drawn as shapes, with no text layer"
	Wordless    Unread = "it has no text layer, so any letters in it are shapes or pictures"
	Vertical    Unread = "it has vertical writing, whose characters may be out of order"
	TooLong     Unread = "it has more words than are read"
	Damaged     Unread = "it is damaged"
)

// Kind is what a [Block] is.
type Kind uint8

// The kinds.
const (
	Paragraph Kind = iota
	Heading
	Item
	Table
	Note // it stands outside the running text: a header, a footer, a footnote, a comment, a speaker's notes
)

// Block is one part of a page. A table has Rows, and the other kinds have Words.
type Block struct {
	Kind   Kind
	Level  int    // from 0: a heading's rank, or an item's depth
	Marker string // an item's number as it is shown, or "" for a bullet
	Words  []Word
	Rows   []Row

	MarkerBox image.Rectangle // empty if its place is not known
}

// Row is one row of a table.
type Row struct {
	Number int // from 1 in a sheet, whose cells have names such as X2; 0 in other tables
	Hidden bool
	Cells  []Cell // from left to right; an empty one may be left out, and a merged one stands once
}

// Cell is one cell of a table.
type Cell struct {
	Column int  // from 0
	Hidden bool // its column is
	Words  []Word
}

// Word is a word, or a longer run that has one box.
type Word struct {
	Text string          // with the space or line break that follows it, if any; never escaped
	Box  image.Rectangle // in upright source pixels; empty if its place is not known
	Mark *Mark           // nil for plain text; the words of one link or comment share the pointer

	Order     int32 // in the file, from 1, where the order of reading is inferred; else 0
	Unwritten bool  // a chart shows it only as a bar or a point, so it has no box
}

// Mark says that words are more, or less, than plain text.
type Mark struct {
	Role   Role
	Name   string // a link's address, a comment's author or a field's name
	Within *Mark  // such as the insertion that holds a link

	TakesRoom bool // its words are hidden, but a person sees that something is missing there
}

// Role is the meaning of a [Mark]. A field or a picture that has no words gets one word with no text.
type Role uint8

// The roles.
const (
	Link Role = iota + 1
	Inserted
	Deleted
	Comment
	SpeakerNotes
	Field
	Picture
	Hidden  // a person cannot see it
	Crossed // a line runs through it, which may or may not strike it out
)

// Has reports whether the mark, which may be nil, has the role or lies within one that does.
func (m *Mark) Has(role Role) bool { return m != nil && (m.Role == role || m.Within.Has(role)) }

// Split cuts a text whose place is not known into words.
func Split(text string, mark *Mark) (words []Word) {
	for text != "" {
		end := len(text)
		if space := strings.IndexFunc(text, unicode.IsSpace); space >= 0 {
			end -= len(strings.TrimLeftFunc(text[space:], unicode.IsSpace))
		}
		words, text = append(words, Word{Text: text[:end], Mark: mark}), text[end:]
	}
	return words
}

// Runs yields the words of each paragraph and each cell.
func (b Block) Runs(yield func([]Word) bool) {
	if b.Kind != Table {
		yield(b.Words)
		return
	}
	for _, row := range b.Rows {
		for _, cell := range row.Cells {
			if !yield(cell.Words) {
				return
			}
		}
	}
}

// ColumnName is a sheet's name for a column: A for 0, and AA for 26.
func ColumnName(column int) (name string) {
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}

// Roman spells a positive number in capital Roman numerals.
func Roman(n int) (text string) {
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text += strings.Repeat(signs[i], n/value)
		n %= value
	}
	return text
}
