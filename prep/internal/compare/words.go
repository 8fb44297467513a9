package compare

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/revision"
)

// maxPagesByWords bounds the text that is held at once. Longer documents are compared by their pixels alone.
const maxPagesByWords = 2000

// revised is two documents whose words have been compared.
type revised struct {
	*revision.Revision
	onPage   [2]map[int][]int             // the words of each page, but a picture's only if they are edited
	pictures [2]map[int][]image.Rectangle // of each page
	inks     [2]map[int]ink               // of the words that have been painted out
	restyled [2]map[int]bool              // the words that have another shape than their partners
	figures  [2][]figure                  // on the pages whose text has flowed

	printed, reprinted [2]map[int][]image.Rectangle // as [block.Page] has them
	isAsideEdited      bool
	areScans           bool                      // so their pixels say more than their words
	editedCells        map[int][]image.Rectangle // the words on each page, of either side
}

// compareWords returns nil unless both documents have words that can be held against each other.
func (c *comparison) compareWords(ctx context.Context) (*revised, error) {
	var pages [2][]block.Page
	before, after := c.Documents[Before].Text, c.Documents[After].Text
	if before == nil || after == nil || c.areSameFile() {
		return nil, nil
	}
	if max(before.Count, after.Count) > maxPagesByWords {
		c.WordsSkipped = true
		return nil, nil
	}
	var isScan [2]bool
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	for side, doc := range c.Documents {
		var err error
		if pages[side], err = c.readPages(ctx, doc.Text); err != nil {
			return nil, OnSide(side, err)
		}
		isScan[side] = isDrawn(doc) && !hasWords(pages[side])
	}
	isGarbled := func(p block.Page) bool { return p.Unread == block.Garbled }
	if isScan[Before] != isScan[After] || isScan[After] && slices.ContainsFunc(slices.Concat(pages[:]...), isGarbled) {
		c.WordsSkipped = true
		return nil, nil
	}
	found, err := revision.Compare(ctx, pages, isDrawn(c.Documents[Before]) && isDrawn(c.Documents[After]))
	if err != nil {
		return nil, err
	}
	if c.Page == nil {
		found.Edits = append(found.Edits, c.compareBookmarks(ctx)...)
	}
	r := byPage(found, pages)
	r.areScans = isScan[After]
	return r, nil
}

func byPage(found *revision.Revision, pages [2][]block.Page) *revised {
	r := &revised{Revision: found, editedCells: map[int][]image.Rectangle{}}
	for side, words := range r.Words {
		r.onPage[side], r.pictures[side] = map[int][]int{}, map[int][]image.Rectangle{}
		r.inks[side], r.restyled[side] = map[int]ink{}, map[int]bool{}
		r.printed[side], r.reprinted[side] = map[int][]image.Rectangle{}, map[int][]image.Rectangle{}
		for index, page := range pages[side] {
			r.printed[side][index], r.reprinted[side][index] = page.Printed, page.Reprinted
		}
		for i, w := range words {
			r.isAsideEdited = r.isAsideEdited || w.Edited && w.Role == revision.Aside
			if w.Edited && w.Table != 0 {
				r.editedCells[w.Page] = append(r.editedCells[w.Page], w.Box)
			}
			isPicture := w.Mark.Has(block.Picture)
			if !isPicture || w.Edited {
				r.onPage[side][w.Page] = append(r.onPage[side][w.Page], i)
			}
			if isPicture && !w.Box.Empty() && !slices.Contains(r.pictures[side][w.Page], w.Box) {
				r.pictures[side][w.Page] = append(r.pictures[side][w.Page], w.Box)
			}
		}
	}
	return r
}

// readPages leaves empty all but the page that is asked for, if one is.
func (c *comparison) readPages(ctx context.Context, text *document.Text) (pages []block.Page, _ error) {
	const batch = 64
	for len(pages) < text.Count {
		more, err := text.Pages(ctx, len(pages), min(batch, text.Count-len(pages)))
		if err != nil {
			return nil, err
		}
		pages = append(pages, more...)
	}
	for i, page := range pages {
		if c.Page != nil && i != *c.Page {
			pages[i] = block.Page{Name: page.Name}
		}
	}
	return pages, nil
}

// hasWords is false for a scan, even with typed page numbers.
func hasWords(pages []block.Page) bool {
	balance := 0
	for _, page := range pages {
		if page.Unread != "" && page.Unread != block.Vertical {
			balance--
		} else if len(page.Blocks) > 0 {
			balance++
		}
	}
	return balance > 0
}

// isDrawn is false for an Office file that no program can lay out.
func isDrawn(doc *document.Document) bool { return doc.Text == nil || !doc.Text.Guessed }

// cannotBeDrawn holds for a page that still has its words.
func cannotBeDrawn(err error) bool {
	return errors.Is(err, fault.TooLarge) || errors.Is(err, fault.NoProgram) || errors.Is(err, fault.Refused)
}

func (c *comparison) addEdits(r *revised) {
	c.Differs, c.Renumbered = c.Differs || r.Respelled || r.HasShifted(), r.Renumbered && !c.Rules.Exact && !r.areScans
	for _, e := range r.Edits {
		change := Change{Edit: &e, Scale: 1, WholePage: e.WholePage}
		change.Kind, change.Before, change.After = diff.Changed, e.Sides[Before].Box, e.Sides[After].Box
		change.Pages = pair{e.Sides[Before].Page, e.Sides[After].Page}
		switch {
		case e.Moved:
			change.Kind = diff.Moved
		case e.Sides[Before].Text == "":
			change.Kind = diff.Added
		case e.Sides[After].Text == "":
			change.Kind, change.Pages[After] = diff.Removed, absent
		}
		c.addUnlessIgnored(change)
	}
}

// addUnlessIgnored is for a change that was not found among the pixels, where the ignored parts are left out.
func (c *comparison) addUnlessIgnored(change Change) {
	if c.Differs = true; !c.isIgnored(cmp.Or(change.After, change.Before)) {
		c.add(change)
	}
}

func (c *comparison) isIgnored(box image.Rectangle) bool {
	return !box.Empty() && slices.ContainsFunc(c.Rules.Ignore, box.In)
}

// isListedByItsPixels holds only for plain words. A cell may store more than it shows.
func (c *comparison) isListedByItsPixels(e revision.Edit) bool {
	if e.IsMarked || e.Sides[Before].Cell+e.Sides[After].Cell != "" {
		return false
	}
	return slices.ContainsFunc(c.Changes, func(change Change) bool {
		shows := func(side int, box image.Rectangle) bool {
			at := e.Sides[side]
			return change.Pages[side] == at.Page && !at.Box.Empty() && (change.WholePage || box.Overlaps(at.Box))
		}
		return shows(Before, change.Before) || shows(After, change.After)
	})
}

// pairs matches each page with the one that has most of its words, and the others in their order. Sheets have been
// matched by name.
func (r *revised) pairs(pages [2]int) (pairs []pair) {
	for _, sheets := range r.Sheets {
		pairs = append(pairs, sheets)
	}
	if pairs != nil {
		return pairs
	}
	var next pair
	upTo := func(end pair) {
		for _, p := range inOrder(end[Before]-next[Before], end[After]-next[After]) {
			for side := range p {
				if p[side] != absent {
					p[side] += next[side]
				}
			}
			pairs = append(pairs, p)
		}
	}
	for after := range pages[After] {
		if before := r.likeliest(After, after); before >= next[Before] && r.likeliest(Before, before) == after {
			upTo(pair{before, after})
			pairs, next = append(pairs, pair{before, after}), pair{before + 1, after + 1}
		}
	}
	upTo(pages)
	return pairs
}

// likeliest is the page of the other side that has most of a page's words, or absent.
func (r *revised) likeliest(side, page int) int {
	votes, best := map[int]int{}, absent
	for _, i := range r.onPage[side][page] {
		if w := r.Words[side][i]; w.Partner != revision.None && w.Role == revision.Running && !w.Edited {
			other := r.Words[1-side][w.Partner].Page
			if votes[other]++; votes[other] > votes[best] {
				best = other
			}
		}
	}
	return best
}

// isNew holds for a page that came or went with all its words.
func (r *revised) isNew(side, page int) bool {
	return r.likeliest(side, page) == absent &&
		slices.ContainsFunc(r.onPage[side][page], func(i int) bool { return r.Words[side][i].Edited })
}
