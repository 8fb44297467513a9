package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"viewimage/prep"
)

const maxOutlineCharacters = 4000

// pages gives as many whole pages as fit. If not even one does, the outline gives way, and then that page is cut.
func (r Reading) pages() Told {
	file, first := r.Text.Files[0], []rune(r.Text.Read[0].Text)
	first = first[min(r.From.Offset, len(first)):]
	pages := []string{r.page(0, string(first))}
	for i, page := range r.Text.Read[1:] {
		pages = append(pages, r.page(i+1, page.Text))
	}
	compose := func(next *prep.TextPlace, outline string, pages ...string) Told {
		t := r.told(next, outline, strings.Join(pages, "\n\n"))
		for i, page := range r.Text.Read[:len(pages)] {
			if page.Unread != "" {
				t.Unread = append(t.Unread, prep.UnreadPage{Page: r.From.Page + i, Why: page.Unread})
			}
		}
		return t
	}
	whole := func(outlineRoom, n int) Told {
		next := &prep.TextPlace{Page: r.From.Page + n}
		if next.Page == file.Pages {
			next = nil
		}
		return compose(next, outlineWithin(r.Text.Outline, outlineRoom), pages[:n]...)
	}
	if n := r.mostThatFit(len(pages), func(n int) Told { return whole(maxOutlineCharacters, n) }); n > 0 {
		return whole(maxOutlineCharacters, n)
	}
	if r.fits(whole(0, 1)) {
		return whole(r.mostThatFit(maxOutlineCharacters, func(room int) Told { return whole(room, 1) }), 1)
	}
	const shortOutline = 250
	cut := func(n int) Told {
		text := fmt.Sprintf("%s\n[the page goes on, with %d more characters]", string(first[:n]), len(first)-n)
		return compose(&prep.TextPlace{Page: r.From.Page, Offset: r.From.Offset + n},
			outlineWithin(r.Text.Outline, shortOutline), r.page(0, text))
	}
	return cut(lastBreak(first, max(r.mostThatFit(min(len(first), r.Room), cut), min(len(first), 1))))
}

// lastBreak moves a cut back to the end of a block, a line or a word, unless that would lose over half.
func lastBreak(text []rune, cut int) int {
	before := string(text[:cut])
	for _, separator := range []string{"\n\n", "\n", " "} {
		if at := strings.LastIndex(before, separator); at > len(before)/2 {
			return utf8.RuneCountInString(before[:at+len(separator)])
		}
	}
	return cut
}

// page words one of those that were read, with this much of its text.
func (r Reading) page(index int, text string) string {
	file, page, number := r.Text.Files[0], r.Text.Read[index], r.From.Page+index
	var lines Notes
	lines.add(true, "--- page %d of %d ---", number+1, file.Pages)
	lines.add(page.Name != "", "[sheet: %s]", page.Name)
	lines.add(page.Recognised, "[recognised by OCR; it may have mistakes]")
	lines.add(page.Hidden, "[this page is hidden]")
	lines.add(index == 0 && r.From.Offset > 0, "[continued]")
	lines.add(page.Unread != "", "[unread: %s%s]", page.Unread, r.look("; see it: ", file, number, nil))
	lines.add(page.Formula, "[formulas here may read as loose signs, without their structure%s]",
		r.look("; see it: ", file, number, nil))
	lines.add(text != "", "%s", text)
	lines.add(text == "" && page.Unread == "" && page.HiddenWords == 0, "[no text]")
	lines.add(page.HiddenWords > 0, "[%s hidden, and left out; `hidden: true` gives them]",
		counted(page.HiddenWords, "word is", "words are"))
	lines.add(page.Unchecked, "[not all words could be checked, so some of these may be hidden]")
	return strings.Join(lines, "\n")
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
		line := strings.Repeat("  ", h.Depth) + h.Title
		if h.Page >= 0 {
			line += fmt.Sprintf(" (page %d)", h.Page+1)
		}
		room -= utf8.RuneCountInString(line) + len("\n")
		if room < 0 {
			break
		}
		lines = append(lines, line)
	}
	return lines
}
