package wording

import (
	"fmt"
	"image"
	"strings"

	"viewimage/schema"
)

// Matches lists as many of those that were located as fit.
func (r Reading) Matches() (words string, listed int) {
	var lines []string
	for i, m := range r.Text.Matches {
		where := fmt.Sprint("page ", m.Page)
		if m.Box.Empty() {
			where += " (outside what the page shows)"
		}
		line := where + ": " + m.Context
		if i == 0 {
			line += r.look("\n  see it: ", m.Page, surroundings(m.Box, r.Text.FirstPageSize))
		}
		lines = append(lines, line)
	}
	first := func(n int) string { return r.join(r.totals(n), strings.Join(lines[:n], "\n")) }
	listed = mostThatFit(len(lines), func(n int) bool { return r.fits(first(n), n) })
	return first(listed), listed
}

func (r Reading) totals(listed int) string {
	t := r.Text
	totals := counted(t.Total, "match", "matches")
	if t.Total == 0 {
		totals = "no match"
	}
	if r.First == 1 {
		totals += " in " + counted(t.Pages, "page", "pages")
	} else {
		totals += fmt.Sprintf(" in pages %d to %d", r.First, t.Pages)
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
