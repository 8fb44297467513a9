package revision

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// wordsOf lists all that pages say, in reading order.
func wordsOf(pages []block.Page) []Word {
	var c collector
	margins := findMargins(pages)
	for index, page := range pages {
		c.page = index
		start := len(c.words)
		if page.Hidden {
			c.addRun([]block.Word{{Text: "(hidden page)"}}, Running)
		}
		for i, b := range page.Blocks {
			role := margins.role(index, i)
			if role == Running && b.Kind == block.Note {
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
	words     []Word
	page, run int
	rows      [][2]int // where the words of each row on this page start and end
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
			c.words[i].inTable, c.words[i].inCutRow = true, isCut
		}
	}
	c.rows = nil
}

func (c *collector) addRows(rows []block.Row, role Role) {
	table := len(c.words)
	for _, row := range rows {
		start := len(c.words)
		for _, cell := range row.Cells {
			first := len(c.words)
			c.addRun(cell.Words, role)
			for i := first; i < len(c.words); i++ {
				c.words[i].column = tableColumn{table, cell.Column + 1}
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
			case last >= start && (isSpace || joins && c.words[last].Mark == piece.Mark && !isUnspaced(piece.Text)):
				c.words[last].Text += piece.Text
				c.words[last].Box = c.words[last].Box.Union(piece.Box)
			case !isSpace:
				c.words = append(c.words, Word{Word: piece, Page: c.page, Partner: None, Role: role, run: c.run})
			}
			joins = piece.Text != "" && piece.Text == strings.TrimSpace(piece.Text) && !isUnspaced(piece.Text)
		}
	}
	for i := start; i < len(c.words); i++ {
		w := &c.words[i]
		w.EndsLine = strings.Contains(w.Text, "\n") || i == len(c.words)-1
		w.key = markKey(w.Mark) + spelled(w.Text)
	}
}

// split also parts the characters of scripts that have no spaces, since their lines break anywhere.
func split(whole block.Word) (pieces []block.Word) {
	for _, word := range block.Split(whole.Text, whole.Mark) {
		start := 0
		for at, letter := range word.Text {
			if at > start && !unicode.IsSpace(letter) && (isUnspaced(word.Text[at:]) || isUnspaced(word.Text[start:])) {
				pieces, start = append(
					pieces,
					block.Word{Text: word.Text[start:at], Box: whole.Box, Mark: whole.Mark},
				), at
			}
		}
		pieces = append(pieces, block.Word{Text: word.Text[start:], Box: whole.Box, Mark: whole.Mark})
	}
	return pieces
}

// isUnspaced judges the first character.
func isUnspaced(s string) bool {
	letter, _ := utf8.DecodeRuneInString(s)
	return text.IsUnspaced(letter)
}

func spelled(text string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(text), "\u00ad", ""))
}

func markKey(mark *block.Mark) string {
	if mark == nil {
		return ""
	}
	return markKey(mark.Within) + strconv.Itoa(int(mark.Role)) + mark.Name + "\x00"
}

// margins are the headers and footers of a text, which fall between other words when those flow.
type margins map[place]Role

type place struct{ page, block int }

func (m margins) role(page, block int) Role { return m[place{page, block}] }

// findMargins takes a short block at a page's edge for one if it has the page's number, or is a note that comes again.
func findMargins(pages []block.Page) margins {
	const longest = 24 // words
	var places []place
	var texts [][]string
	votes := map[int]int{0: 1} // for how far the printed numbers are from the pages' own
	for index, page := range pages {
		for i, b := range page.Blocks {
			atEdge := b.Kind == block.Note || b.Kind == block.Paragraph && (i == 0 || i == len(page.Blocks)-1)
			isMarked := slices.ContainsFunc(b.Words, func(w block.Word) bool { return w.Mark != nil })
			if !atEdge || isMarked || len(b.Words) > longest || len(pages) == 1 && b.Kind != block.Note {
				continue
			}
			var words []string
			for _, w := range b.Words {
				words = append(words, spelled(w.Text))
				if n, err := strconv.Atoi(strings.Trim(spelled(w.Text), ".")); err == nil {
					votes[n-index-1]++
				}
			}
			places, texts = append(places, place{index, i}), append(texts, words)
		}
	}
	offset := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b int) int { return votes[a] - votes[b] })
	if votes[offset] <= max(len(pages)/2, 1) {
		offset = 0
	}
	found, first := margins{}, map[string]place{}
	for i, p := range places {
		form, isNumbered := withoutNumber(texts[i], p.page+1+offset, len(pages))
		earlier, again := first[form]
		switch {
		case !again:
			first[form] = p
			if isNumbered && !strings.ContainsFunc(strings.NewReplacer("Page", "", "of", "").Replace(form), isWordy) {
				found[p] = PageNumber
			}
		case earlier.page == p.page:
		case isNumbered:
			found[p], found[earlier] = PageNumber, max(found[earlier], Aside)
		case pages[p.page].Blocks[p.block].Kind == block.Note:
			found[p], found[earlier] = Repeated, Aside
		}
	}
	return found
}

func isWordy(letter rune) bool { return unicode.IsLetter(letter) || unicode.IsDigit(letter) }

// withoutNumber blanks a page's number and, after it, the number of pages.
func withoutNumber(words []string, number, pages int) (form string, isNumbered bool) {
	blanked := slices.Clone(words)
	for i, word := range words {
		word, total, hasTotal := strings.Cut(strings.Trim(word, "."), "/")
		if word == strconv.Itoa(number) && (!hasTotal || total == strconv.Itoa(pages)) ||
			isNumbered && word == strconv.Itoa(pages) {
			blanked[i], isNumbered = "#", true
		}
	}
	return strings.Join(blanked, " "), isNumbered
}
