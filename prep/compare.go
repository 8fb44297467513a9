package prep

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"slices"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/compare"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/render"
)

// Rules say how two files are compared. The zero value compares all pages as a person would.
type Rules struct {
	PixelRules
	Page     *int      // from 1; this page alone
	From     Place     // where an earlier comparison stopped
	Deadline time.Time // if set, the pages that cannot be compared by then are left
}

type (
	// PixelRules say which differences between two pictures count.
	PixelRules = diff.Rules
	// Place is where a comparison goes on.
	Place = compare.Place
)

// Verdict sums a comparison up.
type Verdict string

// The verdicts.
const (
	Identical  Verdict = "identical"  // every sample of every page is equal
	Equivalent Verdict = "equivalent" // they differ only by noise, scale, or what the rules leave out
	Different  Verdict = "different"  // anything else, pages that were not compared included
)

// Comparison is what changed between two files. Its Image shows the changes, and has no Data unless a pixel differs by
// more than the threshold. Its Source is the second file's.
type Comparison struct {
	Image
	compare.Limits
	Before Source

	// These are of the first pages, or the one that the rules name, aligned top left.
	Changed int // pixels
	Boxes   []image.Rectangle

	Verdict         Verdict
	Differences     []Difference // the most important first
	MoreDifferences int          // that are not listed
	Scale           float64      // of the second file, over that of the first
	OtherBytes      bool         // no change was found, but the files are not known to be the same
	Withheld        int          // files of a folder that were left out
	Next            *Place       // if the deadline came
}

// Difference is one thing that a person would point at.
type Difference struct {
	Kind                  string // "changed", "added", "removed" or "moved"
	Page                  Page   // of the second file, or of the first if the page was removed
	BeforePage            int    // from 1, or 0 if the page was added
	InnerPage             int    // from 1, if Page is a file that has several pages
	WholePage             bool
	BeforeText, AfterText string          // if it is a change of words
	Cell                  string          // in a sheet
	Failure               *fault.Error    // if Page is a file that cannot be opened
	Scale                 float64         // of this page
	Before, After         image.Rectangle // each in its own file's source pixels; empty where that file lacks it
	Share                 float64         // of its page, from 0 to 1
	Colours               *[2]color.NRGBA // before and after, if one flat colour became another
}

// Compare compares two files, upright and in sRGB.
func (p *Preparer) Compare(ctx context.Context, before, after File, options Options, rules Rules) (*Comparison, error) {
	options.purpose = format.Comparing
	return guarded(ctx, func() (*Comparison, error) {
		request := compare.Request{
			Rules: rules.PixelRules, From: rules.From, Deadline: rules.Deadline,
			Budget: options.Budget, Background: options.Background, Memory: p.memory,
		}
		for side, file := range []File{before, after} {
			l, err := p.locate(ctx, file)
			if err != nil {
				return nil, compare.OnSide(side, err)
			}
			doc, release, err := p.open(ctx, l, options)
			if err != nil {
				return nil, compare.OnSide(side, err)
			}
			defer release()
			request.Documents[side], request.Globs[side] = doc, file.glob()
		}
		if page := rules.Page; page != nil {
			if pages := max(request.Documents[0].Pages, request.Documents[1].Pages); *page < 1 || *page > pages {
				return nil, noSuchPage(*page, pages)
			}
			request.Page = new(*page - 1)
		}
		result, err := compare.Documents(ctx, request)
		if err != nil {
			return nil, err
		}
		addContainerGaps(result, request.Documents)
		return newComparison(ctx, request.Documents, result, options)
	})
}

// addContainerGaps tells a comparison what a notebook or zip leaves out, which none of its members knows.
func addContainerGaps(r *compare.Result, documents [2]*document.Document) {
	for _, doc := range documents {
		if !doc.IsContainer() {
			continue
		}
		isUndrawn := func(c caveat.Caveat) bool { return c.Undrawn }
		r.PartsUndrawn = r.PartsUndrawn || r.OtherBytes && slices.ContainsFunc(doc.Caveats, isUndrawn)
		if r.Caveats.Add(doc.Caveats...); r.Picture != nil {
			r.Picture.Caveats.Add(doc.Caveats...)
		}
	}
}

func newComparison(
	ctx context.Context, documents [2]*document.Document, r *compare.Result, options Options,
) (*Comparison, error) {
	c := &Comparison{
		Before:  newSource(documents[compare.Before], r.First[compare.Before], r.FirstPages[compare.Before]+1),
		Changed: r.Pixels.Count, Boxes: r.Pixels.Boxes, Verdict: verdict(r), MoreDifferences: r.MoreChanges,
		Scale: r.Scale, Withheld: r.Withheld, Next: r.Next, OtherBytes: r.OtherBytes, Limits: r.Limits,
	}
	encoded := &render.Encoded{Caveats: r.Caveats}
	if r.Picture != nil {
		// A verdict with no room for its picture is still worth having.
		if fitted, err := render.Encode(ctx, r.Picture, options.Limits); err == nil {
			encoded = fitted
		} else if !errors.Is(err, fault.TooLarge) {
			return nil, err
		}
	}
	source := newSource(documents[compare.After], r.First[compare.After], r.FirstPages[compare.After]+1)
	c.Image = *newImage(encoded, source, image.Rectangle{Max: source.Size})
	for _, change := range r.Changes {
		d, err := newDifference(ctx, documents, change)
		if err != nil {
			return nil, err
		}
		c.Differences = append(c.Differences, d)
		isListed := func(p Page) bool { return p.Number == d.Page.Number }
		if change.Pages[compare.After] >= 0 && !slices.ContainsFunc(c.Pages, isListed) {
			c.Pages = append(c.Pages, d.Page)
		}
	}
	return c, nil
}

func verdict(r *compare.Result) Verdict {
	switch {
	case len(r.Changes) > 0 || r.Withheld > 0 || r.Clipped || r.Rounded || r.Next != nil:
		return Different
	case r.Differs || r.LooksSkipped || r.WordsSkipped || r.PartsUndrawn || r.DeepUnknown || r.InSRGB || r.Scale != 1:
		return Equivalent
	}
	return Identical
}

func newDifference(ctx context.Context, documents [2]*document.Document, c compare.Change) (Difference, error) {
	side, place := compare.After, c.After
	if c.Pages[compare.After] < 0 {
		side = compare.Before
	}
	if place.Empty() {
		place = c.Before
	}
	page, err := Page{Number: c.Pages[side] + 1}, error(nil)
	if c.Edit == nil || c.InMember { // or else it is a page of the text
		page, err = describePage(ctx, documents[side], c.Pages[side])
	}
	d := Difference{
		Kind: string(c.Kind), Page: page, BeforePage: c.Pages[compare.Before] + 1, InnerPage: c.InnerPage,
		WholePage: c.WholePage, Before: c.Before, After: c.After, Colours: c.Colours, Scale: c.Scale,
	}
	if c.Edit != nil {
		before, after := c.Edit.Sides[compare.Before], c.Edit.Sides[compare.After]
		d.BeforeText, d.AfterText, d.Cell = before.Text, after.Text, cmp.Or(after.Cell, before.Cell)
	}
	if d.Failure = c.Failure; c.PageSize.X > 0 {
		d.Share = float64(place.Dx()) * float64(place.Dy()) / float64(c.PageSize.X) / float64(c.PageSize.Y)
	}
	return d, err
}
