package revision

import (
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/prep/internal/block"
)

// margin is a header or a footer, which falls between other words when those flow.
type margin struct {
	role       Role
	isRepeated bool
	blanked    []block.Word // without its page numbers, if it has any and is compared
}

type place struct{ page, block int }

// withTrueMargins corrects what each page alone suggests by the two pages each way, since left and right pages may
// have headers of their own.
func withTrueMargins(pages []block.Page) []block.Page {
	for _, correct := range []func(block.Page, block.Page, int) block.Page{
		block.Page.WithRunningLinesApart, withLoneLinesInText,
	} {
		corrected := slices.Clone(pages)
		for i := range pages {
			for other := max(i-2, 0); other < min(i+3, len(pages)); other++ {
				if other != i {
					corrected[i] = correct(corrected[i], pages[other], other-i)
				}
			}
		}
		pages = corrected
	}
	return pages
}

// withLoneLinesInText takes a note beside the running text for a paragraph's first or last lines, if it stands
// where another page has running text and is no footnote.
func withLoneLinesInText(page, other block.Page, ahead int) block.Page {
	var text image.Rectangle
	for _, b := range other.Blocks {
		for words := range b.Runs {
			if b.Kind != block.Note {
				text = text.Union(boxOf(words))
			}
		}
	}
	first, last := page.RunningBlocks()
	for _, i := range []int{first - 1, last + 1} {
		if i < 0 || i >= len(page.Blocks) {
			continue
		}
		lines := block.Lines(page.Blocks[i].Words)
		if len(lines) == 0 || len(lines) > 2 {
			continue
		}
		line := lines[0]
		initial, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line[0].Text, unicode.IsPunct))
		isFootnote := unicode.IsNumber(initial) || initial == '^'
		box := boxOf(page.Blocks[i].Words)
		if middle := (box.Min.Y + box.Max.Y) / 2; text.Min.Y < middle && middle < text.Max.Y &&
			!isFootnote && !other.Repeats(line, ahead) {
			page.Blocks = slices.Clone(page.Blocks)
			page.Blocks[i].Kind = block.Paragraph
		}
	}
	return page
}

func boxOf(words []block.Word) (box image.Rectangle) {
	for _, w := range words {
		box = box.Union(w.Box)
	}
	return box
}

// findMargins takes a short block at a page's edge for one if it has the page's number, or is a note that comes again.
// The first of each is compared.
func findMargins(pages []block.Page) map[place]margin {
	places := shortBlocksAtEdges(pages)
	offset := numberingOffset(pages, places)
	found, first := map[place]margin{}, map[string]place{}
	blanks, steady := map[place][]block.Word{}, steadyWords(pages, places)
	for _, p := range places {
		b := pages[p.page].Blocks[p.block]
		blanked := withoutNumbers(b.Words, p.page+1+offset, len(pages), steady)
		blanks[p] = blanked
		form := formOf(blanked)
		isNumbered := strings.Contains(form, block.AnyPageNumber)
		earlier, again := first[form]
		switch {
		case !again:
			first[form] = p
			if isNumbered && (isOnlyNumbers(form) || strings.Contains(formOf(b.Words), block.AnyPageNumber)) {
				found[p] = margin{role: Aside, blanked: blanked}
			}
		case earlier.page == p.page:
		case isNumbered:
			found[p], found[earlier] = margin{PageNumber, true, blanked}, margin{Aside, true, blanks[earlier]}
		case b.Kind == block.Note:
			found[p], found[earlier] = margin{Repeated, true, nil}, margin{Aside, true, nil}
		}
	}
	return found
}

func shortBlocksAtEdges(pages []block.Page) (places []place) {
	const longest = 24 // words
	for index, page := range pages {
		for i, b := range page.Blocks {
			atEdge := len(pages) > 1 && b.Kind == block.Paragraph && (i == 0 || i == len(page.Blocks)-1)
			isMarked := slices.ContainsFunc(b.Words, func(w block.Word) bool { return w.Mark != nil })
			if (atEdge || b.Kind == block.Note) && !isMarked && len(b.Words) <= longest {
				places = append(places, place{index, i})
			}
		}
	}
	return places
}

// numberingOffset is how far the printed numbers are from the pages' own.
func numberingOffset(pages []block.Page, places []place) int {
	votes := map[int]int{0: 1}
	for _, p := range places {
		for _, w := range pages[p.page].Blocks[p.block].Words {
			if n, err := strconv.Atoi(strings.Trim(spelled(w.Text), ".")); err == nil {
				votes[n-p.page-1]++
			}
		}
	}
	offset := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b int) int { return votes[a] - votes[b] })
	if votes[offset] <= max(len(pages)/2, 1) {
		return 0
	}
	return offset
}

func formOf(words []block.Word) (form string) {
	for _, w := range words {
		form += spelled(w.Text) + " "
	}
	return form
}

func isOnlyNumbers(form string) bool {
	rest := strings.NewReplacer(block.AnyPageNumber, "", block.AnyPageCount, "", "Page", "", "of", "").Replace(form)
	return !strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// spot is a word, and which it is of how many in its block.
type spot struct {
	index, count int
	text         string
}

// steadyWords are the same on several pages, as a street's number is and a page's is not.
func steadyWords(pages []block.Page, places []place) map[spot]bool {
	steady, seenOn := map[spot]bool{}, map[spot]int{}
	for _, p := range places {
		words := pages[p.page].Blocks[p.block].Words
		for i, w := range words {
			at := spot{i, len(words), spelled(w.Text)}
			if page, isSeen := seenOn[at]; isSeen && page != p.page && len(words) > 2 {
				steady[at] = true
			}
			seenOn[at] = p.page
		}
	}
	return steady
}

// withoutNumbers blanks a page's number and, after it, the number of pages.
func withoutNumbers(words []block.Word, number, pages int, steady map[spot]bool) []block.Word {
	blanked, own, count := slices.Clone(words), strconv.Itoa(number), strconv.Itoa(pages)
	for i, w := range words {
		word, total, hasTotal := strings.Cut(strings.Trim(spelled(w.Text), "."), "/")
		follows := strings.Contains(formOf(blanked[:i])+word, block.AnyPageNumber)
		if !follows && word == own && !steady[spot{i, len(words), spelled(w.Text)}] && (!hasTotal || total == count) {
			w.Text, follows = strings.Replace(w.Text, own, block.AnyPageNumber, 1), true
		}
		if follows && (word == count || total == count) {
			w.Text = strings.Replace(w.Text, count, block.AnyPageCount, 1)
		}
		blanked[i] = w
	}
	return blanked
}
