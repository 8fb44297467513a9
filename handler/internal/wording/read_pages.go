package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"viewimage/prep"
	"viewimage/schema"
)

const maxOutlineCharacters = 4000

// Pages gives as many whole pages as fit. If not even one does, the outline gives way, and then that page is cut.
func (r Reading) Pages() string {
	var pages []string
	for i, page := range r.Text.Read {
		pages = append(pages, r.page(r.First+i, page))
	}
	compose := func(outline string, pages ...string) string {
		return r.join(outline, strings.Join(pages, "\n\n"), r.nextPage(r.First+len(pages)))
	}
	outline := outlineWithin(r.Text.Outline, maxOutlineCharacters)
	whole := func(n int) string { return compose(outline, pages[:n]...) }
	if n := r.longest(len(pages), whole); n > 0 {
		return whole(n)
	}
	shortOutline := func(n int) string { return compose(outlineWithin(r.Text.Outline, n), pages[0]) }
	if r.fits(shortOutline(0), 0) {
		return shortOutline(r.longest(maxOutlineCharacters, shortOutline))
	}
	long := []rune(pages[0])
	outline = outlineWithin(r.Text.Outline, r.longest(16*maxOutlineCharacters, func(n int) string { return strings.Repeat("x", n) })/16)
	cut := func(n int) string {
		return compose(outline, fmt.Sprintf("%s\n[page %d is cut here, with %d characters left; `find` searches "+
			"all of it%s]", string(long[:n]), r.First, len(long)-n, r.look("; see it: ", r.First, nil)))
	}
	return cut(r.longest(min(len(long), MaxCharacters), cut))
}

func (r Reading) page(number int, page prep.PageText) string {
	text := strings.TrimSpace(page.Text)
	if page.Damaged {
		text = "[this page is damaged, and cannot be read]"
	} else if text == "" {
		text = "[no text layer: a scan, or blank" + r.look("; see it: ", number, nil) + "]"
	}
	return fmt.Sprintf("--- page %d of %d ---\n%s", number, r.Text.Pages, text)
}

func (r Reading) nextPage(number int) string {
	if number > r.Text.Pages {
		return ""
	}
	args := schema.ReadArguments{Path: r.File.Path, Page: &number, EnvironmentID: r.environmentID(r.File)}
	return "next: " + spellCall(schema.ReadDocument, args)
}

// outlineWithin leaves out the deepest levels, and then the last headings, until its lines fit the room.
func outlineWithin(all []prep.Heading, room int) string {
	if len(all) == 0 {
		return ""
	}
	shown := slices.Clone(all)
	lines := outlineLines(shown, room)
	for len(lines) < len(shown) {
		deepest := slices.MaxFunc(shown, func(a, b prep.Heading) int { return a.Depth - b.Depth }).Depth
		upper := slices.DeleteFunc(slices.Clone(shown), func(h prep.Heading) bool { return h.Depth == deepest })
		if len(upper) < 2 { // a lone title above all the rest says nothing
			break
		}
		shown = upper
		lines = outlineLines(shown, room)
	}
	if left := len(all) - len(lines); left > 0 {
		lines = append(lines, "["+counted(left, "heading", "headings")+" left out]")
	}
	return "--- outline ---\n" + strings.Join(lines, "\n")
}

// outlineLines has a line for each heading, until the room is used up.
func outlineLines(headings []prep.Heading, room int) (lines []string) {
	for _, h := range headings {
		line := strings.Repeat("  ", h.Depth) + strings.Join(strings.Fields(h.Title), " ")
		if h.Page > 0 {
			line += fmt.Sprintf(" (page %d)", h.Page)
		}
		room -= utf8.RuneCountInString(line) + len("\n")
		if room < 0 {
			break
		}
		lines = append(lines, line)
	}
	return lines
}
