// Package compare compares two documents: it matches their pages, has package diff explain each pair, and makes the
// picture of what changed.
package compare

import (
	"context"
	"image"
	"slices"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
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

	closeUp *closeUp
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
	DeepUnknown bool   // samples of over 8 bits could be compared only in 8
	Clipped     bool   // and some that were, lay outside what 8 bits can show
	Withheld    int    // files that must not be shown
	Next        *Place // if time ran out

	Caveats caveat.Set
	Picture *render.Picture // nil unless something differs by more than the threshold
}

// Place is where a comparison goes on: at a pair of pages and, if those are files, at a pair of their pages.
type Place struct {
	Pair, Inner int
}

var sideNames = []string{Before: "before", After: "after"}

// OnSide says which document an error is about.
func OnSide(side int, err error) error { return fault.Subject{Side: sideNames[side]}.Wrap(err) }

const maxChanges = 100

// comparison is a request on its way to its result.
type comparison struct {
	Request
	Result
	overview *overview
	scales   []float64 // of each pair of pages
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
	if scales := slices.Compact(c.scales); len(scales) == 1 {
		c.Scale = scales[0]
	}
	// What only moved matters least, on whatever page it is.
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return rank(a) - rank(b) })
	var err error
	if c.overview != nil || slices.ContainsFunc(c.Changes, func(c Change) bool { return c.closeUp != nil }) {
		c.Picture, err = c.draw(ctx)
	}
	return &c.Result, err
}

func (c *comparison) compareAll(ctx context.Context) error {
	pairs, err := c.pairs(ctx)
	if err != nil {
		return err
	}
	if c.From.Pair >= len(pairs) {
		return fault.OutOfRange.Errorf("the `cursor` is not one for these files")
	}
	var slowest time.Duration
	for i, first := c.From.Pair, true; i < len(pairs); i, first = i+1, false {
		if !first && !c.hasTimeFor(2*slowest) {
			c.Next = &Place{Pair: i}
			return nil
		}
		started := time.Now()
		err := c.comparePair(ctx, pairs[i])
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
		return fault.TooLarge.Errorf("at most %d pages can be compared", maxInOrder-1)
	}
	return nil
}

// areSameFile holds for two files with equal content. Their first pages need only be proved to decode.
func (c *comparison) areSameFile() bool {
	before, after := c.Documents[Before].Version, c.Documents[After].Version
	return before != nil && after != nil && before() != "" && before() == after()
}

func rank(c Change) int {
	if c.Kind == diff.Moved {
		return 1
	}
	return 0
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
		switch doc := c.Documents[side]; {
		case index == absent:
		case doc.Members == nil:
			pages[side], err = doc.Page(ctx, index)
			files[side] = document.Single(pages[side])
		default:
			if files[side], err = doc.Members[index].Open(ctx); err == nil {
				pages[side], err = files[side].Page(ctx, 0)
			}
		}
		if err != nil {
			return files, pages, OnSide(side, err)
		}
	}
	return files, pages, nil
}

func (c *comparison) add(change Change) {
	c.Differs = true
	if len(c.Changes) < maxChanges {
		c.Changes = append(c.Changes, change)
	} else {
		c.MoreChanges++
	}
}
