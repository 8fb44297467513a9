package block

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// AnyPageNumber stands for the number in a header or a footer that is given once for many pages.
const AnyPageNumber = "(page number)"

// WithRunningLinesApart makes a note of each line at a page's top and foot that another page has in the same place.
// One page alone cannot tell such a header or footer from text close to it. The other page lies so many ahead.
func (p Page) WithRunningLinesApart(other Page, ahead int) Page {
	const mostLines = 2
	first, last := p.RunningBlocks()
	var blocks []Block
	for i, b := range p.Blocks {
		if first < i && i < last {
			blocks = append(blocks, b)
			continue
		}
		lines, keeps := Lines(b.Words), 0
		isPlain := b.Kind == Paragraph || b.Kind == Note
		if !isPlain || b.Kind == Paragraph && first == last {
			keeps = 1
		}
		var head, foot []Block
		for i <= first && isPlain && len(head) < mostLines && len(lines) > keeps && other.Repeats(lines[0], ahead) {
			head = append(head, Block{Kind: Note, Words: lines[0]})
			b.Words, lines = b.Words[len(lines[0]):], lines[1:]
		}
		for i >= last && len(foot) < mostLines && len(lines) > keeps && other.Repeats(lines[len(lines)-1], ahead) {
			line := lines[len(lines)-1]
			foot = slices.Insert(foot, 0, Block{Kind: Note, Words: line})
			b.Words, lines = b.Words[:len(b.Words)-len(line)], lines[:len(lines)-1]
		}
		if len(b.Words) > 0 || head == nil && foot == nil {
			head = append(head, b)
		}
		blocks = append(append(blocks, head...), foot...)
	}
	p.Blocks = blocks
	return p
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
	return slices.ContainsFunc(p.Blocks, func(b Block) bool { return slices.ContainsFunc(Lines(b.Words), isRepeat) })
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
