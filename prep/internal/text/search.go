package text

import (
	"context"
	"image"
	"strings"

	"golang.org/x/sync/errgroup"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
)

const (
	batchPages    = 64 // few enough that other calls get their turn with a worker in between
	batchesAtOnce = 2
)

// Match is one place where a query was found.
type Match struct {
	Page    int // from 0
	Context string
	Box     image.Rectangle

	at document.Range
}

// Found is the outcome of a search.
type Found struct {
	Matches []Match // the first ones
	Total   int
	Scans   int // pages with no text
	Damaged int // pages that could not be read
}

// Search looks through the pages from first on, and locates the first limit matches.
func Search(ctx context.Context, doc *document.Document, q Query, first, limit int) (Found, error) {
	var found Found
	// Only so many batches are held at once, however many pages the file claims to have.
	const roundPages = 16 * batchPages
	for start := first; start < doc.Pages; start += roundPages {
		batches, err := searchRound(ctx, doc.Text, q, start, min(start+roundPages, doc.Pages), limit)
		if err != nil {
			return Found{}, err
		}
		for _, b := range batches {
			room := limit - len(found.Matches)
			found.Matches = append(found.Matches, b.Matches[:min(len(b.Matches), room)]...)
			found.Total += b.Total
			found.Scans += b.Scans
			found.Damaged += b.Damaged
		}
	}
	return found, locate(ctx, doc.Text, found.Matches)
}

func searchRound(ctx context.Context, text *document.Text, q Query, first, end, limit int) ([]Found, error) {
	batches := make([]Found, (end-first+batchPages-1)/batchPages)
	if len(batches) > 1 {
		if err := admit.Costly(ctx); err != nil {
			return nil, err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(batchesAtOnce)
	for i := range batches {
		start := first + i*batchPages
		group.Go(func() error { return batches[i].search(ctx, text, q, start, min(start+batchPages, end), limit) })
	}
	return batches, group.Wait()
}

func (f *Found) search(ctx context.Context, text *document.Text, q Query, index, end, limit int) error {
	for index < end && ctx.Err() == nil {
		pages, err := text.Pages(ctx, index, end-index)
		if err != nil {
			return err
		}
		for _, page := range pages {
			if page.Damaged {
				f.Damaged++
			} else if strings.TrimSpace(page.Text) == "" {
				f.Scans++
			}
			for at := range q.In(page.Text) {
				f.Total++
				if len(f.Matches) < limit {
					f.Matches = append(f.Matches, Match{Page: index, Context: Context(page.Text, at), at: at})
				}
			}
			index++
		}
	}
	return ctx.Err()
}

// locate fills in the boxes, with one request for each page.
func locate(ctx context.Context, text *document.Text, matches []Match) error {
	for len(matches) > 0 {
		var ranges []document.Range
		for _, m := range matches {
			if m.Page == matches[0].Page {
				ranges = append(ranges, m.at)
			}
		}
		boxes, err := text.Boxes(ctx, matches[0].Page, ranges)
		if err != nil {
			return err
		}
		for i, box := range boxes {
			matches[i].Box = box
		}
		matches = matches[len(ranges):]
	}
	return nil
}
