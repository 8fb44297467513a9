package text

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
)

const batchPages = 64 // few enough that other calls get their turn with a worker in between

// Search is a search through one document.
type Search struct {
	Query    Query
	Hidden   bool // hidden words are searched too
	Page     int  // the first one, from 0
	Skip     int  // matches on that page that an earlier call has given
	Limit    int  // of the matches that are described
	Deadline time.Time
}

// Match is one place where a query was found.
type Match struct {
	Page       int             // from 0
	Number     int             // among those of its page, from 0
	Cell       string          // in a sheet
	Box        image.Rectangle // in upright source pixels; empty if its place is not known
	Context    string
	WholeRow   string // a table, for the first match of a sheet if Context cuts its row short
	Recognised bool
	Time       *time.Duration // of its frame; the caller sets it
}

// UnreadPage is one that could not be searched, or not all of it.
type UnreadPage struct {
	Page int // from 0
	Why  block.Unread
}

// Found is the outcome of a search.
type Found struct {
	Matches     []Match // the first ones
	Total       int
	Unread      []UnreadPage
	Pictured    []int // the pages whose text was searched, but not their pictures
	HiddenWords int   // that were not searched
	Unchecked   bool  // a match may be among words that are hidden
	Recognised  bool  // some pages were read from their pixels
	End         int   // the first page that time did not allow, or else the number of pages
}

// In searches a document's text.
func (s Search) In(ctx context.Context, text *document.Text) (Found, error) {
	batches := (text.Count - s.Page + batchPages - 1) / batchPages
	if batches > 1 {
		if err := admit.Costly(ctx); err != nil {
			return Found{}, err
		}
	}
	found := Found{End: s.Page}
	var last searchedPage
	take := func(page searchedPage) bool {
		s.add(&found, s.across(last, page))
		s.add(&found, page.Found)
		found.End, last = found.End+1, page
		return true
	}
	var failure error
	_, err := InOrder(ctx, s.Deadline, batches, func(ctx context.Context, i int) ([]searchedPage, error) {
		first := s.Page + i*batchPages
		return s.pages(ctx, text, first, min(first+batchPages, text.Count))
	}, func(pages []searchedPage) bool {
		var taken int
		taken, failure = InOrder(ctx, s.Deadline, len(pages), func(ctx context.Context, i int) (searchedPage, error) {
			if pages[i].page.Unread == "" || text.Recognise == nil {
				return pages[i], nil
			}
			page, err := text.Recognise(ctx, pages[i].index, pages[i].page)
			return s.page(page, pages[i].index), err
		}, take)
		return taken == len(pages)
	})
	return found, cmp.Or(err, failure)
}

func (s Search) add(all *Found, more Found) {
	all.Matches = append(all.Matches, more.Matches[:min(len(more.Matches), s.Limit-len(all.Matches))]...)
	all.Total, all.Recognised = all.Total+more.Total, all.Recognised || more.Recognised
	all.Unread, all.Pictured = append(all.Unread, more.Unread...), append(all.Pictured, more.Pictured...)
	all.HiddenWords, all.Unchecked = all.HiddenWords+more.HiddenWords, all.Unchecked || more.Unchecked
}

// searchedPage keeps its text, for a match that goes on to the next page.
type searchedPage struct {
	Found
	index, matches int // matches counts those that were skipped too
	page           block.Page
}

func (s Search) pages(ctx context.Context, text *document.Text, index, end int) (all []searchedPage, _ error) {
	for index < end && ctx.Err() == nil {
		pages, err := text.Pages(ctx, index, end-index)
		if err != nil {
			return nil, err
		}
		for _, page := range pages {
			all = append(all, s.page(page, index))
			index++
		}
	}
	return all, ctx.Err()
}

func (s Search) page(page block.Page, index int) searchedPage {
	p := searchedPage{index: index, page: page}
	if page.Unread != "" {
		p.Unread = []UnreadPage{{index, page.Unread}}
	} else if !page.Recognised && hasPictures(page) {
		p.Pictured = []int{index}
	}
	if p.Recognised = page.Recognised; p.Recognised {
		s.Query = s.Query.forgiving()
	}
	if !s.Hidden {
		p.HiddenWords = HiddenWords(page)
	}
	for passage := range Passages(page, s.Hidden) {
		s.passage(&p, page, passage)
	}
	if p.matches == 0 {
		for passage := range Passages(inStoredOrder(page), false) {
			s.passage(&p, page, passage)
		}
	}
	if p.matches == 0 {
		s.intoMargins(&p)
	}
	p.Unchecked = page.Unchecked && p.Total > 0
	return p
}

func (s Search) passage(p *searchedPage, page block.Page, passage *Passage) {
	words := passage.String()
	for at := range s.Query.in(words, passage.mayRespell) {
		isFirst := p.Matches == nil
		s.count(p, passage, at, func() string { return Context(words, at) })
		if isFirst && p.Matches != nil && passage.Row > 0 && strings.Contains(p.Matches[0].Context, "…") {
			p.Matches[0].WholeRow = underHeadings(page, passage.Row, s.Hidden)
		}
	}
}

// hasPictures counts a shape that stands for no known character as one.
func hasPictures(page block.Page) bool {
	isPicture := func(w block.Word) bool { return w.Mark.Has(block.Picture) || strings.Contains(w.Text, "\ufffd") }
	return page.Drawn || hasWord(page, isPicture)
}

func hasWord(page block.Page, is func(block.Word) bool) bool {
	for _, b := range page.Blocks {
		for words := range b.Runs {
			if slices.ContainsFunc(words, is) {
				return true
			}
		}
	}
	return false
}

func (s Search) count(p *searchedPage, passage *Passage, at Range, context func() string) {
	number := p.matches
	if p.matches++; p.index == s.Page && number < s.Skip {
		return
	}
	if p.Total++; len(p.Matches) < s.Limit {
		m := Match{Page: p.index, Number: number, Context: context(), Recognised: p.Recognised}
		var mark *block.Mark
		if m.Box, mark, m.Cell = passage.Locate(at); mark != nil {
			m.Context = opening(mark, true) + m.Context + "]"
		}
		p.Matches = append(p.Matches, m)
	}
}
