package prep

import (
	"cmp"
	"context"
	"errors"
	"image"
	"sync"
	"time"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/ocr"
	"viewimage/prep/internal/text"
)

// Reading asks for the text of a document, or of the documents in a container.
type Reading struct {
	From    TextPlace
	HasPage bool   // From is a page that was asked for, and no cursor
	Find    string // if set, search for this
	Hidden  bool   // words that a person cannot see count too

	Languages []string // for OCR; none means English and the locale's

	// Limit is the most matches to describe. Without Find, reading stops soon after this many characters.
	Limit    int
	Deadline time.Time // if set, what cannot be done by then is left
}

// reading is a [Reading] on its way.
type reading struct {
	Reading
	preparer  *Preparer
	ocrReader func() (ocr.Reader, error) // the same one for all pages, made when the first needs it
}

// TextPlace is where a reading starts. All count from 0.
type TextPlace struct {
	File, Page int
	Offset     int // in the page's characters or, in a search, its matches
}

// Text is what was read.
type Text struct {
	Files      []FileText // there is one unless IsSeveral
	IsSeveral  bool
	TotalFiles int
	FirstFile  int        // the index of Files[0] among them
	Next       *TextPlace // if the deadline came
	Caveats    caveat.Set // of the container, if there are several

	// These are set for one document that is not searched.
	Outline []Heading  // only when reading starts at the top
	Read    []PageText // from Reading.From.Page on
}

// FileText is what is known of one document.
type FileText struct {
	Label     string // its path below its container
	OuterPage int    // its page in the container, from 1, if no path leads to it
	Format    string
	Pages     int
	Drawn     bool // its pages are those that can be shown
	Caveats   caveat.Set
	Failure   error // why a member could not be read
	text.Found

	Animated       bool        // its pages are frames
	FirstMatchPage image.Point // its size
}

// PageText is the text of one page, in Markdown.
type PageText struct {
	Text        string
	Name        string
	Hidden      bool
	Unread      Unread
	Recognised  bool
	HiddenWords int  // that are left out
	Unchecked   bool // more may be hidden
	Formula     bool // one is given as its loose signs
}

type (
	// Heading is an entry of an outline.
	Heading = document.Heading
	// Match is one place where [Reading.Find] stands.
	Match = text.Match
	// Unread is a reason that a page cannot be read.
	Unread = block.Unread
	// UnreadPage is one that could not be searched.
	UnreadPage = text.UnreadPage
)

// Read reads or searches the text of a document. Of a container, it lists or searches the documents.
func (p *Preparer) Read(ctx context.Context, file File, options Options, asked Reading) (*Text, error) {
	in := reading{asked, p, sync.OnceValues(func() (ocr.Reader, error) {
		return ocr.NewReader(ctx, p.converters, asked.Languages)
	})}
	options.purpose = format.Reading
	return guarded(ctx, func() (*Text, error) {
		if in.Find != "" && text.NewQuery(in.Find).Empty() {
			return nil, fault.OutOfRange.Errorf("`find` has only spaces or invisible characters")
		}
		l, err := p.locate(ctx, file)
		if err != nil {
			return nil, asNoText(err)
		}
		doc, release, err := p.open(ctx, l, options)
		if err != nil {
			return nil, asNoText(err)
		}
		defer release()
		if doc.Inline {
			return in.inline(ctx, doc)
		}
		if doc.IsContainer() {
			if in.HasPage { // which is that of no one file, and must not hide the first one's start
				in.From.Page = 0
			}
			return in.several(ctx, doc)
		}
		t, err := in.one(ctx, doc)
		return t, fault.Subject{Format: doc.Format}.Wrap(err)
	})
}

// ErrNoDocument is a container with nothing to read.
var ErrNoDocument = fault.NoText.Errorf("it holds no document or picture that this tool reads, " +
	"which leaves out plain text and an EPUB's chapters")

// asNoText is for a file with no pages. Plain text is one, since it may be a key or a secret.
func asNoText(err error) error {
	switch {
	case errors.Is(err, fault.NotImage):
		return fault.NoText.Errorf("it is not a PDF, an Office file, a web page or a picture; " +
			"read plain text with your own tool for files")
	case errors.Is(err, fault.NoPicture):
		return ErrNoDocument
	}
	return err
}

func (in reading) one(ctx context.Context, doc *document.Document) (*Text, error) {
	if isGuessed(doc) {
		var err error
		if doc, err = printed(ctx, doc); err != nil {
			return nil, err
		}
	}
	t := &Text{Files: []FileText{describeText(doc)}, TotalFiles: 1}
	if pages := t.Files[0].Pages; in.From.Page < 0 || in.From.Page >= pages {
		return nil, noSuchPage(in.From.Page+1, pages)
	}
	if in.Find == "" {
		return t, in.read(ctx, doc, t)
	}
	found, err := in.search(ctx, doc, in.From)
	if t.Files[0] = found; found.End < found.Pages {
		t.Next = &TextPlace{Page: found.End}
	}
	return t, err
}

func isGuessed(doc *document.Document) bool { return doc.Text != nil && doc.Text.Guessed }

func describeText(doc *document.Document) FileText {
	if doc.Text == nil {
		return FileText{
			Format: doc.Format, Pages: doc.Pages, Animated: doc.Animated, Drawn: true, Caveats: unreadCaveats(doc),
		}
	}
	return FileText{Format: doc.Format, Pages: doc.Text.Count, Drawn: !doc.Text.Guessed, Caveats: doc.Text.Caveats}
}

// unreadCaveats are those of a picture file that concern its words too, as when its later pages are missing.
func unreadCaveats(doc *document.Document) (unread caveat.Set) {
	for _, c := range doc.Caveats {
		unread.AddIf(c.Unread, c)
	}
	return unread
}

// printed is the document as a program lays it out. Where none can, the text is still worth having.
func printed(ctx context.Context, doc *document.Document) (*document.Document, error) {
	if doc.Printed == nil {
		return doc, nil
	}
	laidOut, err := doc.Printed(ctx)
	if err != nil || laidOut.Text == nil {
		return doc, ctx.Err()
	}
	return laidOut, nil
}

// read takes one frame of a recording, and otherwise pages until it has enough or time runs out.
func (in reading) read(ctx context.Context, doc *document.Document, t *Text) error {
	const (
		batchPages = 8
		leastPage  = 50 // characters that even a page with no text counts for
	)
	source, err := in.textOf(ctx, doc)
	if err != nil {
		return err
	}
	end, characters := source.Count, -in.From.Offset
	if doc.Animated {
		end = in.From.Page + 1
	}
	take := func(page block.Page) bool {
		read := PageText{
			Text: text.Markdown(page, in.Hidden), Name: text.Name(page), Hidden: page.Hidden, Unread: page.Unread,
			Recognised: page.Recognised, Unchecked: page.Unchecked, Formula: page.Formula,
		}
		if !in.Hidden {
			read.HiddenWords = text.HiddenWords(page)
		}
		t.Read = append(t.Read, read)
		characters += max(utf8.RuneCountInString(read.Text), leastPage)
		return characters <= in.Limit
	}
	for next := in.From.Page; next < end && next == in.From.Page+len(t.Read) && characters <= in.Limit; {
		pages, err := source.Pages(ctx, next, min(cmp.Or(source.Batch, batchPages), end-next))
		if err != nil {
			return err
		}
		first := next
		_, err = text.InOrder(ctx, in.Deadline, len(pages), func(ctx context.Context, i int) (block.Page, error) {
			if pages[i].Unread == "" || source.Recognise == nil {
				return pages[i], nil
			}
			return source.Recognise(ctx, first+i, pages[i])
		}, take)
		if next += len(pages); err != nil {
			return err
		}
	}
	if in.From != (TextPlace{}) || source.Outline == nil {
		return nil
	}
	outline, err := source.Outline(ctx)
	for _, h := range outline {
		if h.Page >= source.Count {
			h.Page = -1
		}
		h.Title = text.Line(h.Title)
		t.Outline = append(t.Outline, h)
	}
	return err
}
