package handler

import (
	"context"
	"fmt"
	"unicode/utf8"

	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/schema"
)

const (
	maxMatches        = 50
	maxFindCharacters = 1000
)

func (c *call) readDocument(ctx context.Context) (Result, error) {
	args, environment, err := parse[schema.ReadArguments](c, "path")
	if err != nil {
		return Result{}, err
	}
	if utf8.RuneCountInString(args.Find) > maxFindCharacters {
		return Result{}, badArguments(fmt.Errorf("`find` may have at most %d characters", maxFindCharacters))
	}
	in := prep.Reading{Page: 1, Find: args.Find, Limit: wording.MaxCharacters}
	if args.Page != nil {
		in.Page = *args.Page
	}
	if in.Find != "" {
		in.Limit = maxMatches
	}
	f := &open.File{Environment: environment, Argument: "path", Given: args.Path}
	return c.withFiles(ctx, func(ctx context.Context, options prep.Options) (Result, error) {
		text, err := c.preparer.Read(ctx, f.Content, options, in)
		if err != nil {
			return Result{}, err
		}
		r := wording.Reading{Voice: c.voice, File: f, First: in.Page, Text: text, Notes: c.notes()}
		r.Fits = func(words string, matches int) bool {
			return c.measure(readResult(text, words, matches))+c.contextRoom() <= c.profile.replyBytes
		}
		if in.Find == "" {
			return readResult(text, r.Pages(), 0), nil
		}
		words, listed := r.Matches()
		return readResult(text, words, listed), nil
	}, f)
}

func readResult(text *prep.Text, words string, matches int) Result {
	facts := &Text{Pages: text.Pages, Matches: []Match{}}
	for _, m := range text.Matches[:matches] {
		facts.Matches = append(facts.Matches, Match{m.Page, box(m.Box)})
	}
	return Result{Texts: []string{words}, Facts: Facts{Text: facts}}
}
