package revision

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// wordsOf lists all that pages say, in reading order.
func wordsOf(pages []block.Page, margins map[place]margin) []Word {
	var c collector
	for index, page := range pages {
		c.page = index
		start := len(c.words)
		if page.Hidden {
			c.addRun([]block.Word{{Text: "(hidden page)"}}, Running)
		}
		for i, b := range page.Blocks {
			margin, isMargin := margins[place{index, i}]
			role := margin.role
			c.isMargin, c.isRepeated = isMargin, margin.isRepeated
			if margin.blanked != nil {
				b.Words = margin.blanked
			}
			if page.Slide && isPinned(b) {
				role = Pinned
			} else if role == Running && b.Kind == block.Note {
				role = Aside
			}
			if b.Marker != "" {
				c.addRun([]block.Word{{Text: b.Marker, Box: b.MarkerBox}}, Structure)
			}
			c.addRun(b.Words, role)
			c.addRows(b.Rows, role)
		}
		c.markEnds(start, index > 0, index < len(pages)-1)
	}
	return c.words
}

type collector struct {
	words                []Word
	page, run            int
	isMargin, isRepeated bool     // the block in hand is
	rows                 [][2]int // where the words of each row on this page start and end
}

// markEnds marks the first running word of a page, and the rows that its ends may have cut. A table's first row may be
// its heading, so the second counts too.
func (c *collector) markEnds(start int, hasBefore, hasAfter bool) {
	first, last := None, None
	for i := start; i < len(c.words); i++ {
		if c.words[i].Role == Running {
			if last = i; first == None {
				first, c.words[i].startsPage = i, true
			}
		}
	}
	for n, row := range c.rows {
		isCut := hasBefore && n < 2 && c.rows[0][0] <= first || hasAfter && row[1] > last
		for i := row[0]; i < row[1]; i++ {
			c.words[i].inCutRow = isCut
		}
	}
	c.rows = nil
}

func (c *collector) addRows(rows []block.Row, role Role) {
	table := len(c.words) + 1
	for _, row := range rows {
		start := len(c.words)
		for _, cell := range row.Cells {
			first := len(c.words)
			c.addRun(cell.Words, role)
			for i := first; i < len(c.words); i++ {
				c.words[i].Table, c.words[i].column = table, cell.Column+1
			}
		}
		c.rows = append(c.rows, [2]int{start, len(c.words)})
	}
}

// addRun cuts a paragraph or a cell at its spaces, however its reader has cut it.
func (c *collector) addRun(run []block.Word, role Role) {
	c.run++
	start, joins := len(c.words), false
	for _, whole := range run {
		pieces := split(whole)
		if len(pieces) == 0 && whole.Mark != nil { // a picture, or an empty field
			pieces, joins = []block.Word{whole}, false
		}
		for _, piece := range pieces {
			last := len(c.words) - 1
			isSpace := piece.Text != "" && strings.TrimSpace(piece.Text) == ""
			switch {
			case last >= start && isSpace:
				c.words[last].Text += piece.Text
			case joins && !isUnspaced(piece.Text) && c.words[last].joinMark(piece.Mark):
				c.words[last].Text += piece.Text
				c.words[last].Box = c.words[last].Box.Union(piece.Box)
			case !isSpace:
				c.words = append(c.words, Word{
					Word: piece, Page: c.page, Partner: None, Role: role, run: c.run,
					isMargin: c.isMargin, isRepeated: c.isRepeated,
				})
			}
			joins = piece.Text != "" && piece.Text == strings.TrimSpace(piece.Text) && !isUnspaced(piece.Text)
		}
	}
	for i := start; i < len(c.words); i++ {
		w := &c.words[i]
		w.EndsLine = strings.Contains(w.Text, "\n") || i == len(c.words)-1 ||
			w.Order != 0 && c.words[i+1].Box.Min.Y > (w.Box.Min.Y+w.Box.Max.Y)/2 // a PDF's cell is given on one line
		spelling := spelled(w.Text)
		if i == start && role == Aside { // a print may set the note's own number on the line
			spelling = strings.TrimPrefix(spelling, "^")
		}
		w.key = markKey(w.Mark) + spelling
	}
}

// joinMark reports whether a word goes on with a piece that has a mark. A link on part of a word counts for all of it,
// as it does in a PDF.
func (w *Word) joinMark(mark *block.Mark) bool {
	isLinkWithin := func(link, outer *block.Mark) bool {
		return link != nil && link.Role == block.Link && link.Within == outer
	}
	if isLinkWithin(mark, w.Mark) {
		w.Mark = mark
	}
	return w.Mark == mark || isLinkWithin(w.Mark, mark)
}

// split also parts the characters of scripts that have no spaces, since their lines break anywhere.
func split(whole block.Word) (pieces []block.Word) {
	add := func(text string) {
		piece := whole
		piece.Text = text
		pieces = append(pieces, piece)
	}
	for _, word := range block.Split(whole.Text, whole.Mark) {
		start := 0
		for at, letter := range word.Text {
			if at > start && !unicode.IsSpace(letter) && (isUnspaced(word.Text[at:]) || isUnspaced(word.Text[start:])) {
				add(word.Text[start:at])
				start = at
			}
		}
		add(word.Text[start:])
	}
	return pieces
}

// isUnspaced judges the first character.
func isUnspaced(s string) bool {
	letter, _ := utf8.DecodeRuneInString(s)
	return text.IsUnspaced(letter)
}

func spelled(text string) string {
	text = norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(text), "\u00ad", ""))
	if !strings.ContainsAny(text, block.RaisedDigits) {
		return text
	}
	return raised().ReplaceAllStringFunc(text, func(digits string) string { return "^" + norm.NFKC.String(digits) })
}

// A footnote's number reads ^1 in a Word file, and ¹ in its print.
var raised = lazy.Regexp("[" + block.RaisedDigits + "]+")

func markKey(mark *block.Mark) string {
	if mark == nil {
		return ""
	}
	name := mark.Name
	if mark.Role == block.Link {
		name = plainAddress(name)
	}
	return markKey(mark.Within) + strconv.Itoa(int(mark.Role)) + name + "\x00"
}

// plainAddress takes out what a program may add to an address, or drop, without changing where it leads.
func plainAddress(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		parsed.Path = cmp.Or(parsed.Path, "/")
		return parsed.String()
	}
	return strings.TrimPrefix(address, "./")
}
