// Package revision compares two documents by their words. Text that only flows on to another line or page is no edit.
package revision

import (
	"context"
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// Revision is how two texts differ. Each pair in it has the side before, and then the side after.
type Revision struct {
	Words [2][]Word
	Edits []Edit // in reading order

	Sheets [][2]int // for workbooks, the pages that correspond

	Renumbered bool // figures in margins that may differ were taken for page numbers
	Respelled  bool // cells read differently though they store the same, as when one file saves no results

	areDrawn bool
}

// None is the partner of a word that the other text lacks, and the page of a side that lacks an edit.
const None = -1

// Word is one that is compared.
type Word struct {
	block.Word
	Page     int
	Partner  int // its index on the other side, or None
	EndsLine bool
	Role     Role
	Edited   bool // it is in an edit
	Pushed   bool // it is a cell whose partner is in another column
	Table    int  // which it stands in, or 0; a page's end starts another

	run    int // the paragraph or cell that it stands in
	key    string
	group  int // it is matched only within this one, unless it has moved
	column int // from 1, if it is in a table

	startsPage bool
	isMargin   bool // it is in a line that is taken for a header or a footer
	isRepeated bool // on another page
	inCutRow   bool // it is in a row that may go on over a page's end
}

// CountsPages holds for a word of a margin that is taken for its page's number, or for the number of pages.
func (w Word) CountsPages() bool {
	isPart := func(part string) bool { return strings.Contains(w.Text, part) }
	return w.isMargin && slices.ContainsFunc(strings.Fields(block.AnyPageNumber+" "+block.AnyPageCount), isPart)
}

func (w Word) isBarePicture() bool {
	return w.Text == "" && w.Mark != nil && w.Mark.Role == block.Picture && w.Mark.Within == nil
}

// Role is the part that a word has in its page.
type Role uint8

// The roles.
const (
	Running    Role = iota
	Aside           // in a note, a header or a footer
	Repeated        // in a header or a footer that an earlier page has too; it is not compared
	PageNumber      // in one that is the same but for the page's number; likewise
	Structure       // a list's number
	Pinned          // in a slide's notes or comments, which stay with it
)

// Edit is one change of words.
type Edit struct {
	Sides     [2]Span
	Moved     bool // the same words stand elsewhere
	Numbering bool // only a list's numbers have changed
	WholePage bool
	IsMarked  bool // it has more than plain words, such as a comment or a link's address
}

// Span is one side of an edit.
type Span struct {
	Text string // as read_document writes it; "" if this side has none
	Page int    // where the words are, or would be
	Cell string
	Box  image.Rectangle // of those on that page
}

// Compare finds the edits between two texts. If their pages are drawn, it leaves out the pictures that have no
// description, since only their pixels tell which is which.
func Compare(ctx context.Context, pages [2][]block.Page, areDrawn bool) (*Revision, error) {
	r := &Revision{areDrawn: areDrawn}
	if areSheets(pages[0]) && areSheets(pages[1]) {
		if err := r.compareSheets(ctx, pages); err != nil {
			return nil, err
		}
	} else {
		r.compareTexts(ctx, pages)
		r.compareSlides(ctx, pages)
		r.compareColumns()
	}
	return r, ctx.Err()
}

// compareTexts leaves out headers and footers to follow the text, and compares them wherever pages then correspond.
func (r *Revision) compareTexts(ctx context.Context, pages [2][]block.Page) {
	for side := range pages {
		parted := withTrueMargins(pages[side])
		r.Words[side] = wordsOf(parted, findMargins(parted))
	}
	r.compareProse(ctx)
	inferred := isInferred(pages[0]) || isInferred(pages[1])
	givesOnce := func(pages []block.Page) bool { return !isInferred(pages) && (!r.areDrawn || isReprinted(pages)) }
	if inferred && slices.ContainsFunc(pages[:], givesOnce) { // a Word file has each only once
		return
	}
	pairs, areWhole := r.pagesThatStartAlike()
	if areWhole && (inferred || areInPlace(pages, pairs)) {
		r.compareWholePages(ctx, pages, withPagesBetween(pairs, pages))
	} else {
		r.compareRepeatedLines(pairs)
		r.Renumbered = slices.ContainsFunc(r.Words[1], func(w Word) bool { return w.Role == PageNumber })
	}
}

func areSheets(pages []block.Page) bool {
	return !slices.ContainsFunc(pages, func(p block.Page) bool { return p.Name == "" })
}

func (r *Revision) link(before, after int) {
	r.Words[0][before].Partner, r.Words[1][after].Partner = after, before
}

// HasShifted reports whether any word has its partner on a page of another number.
func (r *Revision) HasShifted() bool {
	return slices.ContainsFunc(r.Words[0], func(w Word) bool {
		return w.Partner != None && r.Words[1][w.Partner].Page != w.Page
	})
}
