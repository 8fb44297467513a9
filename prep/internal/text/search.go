package text

import (
	"context"
	"image"

	"golang.org/x/sync/errgroup"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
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
	for start := first; start < doc.Text.Count; start += roundPages {
		batches, err := searchRound(ctx, doc.Text, q, start, min(start+roundPages, doc.Text.Count), limit)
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
	return found, nil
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
			if page.Unread == block.Damaged {
				f.Damaged++
			} else if len(page.Blocks) == 0 {
				f.Scans++
			}
			for passage := range Passages(page, true) {
				words := passage.String()
				for at := range q.In(words) {
					if f.Total++; len(f.Matches) < limit {
						box, _ := passage.Locate(at)
						f.Matches = append(f.Matches, Match{index, Context(words, at), box})
					}
				}
			}
			index++
		}
	}
	return ctx.Err()
}
