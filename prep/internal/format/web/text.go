package web

import (
	"embed"
	"image"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"viewimage/prep/internal/block"
)

//go:embed reading/*.js
var readingFiles embed.FS

// readingScript joins those files in a function, so that it declares only what probes.js offers to the next script.
var readingScript = sync.OnceValue(func() string {
	var body []byte
	names, _ := fs.Glob(readingFiles, "reading/*") // embedded files cannot fail
	for _, name := range names {
		source, _ := readingFiles.ReadFile(name)
		body = append(body, source...)
	}
	return "(() => {" + string(body) + "return readPage(); })()"
})

// shownText is what reading/page.js finds.
type shownText struct {
	Blocks   []shownBlock
	Marks    []shownMark
	Drawn    bool
	CutShort bool
}

type shownBlock struct {
	Kind, Marker string
	Level        int
	Words        []shownWord
	Rows         [][]shownCell
}

type shownCell struct {
	Column int
	Words  []shownWord
}

type shownWord struct {
	Text string
	Box  [4]int // left, top, right, bottom
	Mark int    // counted from 1, or 0

	Turn         int  // in which probes.js changes it, from 1, or 0
	Index        int  // among the words that have a turn
	ScrollsClear bool // of what stays put over it
	IsLined      bool // the line of its probe runs across its box, from end to end
	IsErasable   bool // it is drawn by its colour alone
	AtFrost      bool // it lies over or under something that blurs what is behind it
	IsCut        bool // an edge leaves too little of it to check

	isFlat, isCovered bool // unseen.go finds these
}

func (w shownWord) box() image.Rectangle { return image.Rect(w.Box[0], w.Box[1], w.Box[2], w.Box[3]) }

func (t shownText) words(yield func(*shownWord) bool) {
	for _, b := range t.Blocks {
		for _, cell := range append(slices.Concat(b.Rows...), shownCell{Words: b.Words}) {
			for i := range cell.Words {
				if !yield(&cell.Words[i]) {
					return
				}
			}
		}
	}
}

type shownMark struct {
	Role, Name string
	Within     int // an earlier one, counted from 1, or 0
	TakesRoom  bool
}

var (
	kinds = map[string]block.Kind{"heading": block.Heading, "item": block.Item, "table": block.Table}
	roles = map[string]block.Role{
		"link": block.Link, "deleted": block.Deleted, "field": block.Field, "picture": block.Picture,
		"hidden": block.Hidden, "crossed": block.Crossed,
	}
)

// page gives no box to a word that lies beyond what can be shown.
func (t shownText) page(bounds image.Rectangle) block.Page {
	marks := []*block.Mark{nil}
	markAt := func(number int) *block.Mark { return marks[min(max(number, 0), len(marks)-1)] }
	for _, m := range t.Marks {
		mark := &block.Mark{Role: roles[m.Role], Name: m.Name, Within: markAt(m.Within), TakesRoom: m.TakesRoom}
		marks = append(marks, mark)
	}
	hider := block.Hider{}
	words := func(shown []shownWord) (all []block.Word) {
		for _, w := range shown {
			word := block.Word{Text: w.Text, Box: w.box().Intersect(bounds), Mark: markAt(w.Mark)}
			isLetters := strings.TrimSpace(w.Text) != "" && !word.Mark.Has(block.Picture) && !word.Mark.Has(block.Field)
			if w.isCovered && w.ScrollsClear {
				word.Box = image.Rectangle{}
			} else if w.isCovered || w.isFlat && isLetters {
				hider.Hide(&word)
			}
			all = append(all, word)
		}
		return all
	}
	page := block.Page{Drawn: t.Drawn}
	for _, shown := range t.Blocks {
		b := block.Block{Kind: kinds[shown.Kind], Level: shown.Level, Marker: shown.Marker, Words: words(shown.Words)}
		for _, cells := range shown.Rows {
			var row block.Row
			column := -1
			for _, cell := range cells {
				column = max(cell.Column, column+1) // a pinned cell may lie over another
				row.Cells = append(row.Cells, block.Cell{Column: column, Words: words(cell.Words)})
			}
			if len(cells) > 0 {
				b.Rows = append(b.Rows, row)
			}
		}
		page.Blocks = append(page.Blocks, b)
	}
	if t.CutShort {
		page.Unread = block.TooLong
	}
	return page
}
