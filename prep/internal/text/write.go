package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
)

// Markdown is a page as the model reads it. Hidden words are left out unless they are asked for.
func Markdown(page block.Page, withHidden bool) string {
	w := writer{withHidden: withHidden}
	var previous block.Kind
	for _, b := range page.Blocks {
		text := w.block(b)
		if text == "" {
			continue
		}
		if w.out.Len() > 0 {
			w.out.WriteByte('\n')
			if b.Kind != block.Item || previous != block.Item {
				w.out.WriteByte('\n')
			}
		}
		w.out.WriteString(text)
		previous = b.Kind
	}
	return w.out.String()
}

// HiddenWords counts those of a page that a person cannot see.
func HiddenWords(page block.Page) (count int) {
	for _, b := range page.Blocks {
		for words := range b.Runs {
			for _, word := range words {
				if word.Mark.Has(block.Hidden) {
					count += len(strings.Fields(word.Text))
				}
			}
		}
	}
	return count
}

type writer struct {
	out        strings.Builder
	withHidden bool
}

func (w *writer) block(b block.Block) string {
	if b.Kind == block.Table {
		return w.table(b.Rows)
	}
	text := w.words(b.Words)
	switch {
	case text == "":
		return ""
	case b.Kind == block.Heading:
		return strings.Repeat("#", min(b.Level+1, 6)) + " " + oneLine(text)
	case b.Kind == block.Item:
		marker := "-"
		if b.Marker != "" {
			marker = escapeLines(oneLine(escape(b.Marker, false)))
		}
		return strings.Repeat("  ", min(b.Level, 8)) + marker + " " + oneLine(text)
	}
	if indent := b.Words[0].Text; len(indent) > 1 && strings.Trim(indent, " ") == "" { // that of a line of code
		text = indent + text
	}
	return escapeLines(text)
}

func oneLine(text string) string {
	if !strings.ContainsAny(text, "\n\t") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// words writes each mark once around the words that share it.
func (w *writer) words(words []block.Word) string {
	var out strings.Builder
	var open []*block.Mark
	space := "" // held back, so that it falls outside a mark that ends
	closeFrom := func(depth int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			out.WriteString(closing(open[len(open)-1]))
		}
	}
	for i, word := range words {
		if !w.withHidden && word.Mark.Has(block.Hidden) {
			if cutsAWord(words, i) {
				out.WriteString(space + cutSign)
				space = ""
			}
			switch after := word.Text[len(strings.TrimRightFunc(word.Text, unicode.IsSpace)):]; {
			case strings.Contains(after, "\n") && word.Mark.TakesRoom && !strings.Contains(space, "\n"):
				space = "\n" // or the next line would seem to fill its place
			case after != "" && space == "":
				space = " "
			}
			continue
		}
		marks, shared := nesting(word.Mark), 0
		for shared < min(len(marks), len(open)) && marks[shared] == open[shared] {
			shared++
		}
		closeFrom(shared)
		out.WriteString(space)
		text := escape(word.Text, word.Mark != nil)
		for _, mark := range marks[shared:] {
			out.WriteString(opening(mark, strings.TrimSpace(text) != ""))
		}
		open = marks
		trimmed := strings.TrimRightFunc(text, unicode.IsSpace)
		out.WriteString(trimmed)
		space = text[len(trimmed):]
	}
	closeFrom(0)
	return strings.TrimSpace(out.String())
}

// nesting lists a mark after those that it lies within.
func nesting(mark *block.Mark) (marks []*block.Mark) {
	for ; mark != nil; mark = mark.Within {
		marks = append(marks, mark)
	}
	slices.Reverse(marks)
	return marks
}

var roleNames = map[block.Role]string{
	block.Inserted: "inserted", block.Deleted: "deleted", block.Comment: "comment", block.SpeakerNotes: "notes",
	block.Field: "field", block.Picture: "picture", block.Hidden: "hidden", block.Crossed: "maybe struck out",
}

func opening(mark *block.Mark, hasWords bool) string {
	label, name := roleNames[mark.Role], oneLine(escape(mark.Name, true))
	switch {
	case mark.Role == block.Link:
		return "["
	case mark.Role == block.Picture && !hasWords:
		return "[" + label
	case mark.Role == block.Comment && name != "":
		label += " by " + name
	case name != "":
		label += " " + name
	}
	return "[" + label + ": "
}

var inAddress = strings.NewReplacer(" ", "%20", "\n", "", "\t", "", "(", "%28", ")", "%29", "[", "%5B", "]", "%5D",
	"|", "%7C")

func closing(mark *block.Mark) string {
	if mark.Role == block.Link {
		return fmt.Sprintf("](%s)", inAddress.Replace(Printable(mark.Name)))
	}
	return "]"
}

// Quote is some words on one line, with their marks. Hidden ones are among them.
func Quote(words []block.Word) string {
	w := writer{withHidden: true}
	text := w.words(words)
	if strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return oneLine(text)
}
