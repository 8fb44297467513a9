// Package compare compares two documents: it matches their pages, has package diff explain each pair, and makes the
// picture of what changed.
package compare

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/revision"
)

// The two sides of a comparison, as indices.
const (
	Before = iota
	After
)

// absent is the index of a page that one side lacks.
const absent = -1

// pair is the indices of two pages that correspond.
type pair [2]int

// Request is a comparison to make.
type Request struct {
	Documents [2]*document.Document
	Globs     [2]string // that chose their members, if any did
	Rules     diff.Rules
	Page      *int // the index of the one page to compare
	From      Place
	Deadline  time.Time // if set, no page is begun that might end after it

	Budget     render.Budget
	Background render.Background
	Memory     *admit.Memory
}

// Change is a change on a page. Its rectangles are in source pixels.
type Change struct {
	diff.Change
	Pages     [2]int // indices, or -1 for the side that lacks the page
	PageSize  image.Point
	WholePage bool
	Scale     float64      // of this page
	InnerPage int          // from 1, if the page is a file that has several
	Failure   *fault.Error // if the page is a file that cannot be opened

	Edit     *revision.Edit // if it is a change of words
	InMember bool           // Pages are those of a container, and InnerPage is its file's

	closeUp *closeUp
	reopen  func(ctx context.Context, side int) (*document.Page, error)
}

// Result is what a comparison found.
type Result struct {
	First      [2]*document.Page // the first pages, or the one that was asked for
	FirstPages [2]int
	Pixels     diff.Changes // of those, aligned top left

	Changes     []Change // the most important first
	MoreChanges int      // that there was no room to list
	Scale       float64
	Differs     bool   // some sample does, by however little
	OtherBytes  bool   // no change was found, but the files are not known to be the same
	Withheld    int    // files that must not be shown
	Next        *Place // if time ran out

	Limits
	Caveats caveat.Set
	Picture *render.Picture // nil unless something differs by more than the threshold
}

// Place is where a comparison goes on: at a pair of pages and, if those are files, at a pair of their pages.
// Skip is the number of changes from there on that have been told.
type Place struct {
	Pair, Inner, Skip int
}

var sideNames = []string{Before: "before", After: "after"}

// OnSide says which document an error is about.
func OnSide(side int, err error) error { return fault.Subject{Side: sideNames[side]}.Wrap(err) }

const (
	maxListed  = 100
	maxChanges = 100_000 // that are kept, to be sorted
)

// comparison is a request on its way to its result.
type comparison struct {
	Request
	Result
	overview *overview
	ranked   [ranks]int // how many changes have each rank
	scales   []float64  // of each pair of pages

	fittedPages map[pair]*document.Page // the web pages that were laid out as a picture is
}

// Documents compares all the pages, or the one that is asked for.
func Documents(ctx context.Context, request Request) (*Result, error) {
	c := &comparison{Request: request, Result: Result{Scale: 1}}
	if err := c.compareAll(ctx); err != nil {
		return nil, err
	}
	if err := c.countFirstPixels(ctx); err != nil {
		return nil, err
	}
	c.OtherBytes = len(c.Changes) == 0 && !c.areSameFile()
	if scales := slices.Compact(c.scales); len(scales) == 1 {
		c.Scale = scales[0]
	}
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return rank(a) - rank(b) })
	if c.From.Skip > 0 && c.From.Skip >= len(c.Changes) {
		return nil, document.ErrCursor
	}
	c.Changes = c.Changes[c.From.Skip:]
	c.MoreChanges += max(len(c.Changes)-maxListed, 0)
	c.Changes = c.Changes[:min(len(c.Changes), maxListed)]
	err := c.addLateCloseUps(ctx)
	if err == nil &&
		(c.overview != nil || slices.ContainsFunc(c.Changes, func(c Change) bool { return c.closeUp != nil })) {
		c.Picture, err = c.draw(ctx)
	}
	return &c.Result, err
}

var errNothingInCommon = fault.Refused.Errorf("an Office file that is not drawn can be compared only by its words, " +
	"and the other file has none that can be read. Install LibreOffice, or save the Office file as a PDF")

// compareAll compares the words first, where both documents have some, and then the looks.
func (c *comparison) compareAll(ctx context.Context) error {
	r, err := c.compareWords(ctx)
	if err != nil {
		return err
	}
	before, after := c.Documents[Before], c.Documents[After]
	switch {
	case !isDrawn(before) || !isDrawn(after):
		c.LooksSkipped = !c.areSameFile()
		if r == nil && c.LooksSkipped {
			return errNothingInCommon
		}
		if before.Members != nil && after.Members != nil && c.Page == nil {
			err = c.comparePixels(ctx) // of the pictures that they embed
		}
	case r == nil || r.areScans || c.Rules.Exact:
		if err = c.comparePixels(ctx); r != nil {
			r.Edits = slices.DeleteFunc(r.Edits, c.isListedByItsPixels)
		}
	default:
		err = c.compareRevised(ctx, r)
	}
	if r != nil && c.From.Pair == 0 {
		c.addEdits(r)
	}
	return err
}

func (c *comparison) comparePixels(ctx context.Context) error {
	pairs, err := c.pairs(ctx)
	if err != nil {
		return err
	}
	return c.each(ctx, pairs, c.comparePair)
}

func (c *comparison) compareRevised(ctx context.Context, r *revised) error {
	pairs := r.pairs([2]int{c.Documents[Before].Pages, c.Documents[After].Pages})
	if c.Page != nil {
		pairs = []pair{c.onePair(*c.Page)}
	}
	err := c.each(ctx, pairs, func(ctx context.Context, p pair) error {
		err := c.compareLooks(ctx, r, p)
		if cannotBeDrawn(err) {
			c.LooksSkipped, err = true, nil
		}
		return err
	})
	c.addRestyled(r)
	c.addFigures(r)
	return err
}

// each compares pairs for as long as there is time.
func (c *comparison) each(ctx context.Context, pairs []pair, compare func(context.Context, pair) error) error {
	if c.From.Pair >= len(pairs) {
		return document.ErrCursor
	}
	var slowest time.Duration
	for i, first := c.From.Pair, true; i < len(pairs); i, first = i+1, false {
		if !first && !c.hasTimeFor(2*slowest) {
			c.Next = &Place{Pair: i}
			return nil
		}
		started := time.Now()
		err := compare(ctx, pairs[i])
		if len(pairs) > 1 && c.spoilsOnlyItsPage(ctx, err) {
			c.addSpoiled(pairs[i], err)
		} else if err != nil {
			return err
		}
		if c.Next != nil { // within these two files
			c.Next.Pair = i
			return nil
		}
		slowest, c.From.Inner = max(slowest, time.Since(started)), 0
	}
	if len(pairs) == maxInOrder {
		return fault.TooLarge.Errorf("at most %d pages can be compared; give `page` for one", maxInOrder-1)
	}
	return nil
}

// areSameFile holds for two files with equal content. Their first pages need only be proved to decode.
func (c *comparison) areSameFile() bool {
	before, after := c.Documents[Before].Version, c.Documents[After].Version
	return before != nil && after != nil && before() != "" && before() == after()
}

// The ranks of changes, from the most important.
const (
	figuresChanged = iota
	wordsChanged
	looksChanged
	onlyMoved
	ranks
)

func rank(c Change) int {
	switch {
	case c.Kind == diff.Moved || c.Edit != nil && c.Edit.Numbering:
		return onlyMoved
	case c.Edit == nil:
		return looksChanged
	case !slices.Equal(amounts(c.Edit.Sides[Before].Text), amounts(c.Edit.Sides[After].Text)):
		return figuresChanged
	}
	return wordsChanged
}

// amounts gives the words that have a digit or a unit's sign, whole, since a minus or a bracket changes a figure too.
func amounts(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, func(r rune) bool { return r == '%' || unicode.In(r, unicode.N, unicode.Sc) }) {
			words = append(words, strings.TrimRight(word, ".,;:"))
		}
	}
	return words
}

func (c *comparison) hasTimeFor(work time.Duration) bool {
	return c.Deadline.IsZero() || time.Until(c.Deadline) > work
}

// open gives each page of a pair, and the document that it stands for: a container's member, or else the page alone.
func (c *comparison) open(
	ctx context.Context,
	p pair,
) (files [2]*document.Document, pages [2]*document.Page, err error) {
	for side, index := range p {
		var failure error
		switch doc := c.Documents[side]; {
		case index == absent:
		case doc.Members == nil:
			pages[side], failure = doc.Page(ctx, index)
			files[side] = document.Single(pages[side])
		default:
			if files[side], failure = doc.Members[index].Open(ctx); failure == nil {
				pages[side], failure = files[side].Page(ctx, 0)
			}
		}
		err = cmp.Or(err, OnSide(side, failure))
	}
	if err == nil {
		pages, err = c.fitted(ctx, p, pages)
	}
	return files, pages, err
}

func (c *comparison) add(change Change) {
	if pages := change.Pages; change.reopen == nil {
		change.reopen = func(ctx context.Context, side int) (*document.Page, error) {
			page, err := c.Documents[side].Page(ctx, pages[side])
			if fitted := c.fittedPages[pages]; err == nil && fitted != nil && page.InViewport != nil {
				return fitted, nil
			}
			return page, err
		}
	}
	c.Differs = true
	c.ranked[rank(change)]++
	if len(c.Changes) < maxChanges {
		c.Changes = append(c.Changes, change)
	} else {
		c.MoreChanges++
	}
}
