package handler

import (
	"fmt"
	"image"
	"strings"

	"viewimage/schema"
)

// matches lists as many of those that were located as fit.
func (r reading) matches() Result {
	var lines []string
	var matches []Match
	for i, m := range r.text.Matches {
		where := fmt.Sprint("page ", m.Page)
		if m.Box.Empty() {
			where += " (outside what the page shows)"
		}
		line := where + ": " + printable(m.Context)
		if i == 0 {
			line += r.look("\n  see it: ", m.Page, surroundings(m.Box, r.text.FirstPageSize))
		}
		lines = append(lines, line)
		matches = append(matches, Match{m.Page, box(m.Box)})
	}
	first := func(n int) Result { return r.result(matches[:n], r.totals(n), strings.Join(lines[:n], "\n")) }
	return first(r.mostThatFit(len(lines), first))
}

func (r reading) totals(listed int) string {
	t := r.text
	totals := counted(t.Total, "match", "matches")
	if t.Total == 0 {
		totals = "no match"
	}
	if r.first == 1 {
		totals += " in " + counted(t.Pages, "page", "pages")
	} else {
		totals += fmt.Sprintf(" in pages %d to %d", r.first, t.Pages)
	}
	if listed < t.Total {
		totals += fmt.Sprintf("; the first %d follow (for others, give a later `page` or more words)", listed)
	}
	if t.Scans > 0 {
		totals += "; " + counted(t.Scans, "page has", "pages have") + " no text layer, and could not be searched"
	} else if t.Total == 0 && t.Damaged == 0 {
		totals += "; 0 pages lack a text layer"
	}
	if t.Damaged > 0 {
		totals += "; " + counted(t.Damaged, "page is", "pages are") + " damaged, and could not be searched"
	}
	return totals
}

// surroundings is a region around a match that is large enough to hold a table or figure beside it: the whole width
// of an ordinary page, and more than half of its height. It is nil for a match that the page does not show.
func surroundings(match image.Rectangle, page image.Point) *schema.Region {
	if match.Empty() {
		return nil
	}
	const sideways, above, below = 1000, 200, 300 // source pixels, which are points in a PDF
	around := image.Rect(match.Min.X-sideways, match.Min.Y-above, match.Max.X+sideways, match.Max.Y+below)
	around = around.Intersect(image.Rectangle{Max: page})
	return &schema.Region{
		Point: schema.Point{X: new(float64(around.Min.X)), Y: new(float64(around.Min.Y))},
		Width: new(float64(around.Dx())), Height: new(float64(around.Dy())),
	}
}
