package compose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"viewimage/prep/internal/block"
)

// Line gathers the words of a paragraph from runs, which may start and end in the middle of a word.
type Line struct {
	source *Source
	words  []block.Word
	run    []byte // not yet cut into words
	mark   *block.Mark

	shifted []byte // follows the run, and is spelled once it is whole
	shift   block.Shift
}

// NewLine starts an empty one.
func (s *Source) NewLine() *Line { return &Line{source: s} }

// Add appends a run.
func (l *Line) Add(text string, mark *block.Mark) { l.AddShifted(text, block.Level, mark) }

// AddShifted appends a run that may be raised or lowered.
func (l *Line) AddShifted(text string, shift block.Shift, mark *block.Mark) {
	if text == "" {
		return
	}
	if shift != l.shift || mark != l.mark {
		l.endShift(text)
	}
	if mark != l.mark {
		l.cut()
	}
	if l.mark, l.shift = mark, shift; shift == block.Level {
		l.run = append(l.run, text...)
	} else {
		l.shifted = append(l.shifted, text...)
	}
}

func (l *Line) endShift(next string) {
	if len(l.shifted) == 0 {
		return
	}
	before := string(l.run[max(len(l.run)-utf8.UTFMax, 0):])
	if before == "" && len(l.words) > 0 {
		before = l.words[len(l.words)-1].Text
	}
	l.run, l.shifted = append(l.run, l.shift.Spell(before, string(l.shifted), next)...), l.shifted[:0]
}

// AddWords appends words that are already made.
func (l *Line) AddWords(words ...block.Word) {
	l.cut()
	l.extend(words)
}

// extend copies nothing for a line's first words, which are often all of them.
func (l *Line) extend(words []block.Word) {
	if l.words != nil {
		words = append(l.words, words...)
	}
	l.words = words
}

// Take returns the words, and empties the line.
func (l *Line) Take() []block.Word {
	l.cut()
	words := l.words
	l.words = nil
	return words
}

func (l *Line) cut() {
	if l.endShift(""); len(l.run) > 0 {
		l.extend(l.source.Words(string(l.run), l.mark))
		l.run = l.run[:0]
	}
}

// Words cuts a text into words, within the limit.
func (s *Source) Words(text string, mark *block.Mark) []block.Word {
	for m := mark; m != nil; m = m.Within {
		s.Spend(len(m.Name) / wordBytes)
	}
	count := 0
	for range strings.FieldsSeq(text) {
		if count++; count > maxWords {
			break
		}
	}
	if !s.Spend(max(count, 1, len(text)/wordBytes)) {
		return nil
	}
	return block.Split(text, mark)
}

// Picture is the words that stand for a picture.
func (s *Source) Picture(description string, within *block.Mark) []block.Word {
	description = strings.Join(strings.Fields(description), " ")
	s.SpendText(description)
	return []block.Word{{Text: description, Mark: &block.Mark{Role: block.Picture, Within: within}}}
}

// IsBlank reports whether words are only space.
func IsBlank(words []block.Word) bool {
	return !slices.ContainsFunc(words, func(w block.Word) bool {
		return strings.TrimSpace(w.Text) != "" || w.Mark.Has(block.Picture) || w.Mark.Has(block.Field)
	})
}

// Table is the block of some rows. Every cell that will be printed counts against the limit.
func (s *Source) Table(rows []block.Row) block.Block {
	columns := map[int]bool{}
	for _, row := range rows {
		for _, cell := range row.Cells {
			columns[cell.Column] = true
		}
	}
	s.Spend(len(rows) * len(columns))
	return block.Block{Kind: block.Table, Rows: rows}
}

// Flatten runs blocks together, for a place that holds only words. What it puts between them has the mark.
func (s *Source) Flatten(blocks []block.Block, mark *block.Mark) (words []block.Word) {
	if len(blocks) == 1 && blocks[0].Kind != block.Item && blocks[0].Kind != block.Table {
		return blocks[0].Words
	}
	put := func(text string) {
		if last := len(words) - 1; last >= 0 && words[last].Mark == mark {
			words[last].Text += text
		} else {
			words = append(words, block.Word{Text: text, Mark: mark})
		}
	}
	for i, b := range blocks {
		if i > 0 {
			put("\n")
		}
		switch {
		case b.Marker != "":
			put(b.Marker + " ")
		case b.Kind == block.Item && IsShown(b.Words):
			put("- ")
		}
		words = append(words, b.Words...)
		for r, row := range b.Rows {
			for c, cell := range row.Cells {
				if !s.Spend(len(cell.Words)) { // they are copied once for each table that they lie in
					return nil
				}
				if c > 0 {
					words = append(words, block.Word{Text: ", ", Mark: mark})
				} else if r > 0 {
					words = append(words, block.Word{Text: "; ", Mark: mark})
				}
				words = append(words, cell.Words...)
			}
		}
	}
	return words
}

// IsShown reports whether some word is neither hidden nor deleted.
func IsShown(words []block.Word) bool {
	return slices.ContainsFunc(words, isRead)
}

func isRead(w block.Word) bool { return !w.Mark.Has(block.Hidden) && !w.Mark.Has(block.Deleted) }

// Title is the words of a heading as an outline gives them.
func Title(words []block.Word) string {
	var title strings.Builder
	for _, w := range words {
		if isRead(w) && !w.Mark.Has(block.Comment) && !w.Mark.Has(block.Picture) {
			title.WriteString(w.Text)
		}
	}
	return strings.Join(strings.Fields(title.String()), " ")
}
