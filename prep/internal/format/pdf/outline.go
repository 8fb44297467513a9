package pdf

import (
	"slices"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"viewimage/prep/internal/document"
)

// The binding gives a bookmark a new handle each time, so a cycle shows only as headings that repeat.
const (
	maxBookmarks    = 10000
	maxOutlineDepth = 8
	maxRepeats      = 20 // among the children of one bookmark
	maxTitle        = 120
)

// outlineWalk collects a document's bookmarks.
type outlineWalk struct {
	*openDocument
	headings []document.Heading
	visited  int
}

type destination struct {
	title string
	page  int
}

func (d *openDocument) outline() ([]document.Heading, error) {
	walk := outlineWalk{openDocument: d}
	err := walk.addChildren(nil, nil)
	d.requests = maxRequests // closing the document is the only way to free the bookmarks' handles
	return walk.headings, err
}

func (w *outlineWalk) addChildren(parent *references.FPDF_BOOKMARK, ancestors []destination) error {
	first, err := w.library.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{
		Document: w.handle, Bookmark: parent,
	})
	if err != nil {
		return err
	}
	seen := map[destination]bool{}
	repeats := 0
	for bookmark := first.Bookmark; bookmark != nil && repeats < maxRepeats && w.visited < maxBookmarks; {
		w.visited++
		to, err := w.destination(*bookmark)
		if err != nil {
			return err
		}
		if seen[to] || slices.Contains(ancestors, to) {
			repeats++
		} else {
			seen[to] = true
			w.headings = append(w.headings, document.Heading{Title: to.title, Depth: len(ancestors), Page: to.page})
			if len(ancestors)+1 < maxOutlineDepth {
				if err := w.addChildren(bookmark, append(ancestors, to)); err != nil {
					return err
				}
			}
		}
		next, err := w.library.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{
			Document: w.handle, Bookmark: *bookmark,
		})
		if err != nil {
			return err
		}
		bookmark = next.Bookmark
	}
	return nil
}

func (d *openDocument) destination(bookmark references.FPDF_BOOKMARK) (destination, error) {
	named, err := d.library.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: bookmark})
	if err != nil {
		return destination{}, err
	}
	to := destination{title: named.Title, page: -1}
	if title := []rune(to.title); len(title) > maxTitle {
		to.title = string(title[:maxTitle]) + "…"
	}
	target, err := d.library.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{
		Document: d.handle, Bookmark: bookmark,
	})
	if err != nil || target.Dest == nil {
		return to, err
	}
	page, err := d.library.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{
		Document: d.handle, Dest: *target.Dest,
	})
	if err == nil { // a heading whose page was removed is still a heading
		to.page = page.Index
	}
	return to, nil
}
