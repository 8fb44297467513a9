package handler

import (
	"context"
	"errors"
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/prep"
	"viewimage/schema"
)

const (
	maxReadCharacters = 20000
	maxMatches        = 50
	maxFindCharacters = 1000
)

// reading words the text of one file.
type reading struct {
	*call
	file  *file
	first int // the page that it starts at
	text  *prep.Text
}

func (c *call) readDocument(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.ReadArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	if utf8.RuneCountInString(args.Find) > maxFindCharacters {
		return Result{}, badArguments(fmt.Errorf("`find` may have at most %d characters", maxFindCharacters))
	}
	in := prep.Reading{Page: 1, Find: args.Find, Limit: maxReadCharacters}
	if args.Page != nil {
		in.Page = *args.Page
	}
	if in.Find != "" {
		in.Limit = maxMatches
	}
	c.OnView = nil // nothing is shown
	f := &file{environment: environment, argument: "path", given: args.Path}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		text, err := c.preparer.ReadBlob(ctx, f.blob, options, in)
		if e, ok := errors.AsType[*prep.Error](err); ok && e.Fault == prep.NoText {
			return Result{}, noText(f, e)
		}
		if err != nil {
			return Result{}, err
		}
		c.notes.add(text.LinksRemoved, "what the document takes from other files is left out")
		r := reading{c, f, in.Page, text}
		if in.Find != "" {
			return r.matches(), nil
		}
		return r.pages(), nil
	}, f)
}

func noText(f *file, e *prep.Error) error {
	why := "It is not a PDF or an Office file."
	if e.Detail != "" {
		why = sentence(e.Detail)
	}
	return failed("unable to read text from `"+echo(f.path)+"`", why+" To look at its pictures, use view_image.")
}

// result has one text: the call's notes, and then the parts that are not empty.
func (r reading) result(matches []Match, parts ...string) Result {
	var kept []string
	for _, part := range append([]string{strings.Join(r.notes, "\n")}, parts...) {
		if part != "" {
			kept = append(kept, part)
		}
	}
	facts := Facts{Text: &Text{Pages: r.text.Pages, Matches: append([]Match{}, matches...)}}
	return Result{Texts: []string{strings.Join(kept, "\n\n")}, Facts: facts}
}

func (r reading) fits(result Result) bool {
	return utf8.RuneCountInString(result.Texts[0]) <= maxReadCharacters &&
		r.measure(result)+r.contextRoom() <= r.profile.replyBytes
}

// mostThatFit is the greatest n up to limit whose result fits, or else 0.
func (r reading) mostThatFit(limit int, result func(n int) Result) int {
	if r.fits(result(limit)) { // it may be shorter than the one before it, which must say what is left
		return limit
	}
	return sort.Search(limit, func(n int) bool { return !r.fits(result(n + 1)) })
}

// look is the call that shows a page or a region of it, after the words that lead to it. It is "" if that tool is off.
func (r reading) look(lead string, page int, region *schema.Region) string {
	if !r.offers(schema.InspectImage) {
		return ""
	}
	return lead + r.inspectCall(r.file, schema.InspectArguments{Page: &page, Region: region})
}

// printable drops the characters of a file's text that could drive a terminal or turn text round.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return -1
		}
		return r
	}, s)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
