package block

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// These stand for the figures in a header or a footer that is given once for many pages.
const (
	AnyPageNumber = "(page number)"
	AnyPageCount  = "(page count)"
)

// MostMarginLines is how many a header or a footer may have.
const MostMarginLines = 4

// WithRunningLinesApart makes a note of each line at a page's top and foot that another page has in the same place.
// One page alone cannot tell such a header or footer from text close to it. The other page lies so many ahead.
func (p Page) WithRunningLinesApart(other Page, ahead int) Page {
	for range MostMarginLines {
		blocks, found := p.withEdgeLinesApart(other, ahead)
		if p.Blocks = blocks; !found {
			break
		}
	}
	return p
}

// withEdgeLinesApart looks at one line at each end of the running text, and at those of the notes beyond it.
func (p Page) withEdgeLinesApart(other Page, ahead int) (blocks []Block, found bool) {
	first, last := p.RunningBlocks()
	for i, b := range p.Blocks {
		if first < i && i < last {
			blocks = append(blocks, b)
			continue
		}
		if words := smallTable(b); first < last && len(Lines(words)) > 0 && other.Repeats(words, ahead) {
			blocks, found = append(blocks, Block{Kind: Note, Words: words}), true
			continue
		}
		lines, keeps := Lines(b.Words), 0
		if b.Kind == Note || first == 0 && last == 0 {
			keeps = 1
		}
		isPlain := b.Kind == Paragraph || b.Kind == Note
		// A large header reads as a heading, but one whose number counts up is a title.
		if i <= first && len(lines) > keeps &&
			(isPlain && other.Repeats(lines[0], ahead) || b.Kind == Heading && other.Repeats(lines[0], 0)) {
			blocks, found = append(blocks, Block{Kind: Note, Words: lines[0]}), true
			b.Words, lines = b.Words[len(lines[0]):], lines[1:]
		}
		var foot []Block
		if i >= last && isPlain && len(lines) > keeps && other.Repeats(lines[len(lines)-1], ahead) {
			line := lines[len(lines)-1]
			foot, found = []Block{{Kind: Note, Words: line}}, true
			b.Words = b.Words[:len(b.Words)-len(line)]
		}
		if len(b.Words) > 0 || len(p.Blocks[i].Words) == 0 {
			blocks = append(blocks, b)
		}
		blocks = append(blocks, foot...)
	}
	return blocks, found
}

// smallTable gives the words of a table that may be a header or a footer, as those of one paragraph.
func smallTable(b Block) (words []Word) {
	if len(b.Rows) > MostMarginLines {
		return nil
	}
	for _, row := range b.Rows {
		for _, cell := range row.Cells {
			if words = append(words, cell.Words...); len(cell.Words) > 0 {
				words[len(words)-1].Text += " "
			}
		}
	}
	return words
}

// RunningBlocks gives the first and the last block that is no note, or -1 for both.
func (p Page) RunningBlocks() (first, last int) {
	first, last = slices.IndexFunc(p.Blocks, func(b Block) bool { return b.Kind != Note }), len(p.Blocks)-1
	for last >= 0 && p.Blocks[last].Kind == Note {
		last--
	}
	return first, last
}

// Lines cuts words whose layout is inferred. It gives none for others, whose files tell their headers themselves.
func Lines(words []Word) (lines [][]Word) {
	start := 0
	for i, w := range words {
		if words[len(words)-1].Order != 0 && (i+1 == len(words) || strings.HasSuffix(w.Text, "\n")) {
			lines, start = append(lines, words[start:i+1]), i+1
		}
	}
	return lines
}

// Repeats reports whether the page has a line at the same height as that of a page so many before it.
func (p Page) Repeats(line []Word, ahead int) bool {
	isRepeat := func(other []Word) bool {
		drop := other[len(other)-1].Box.Min.Y - line[len(line)-1].Box.Min.Y // the first may be an indent
		return max(drop, -drop) <= 1 && slices.EqualFunc(line, other, func(a, b Word) bool {
			return areSameButForPages(strings.TrimSpace(a.Text), strings.TrimSpace(b.Text), ahead)
		})
	}
	return slices.ContainsFunc(p.Blocks, func(b Block) bool {
		table := smallTable(b)
		return len(table) > 0 && isRepeat(table) || slices.ContainsFunc(Lines(b.Words), isRepeat)
	})
}

var firstNumber = regexp.MustCompile(`^(\D*)(\d+)(.*)$`)

func areSameButForPages(word, other string, ahead int) bool {
	if word == other {
		return true
	}
	parts := firstNumber.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	number, _ := strconv.Atoi(parts[2])
	return other == parts[1]+strconv.Itoa(number+ahead)+parts[3]
}
