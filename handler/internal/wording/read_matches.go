package wording

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"viewimage/prep"
	"viewimage/prep/caveat"
	"viewimage/schema"
)

// matches lists as many of those that were described as fit.
func (r Reading) matches() Told {
	var lines []string
	var after []prep.TextPlace // the place that follows each
	total := 0
	for i, file := range r.Text.Files {
		total += file.Total
		for j, m := range file.Matches {
			line := r.where(file, m) + ": " + m.Context
			if j == 0 && m.WholeRow != "" {
				line += "\n" + m.WholeRow
			}
			if j == 0 || m.Recognised { // which may be misread
				line += r.look("\n  see it: ", file, m.Page, surroundings(m, file))
			}
			lines = append(lines, line)
			after = append(after, prep.TextPlace{File: r.From.File + i, Page: m.Page, Offset: m.Number + 1})
		}
	}
	gaps, incomplete := r.gaps()
	first := func(n int) Told {
		next, totals := r.Text.Next, r.totals(total)
		if n < total && n > 0 {
			next, totals = &after[n-1], totals+fmt.Sprintf("; the first %d follow", n)
		}
		t := r.told(next, totals, strings.Join(lines[:n], "\n"), gaps)
		if total == 0 { // so that "no match" is not read without them
			t = r.told(next, gaps, r.otherText(), totals)
		}
		t.Matches, t.Unread, t.Files = n, r.Text.Files[0].Unread, incomplete
		return t
	}
	return first(r.mostThatFit(len(lines), first))
}

// otherText keeps "no match" from standing for the cells of a notebook, the chapters of an EPUB or a folder's logs.
func (r Reading) otherText() string {
	if !r.Text.IsSeveral {
		return ""
	}
	return "only the documents and pictures in it were searched, and no plain text, code, " +
		"inner notebook, JSON or .npz, format that cannot be shown, denied file, linked folder " +
		"or name on disk with a leading dot; " +
		"one with no extension or an ambiguous one, such as .ts, may need its own path"
}

func (r Reading) where(file prep.FileText, m prep.Match) string {
	var parts Notes
	parts.add(r.Text.IsSeveral, "%s", label(file))
	if m.Time != nil {
		parts.add(true, "at %g s", Seconds(*m.Time))
	} else {
		parts.add(true, "page %d", m.Page+1)
	}
	parts.add(m.Recognised, "%s", place(m.Box))
	parts.add(m.Cell != "", "cell %s", m.Cell)
	return strings.Join(parts, ", ")
}

func (r Reading) totals(total int) string {
	totals, pages, searched := counted(total, "match", "matches"), 0, 0
	if total == 0 {
		totals = "no match"
	}
	for _, file := range r.Text.Files {
		if file.Failure == nil {
			pages, searched = pages+file.End, searched+1
		}
	}
	switch file := r.Text.Files[0]; {
	case r.Text.IsSeveral && searched < r.Text.TotalFiles:
		totals += fmt.Sprintf(" in %d of %s", searched, counted(r.Text.TotalFiles, "document", "documents"))
	case r.Text.IsSeveral:
		totals += " in " + counted(searched, "document", "documents")
	case r.From.Page > 0 || file.End < file.Pages:
		totals += fmt.Sprintf(" in pages %d to %d", r.From.Page+1, file.End)
	case file.Animated && file.Pages > 1:
		totals += " in the recording"
	default:
		totals += " in " + counted(pages, "page", "pages")
	}
	isPartial := func(file prep.FileText) bool { return hasUnread(file) || file.Pictured != nil }
	if total == 0 && slices.ContainsFunc(r.Text.Files, isPartial) {
		totals += ", apart from what could not be read"
	}
	if r.Text.Next != nil {
		totals += "; time ran out before the end"
	}
	return totals
}

// gaps says where the search could not look, and returns the members that it could not read whole.
func (r Reading) gaps() (words string, incomplete []prep.FileText) {
	const mostNamed = 20
	var lines Notes
	hidden, failed, files := 0, 0, shownFiles(r.Text.Files)
	for _, file := range files {
		hidden += file.HiddenWords
		lines.add(file.Unchecked, "not all words%s could be checked, so a match may be hidden", r.of(file))
		if file.Failure == nil && !hasUnread(file) {
			continue
		}
		incomplete = append(incomplete, file)
		if isLeftOut(file) {
			continue
		}
		switch failed++; {
		case failed > mostNamed:
		case file.Failure != nil:
			lines.add(true, "could not search %s: %s", label(file), r.whyUnread(file.Failure))
		default:
			lines = append(lines, r.unreadPages(file)...)
			for _, c := range file.Caveats {
				lines.add(c.Unread && r.Text.IsSeveral, "could not search all of %s: %s", label(file), c)
			}
		}
	}
	lines.add(failed > mostNamed, "and so for %d more documents", failed-mostNamed)
	lines = append(lines, r.pagesLeftOut(files)...)
	lines = append(lines, r.unreadPictures(files)...)
	if withheld := len(r.Text.Files) - len(files); withheld > 0 {
		lines.add(true, "could not search %s that a hook or a rule withheld", counted(withheld, "file", "files"))
	}
	lines.add(
		hidden > 0,
		"%s not searched; `hidden: true` includes them",
		counted(hidden, "hidden word was", "hidden words were"),
	)
	lines.add(r.File.HasFolders, "%s", r.subfolders("searched"))
	if !r.Text.IsSeveral {
		incomplete = nil
	}
	return strings.Join(lines, "\n"), incomplete[:min(len(incomplete), mostNamed)]
}

func hasUnread(file prep.FileText) bool {
	return file.Unread != nil || slices.ContainsFunc(file.Caveats, func(c caveat.Caveat) bool { return c.Unread })
}

func isLeftOut(file prep.FileText) bool { return errors.Is(file.Failure, prep.ErrPageLeftOut) }

// pagesLeftOut is one line for all the files, since most projects have some Markdown.
func (r Reading) pagesLeftOut(files []prep.FileText) (line Notes) {
	const mostNamed = 5
	var names, extensions Notes
	for _, file := range files {
		if isLeftOut(file) {
			names, extensions = append(names, label(file)), append(extensions, path.Ext(file.Label)[1:])
		}
	}
	if len(names) == 0 {
		return nil
	}
	glob := "*.{" + strings.Join(slices.Compact(slices.Sorted(slices.Values(extensions))), ",") + "}"
	if strings.Contains(strings.Join(names, ""), "/") {
		glob = "**/" + glob
	}
	line.add(true, "web pages were not searched: %s; for those, give the path `%s`",
		caveat.FirstOf(names, mostNamed, ", "), Echo(r.File.PathOf(glob)))
	return line
}

// unreadPictures is one line for all the files, since most documents have some picture.
func (r Reading) unreadPictures(files []prep.FileText) (line Notes) {
	const mostNamed = 5
	files = slices.DeleteFunc(slices.Clone(files), func(file prep.FileText) bool { return file.Pictured == nil })
	if len(files) == 0 {
		return nil
	}
	var places Notes
	for _, file := range files {
		var pages []int
		for _, page := range file.Pictured {
			pages = append(pages, page+1)
		}
		places.add(true, "%s%s", pageRanges(pages), r.of(file))
	}
	line.add(true, "any words in pictures or drawn as shapes were not searched: %s%s",
		caveat.FirstOf(places, mostNamed, "; "), r.look("; see it: ", files[0], files[0].Pictured[0], nil))
	return line
}

// of follows the pages of a file, where there are several files.
func (r Reading) of(file prep.FileText) string {
	if !r.Text.IsSeveral {
		return ""
	}
	return " of " + label(file)
}

// unreadPages has a line for each reason.
func (r Reading) unreadPages(file prep.FileText) (lines Notes) {
	for left := file.Unread; len(left) > 0; {
		first := left[0]
		var pages []int
		left = slices.DeleteFunc(slices.Clone(left), func(p prep.UnreadPage) bool {
			if p.Why == first.Why {
				pages = append(pages, p.Page+1)
			}
			return p.Why == first.Why
		})
		lines.add(true, "could not search %s%s: %s%s", pageRanges(pages), r.of(file), first.Why,
			r.look("; see it: ", file, first.Page, nil))
	}
	return lines
}

// pageRanges spells rising numbers, such as "pages 1-3, 7".
func pageRanges(pages []int) string {
	if len(pages) == 1 {
		return fmt.Sprint("page ", pages[0])
	}
	var ranges Notes
	for start, end := 0, 0; start < len(pages); start = end + 1 {
		for end = start; end+1 < len(pages) && pages[end+1] == pages[end]+1; {
			end++
		}
		ranges.add(end == start, "%d", pages[start])
		ranges.add(end > start, "%d-%d", pages[start], pages[end])
	}
	return "pages " + Clip(strings.Join(ranges, ", "), 300)
}

// surroundings is a region around a match that is large enough to hold a table or figure beside it: the whole width
// of an ordinary page, and more than half of its height. It is nil for a match whose place is not known.
func surroundings(m prep.Match, file prep.FileText) *schema.Region {
	const sideways, above, below = 1000, 200, 300 // source pixels, which are points in a PDF
	around := image.Rect(m.Box.Min.X-sideways, m.Box.Min.Y-above, m.Box.Max.X+sideways, m.Box.Max.Y+below)
	page := image.Rectangle{Max: around.Max} // a region may reach past its page
	if m.Page == file.Matches[0].Page {
		page.Max = file.FirstMatchPage
	}
	if around = around.Intersect(page); m.Box.Empty() || around.Empty() {
		return nil
	}
	return &schema.Region{
		Point: schema.Point{X: new(float64(around.Min.X)), Y: new(float64(around.Min.Y))},
		Width: new(float64(around.Dx())), Height: new(float64(around.Dy())),
	}
}
