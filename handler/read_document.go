package handler

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"unicode/utf8"

	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/schema"
)

// Text is the facts about what was read, for scripts.
type Text struct {
	Pages   int        `json:"pages"`
	Matches []Match    `json:"matches"`
	Unread  []int      `json:"unread,omitempty"` // the pages of one document that could not be read
	Files   []TextFile `json:"files,omitempty"`
	Cursor  string     `json:"cursor,omitempty"` // that of the call which goes on
}

// TextFile is one document of a folder, a glob or a zip. A search lists only those that it could not read whole.
type TextFile struct {
	Label  string `json:"label"`
	Pages  int    `json:"pages"`
	Unread []int  `json:"unread,omitempty"`
	Failed bool   `json:"failed,omitempty"`
}

// Match is where the words that were searched for stand.
type Match struct {
	Label string   `json:"label,omitempty"`
	Page  int      `json:"page"`
	Cell  string   `json:"cell,omitempty"`
	OCR   bool     `json:"ocr,omitempty"`
	Time  *float64 `json:"time,omitempty"` // seconds
	Box
}

const (
	maxCharacters     = 20000
	maxMatches        = 50
	maxFindCharacters = 1000
)

func (c *call) readDocument(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.ReadArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	room := maxCharacters
	if c.WholeText {
		room = math.MaxInt32
	}
	in, err := newReading(args, room)
	if err != nil {
		return Result{}, badArguments(err)
	}
	f := folderOrFile(environment, "path", args.Path)
	f.Members, f.ForText = prep.IsDocumentName, true
	if err := c.takeViewport(f, args.ViewportWidth); err != nil {
		return Result{}, err
	}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		in.Deadline, in.Languages = c.deadline(), c.settings.OCRLanguages
		text, err := c.preparer.Read(ctx, f.Content, options, in)
		if err != nil {
			return Result{}, err
		}
		from := in.From
		from.File = text.FirstFile // which `page` may have picked
		r := wording.Reading{
			Voice: c.voice, File: f, Asked: args, From: from, Text: text, Notes: c.notes(),
			HasPassword: c.password != "", Room: room,
		}
		r.Fits = func(told wording.Told) bool {
			return c.WholeText || c.measure(readResult(text, told))+c.contextRoom() <= c.profile.replyBytes
		}
		return readResult(text, r.Tell()), nil
	}, f)
}

func newReading(args schema.ReadArguments, room int) (prep.Reading, error) {
	in := prep.Reading{Find: args.Find, Hidden: args.Hidden, Limit: room}
	if args.Find != "" {
		in.Limit = maxMatches
	}
	from := &in.From
	_, err := fmt.Sscanf(cmp.Or(args.Cursor, "0.0.0"), wording.PlaceFormat, &from.File, &from.Page, &from.Offset)
	switch {
	case err != nil || min(from.File, from.Page, from.Offset) < 0:
		return in, errCursor
	case utf8.RuneCountInString(args.Find) > maxFindCharacters:
		return in, fmt.Errorf("`find` may have at most %d characters", maxFindCharacters)
	case args.Page != nil && args.Cursor == "":
		from.Page, in.HasPage = *args.Page-1, true
	}
	return in, nil
}

func readResult(text *prep.Text, told wording.Told) Result {
	facts := &Text{Matches: []Match{}, Cursor: told.Cursor}
	for _, file := range text.Files {
		facts.Pages += file.Pages
		for _, m := range file.Matches[:min(len(file.Matches), told.Matches-len(facts.Matches))] {
			label := wording.Clip(file.Label, wording.MaxLabel)
			match := Match{Label: label, Page: m.Page + 1, Cell: m.Cell, OCR: m.Recognised, Box: box(m.Box)}
			if m.Time != nil {
				match.Time = new(wording.Seconds(*m.Time))
			}
			facts.Matches = append(facts.Matches, match)
		}
	}
	if !text.IsSeveral {
		facts.Unread = pageNumbers(told.Unread)
	}
	for _, file := range told.Files {
		label := wording.Clip(file.Label, wording.MaxLabel)
		facts.Files = append(facts.Files, TextFile{label, file.Pages, pageNumbers(file.Unread), file.Failure != nil})
	}
	return Result{Texts: []string{told.Words}, Facts: Facts{Text: facts}}
}

func pageNumbers(unread []prep.UnreadPage) (numbers []int) {
	const most = 2000 // a file may claim any number of pages
	for _, page := range unread[:min(len(unread), most)] {
		numbers = append(numbers, page.Page+1)
	}
	return numbers
}
