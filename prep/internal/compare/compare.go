// Package compare compares two documents: it matches their pages, has package diff explain each pair, and makes the
// picture of what changed.
package compare

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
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
	Page      *int      // the index of the one page to compare
	SameBytes bool      // the files are equal, so their first pages need only be proved to decode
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
	Differs     bool // some sample does, by however little
	Visibly     bool // and by more than the threshold
	DeepUnknown bool // samples of over 8 bits could be compared only in 8
	Skipped     int  // pages that could not be opened, or must not be shown
	NextPage    int  // if time ran out, the number of the page to go on with

	Caveats raster.Caveats
	Picture *render.Picture // nil unless something differs Visibly
}

// SideError says which document an error is about.
type SideError struct {
	Side int
	Err  error
}

func (e *SideError) Error() string { return e.Err.Error() }
func (e *SideError) Unwrap() error { return e.Err }

const maxChanges = 100

// comparison is a request on its way to its result.
type comparison struct {
	Request
	Result
	overview *overview
}

// Documents compares all the pages, or the one that is asked for.
func Documents(ctx context.Context, request Request) (*Result, error) {
	c := &comparison{Request: request, Result: Result{Scale: 1}}
	pairs, err := c.pairs(ctx)
	if err != nil {
		return nil, err
	}
	var slowest time.Duration
	for i, p := range pairs {
		if i > 0 && !c.hasTimeFor(2*slowest) {
			c.NextPage = nextPage(pairs[i:])
			break
		}
		started := time.Now()
		err := c.comparePair(ctx, p)
		if len(pairs) > 1 && c.spoilsOnlyItsPage(ctx, err) {
			c.Skipped++
		} else if err != nil {
			return nil, err
		}
		slowest = max(slowest, time.Since(started))
	}
	if len(pairs) == maxInOrder && c.NextPage == 0 {
		c.NextPage = maxInOrder + 1
	}
	if err := c.countFirstPixels(ctx); err != nil {
		return nil, err
	}
	// What only moved matters least, on whatever page it is.
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return rank(a) - rank(b) })
	if c.Visibly {
		c.Picture, err = c.draw(ctx)
	}
	return &c.Result, err
}

func rank(c Change) int {
	if c.Kind == diff.Moved {
		return 1
	}
	return 0
}

func nextPage(left []pair) int {
	if i := slices.IndexFunc(left, func(p pair) bool { return p[After] != absent }); i >= 0 {
		return left[i][After] + 1
	}
	return left[0][Before] + 1
}

func (c *comparison) hasTimeFor(work time.Duration) bool {
	return c.Deadline.IsZero() || time.Until(c.Deadline) > work
}

// spoilsOnlyItsPage holds for the fault of one member of a container.
func (c *comparison) spoilsOnlyItsPage(ctx context.Context, err error) bool {
	side, ok := errors.AsType[*SideError](err)
	return ok && c.Documents[side.Side].Independent && ctx.Err() == nil && !errors.As(err, new(raster.MachineError))
}

func (c *comparison) open(ctx context.Context, p pair) (pages [2]*document.Page, err error) {
	for side, index := range p {
		if index == absent {
			continue
		}
		if pages[side], err = c.Documents[side].Page(ctx, index); err != nil {
			return pages, &SideError{side, err}
		}
	}
	return pages, nil
}

func (c *comparison) add(change Change) {
	c.Differs, c.Visibly = true, true
	if len(c.Changes) < maxChanges {
		c.Changes = append(c.Changes, change)
	} else {
		c.MoreChanges++
	}
}
