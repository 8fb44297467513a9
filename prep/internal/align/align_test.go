package align

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/block"
)

// printOf makes a page of each text. The box of word N starts at x = N.
func printOf(texts ...string) (pages []block.Page) {
	for _, text := range texts {
		words := block.Split(text, nil)
		for i := range words {
			words[i].Box = image.Rect(i, 0, i+1, 1)
		}
		pages = append(pages, block.Page{Blocks: []block.Block{{Words: words}}})
	}
	return pages
}

func paragraph(text string) block.Block { return block.Block{Words: block.Split(text, nil)} }

// describe gives each word with the printed words that its box covers.
func describe(pages []block.Page) string {
	var all []string
	for _, page := range pages {
		for _, w := range allWords(page) {
			text := strings.TrimSpace(w.Text)
			for x := w.Box.Min.X; x < w.Box.Max.X; x++ {
				text += fmt.Sprint("@", x)
			}
			all = append(all, text)
		}
		all = append(all, "|")
	}
	return strings.Join(all, " ")
}

func table(cells ...string) block.Block {
	var row block.Row
	for column, text := range cells {
		row.Cells = append(row.Cells, block.Cell{Column: column, Words: block.Split(text, nil)})
	}
	return block.Block{Kind: block.Table, Rows: []block.Row{row}}
}

func TestWordsFindTheirPlaces(t *testing.T) {
	marked := func(text string, role block.Role) block.Word {
		return block.Word{Text: text, Mark: &block.Mark{Role: role}}
	}
	note := func(text string) block.Block { return block.Block{Kind: block.Note, Words: block.Split(text, nil)} }
	for _, c := range []struct {
		source  []block.Block
		printed []string
		want    string
	}{
		{[]block.Block{paragraph("a b c d")}, []string{"Head a b 1", "Head c d 2"}, "a@1 b@2 | c@1 d@2 |"},
		{[]block.Block{paragraph("a hyphenated Öl")}, []string{"a hy-\nphenated O\u0308L"},
			"a@0 hyphenated@1@2 Öl@3 |"},
		{[]block.Block{table("a", "1,234.50", "z")}, []string{"a ### z"}, "a@0 1,234.50@1 z@2 |"},
		{[]block.Block{table("a b", "x y")}, []string{"a x b y"}, "a@0 b@2 x@1 y@3 |"},
		{[]block.Block{table("a b c d e f", "u v w")}, []string{"a b c u v w", "d e f"},
			"a@0 b@1 c@2 u@3 v@4 w@5 | d@0 e@1 f@2 |"},
		{[]block.Block{paragraph("a b c"), note("1 see here")}, []string{"a b 1 see here", "c"},
			"a@0 b@1 1@2 see@3 here@4 | c@0 |"},
		{[]block.Block{paragraph("a"), paragraph("b")}, []string{"a", "", "b"}, "a@0 | | b@0 |"},
		{[]block.Block{paragraph("☒ paid 5 € & ✓")}, []string{"☒ paid 5 € &"}, "☒@0 paid@1 5@2 €@3 &@4 ✓ |"},
		{[]block.Block{paragraph("日本語です")}, []string{"日本 語です"}, "日本語です@0@1 |"},
		{[]block.Block{{Words: []block.Word{
			{Text: "in "}, marked("30", block.Deleted), marked("45 ", block.Inserted), marked("days ", block.Comment),
			marked("days ", block.Hidden), {Text: "days"},
		}}}, []string{"in 3045 days"}, "in@0 30@1 45@1 days@1 days days@2 |"},
	} {
		pages, err := Pages(t.Context(), []block.Page{{Blocks: c.source}}, printOf(c.printed...), Sure)
		if got := describe(pages); err != nil || got != c.want {
			t.Errorf("in %q got %q (%v), want %q", c.printed, got, err, c.want)
		}
	}
}

// randomDocument has paragraphs and tables of words from a small or a large vocabulary, and their print with a header
// on each page. It also gives the page of each word.
func randomDocument(r *rand.Rand, pages, vocabulary int) (source block.Page, printed []string, truth []int) {
	var all []string
	some := func() string {
		start := len(all)
		for range 1 + r.IntN(30) {
			all = append(all, "w"+block.ColumnName(r.IntN(vocabulary))+" ")
		}
		return strings.Join(all[start:], "")
	}
	const perPage = 400
	for len(all) < pages*perPage {
		if r.IntN(5) == 0 {
			source.Blocks = append(source.Blocks, table(some(), "", some()))
		} else {
			source.Blocks = append(source.Blocks, paragraph(some()))
		}
	}
	for words := range slices.Chunk(all, perPage) {
		truth = append(truth, slices.Repeat([]int{len(printed)}, len(words))...)
		printed = append(printed, fmt.Sprint("Annual report ", strings.Join(words, ""), "page ", len(printed)+1))
	}
	return source, printed, truth
}

func TestEveryWordIsOnItsPrintedPage(t *testing.T) {
	for seed, vocabulary := range []int{1, 2, 5, 50, 5000} {
		source, printed, truth := randomDocument(rand.New(rand.NewPCG(uint64(seed), 1)), 20, vocabulary)
		pages, _ := Pages(t.Context(), []block.Page{source}, printOf(printed...), Sure)
		var got []int
		for index, page := range pages {
			for _, w := range allWords(page) {
				if !w.Box.Empty() {
					got = append(got, index)
				}
			}
		}
		if !slices.Equal(got, truth) {
			t.Errorf("with %d different words, %d of %d have a box, or some are on another page",
				vocabulary, len(got), len(truth))
		}
	}
}

func TestNoWordIsLostOrDoubledWhateverThePrint(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 2))
		source, printed, _ := randomDocument(r, 2, 1+r.IntN(200))
		serial := 0
		for i, b := range source.Blocks {
			if b.Kind == block.Paragraph {
				source.Blocks[i].Kind = []block.Kind{block.Paragraph, block.Note, block.Heading}[r.IntN(3)]
			}
			for run := range b.Runs {
				for n := range run {
					run[n].Mark = &block.Mark{Role: block.Role(1 + r.IntN(24)), Name: fmt.Sprint(serial)}
					serial++
				}
			}
		}
		var pieces []string
		for words := range slices.Chunk(strings.Fields(strings.Join(printed, " ")), 1+r.IntN(100)) {
			pieces = append(pieces, slices.Repeat([]string{strings.Join(words, " ")}, r.IntN(3))...)
		}
		r.Shuffle(r.IntN(len(pieces)+1), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		before := block.Clone(source.Blocks)
		pages, _ := Pages(t.Context(), []block.Page{source}, printOf(append(pieces, "")...), Sure)
		one, _ := Page(t.Context(), source, printOf(strings.Join(pieces, " "))[0], Sure)
		for _, result := range [][]block.Page{pages, {one}} {
			counts := map[string]int{}
			for _, w := range allWords(source) {
				counts[w.Mark.Name+w.Text]++
			}
			for _, page := range result {
				for _, w := range allWords(page) {
					counts[w.Mark.Name+w.Text]--
				}
			}
			for word, count := range counts {
				if count != 0 {
					t.Fatalf("seed %d: got %q %d times, want once", seed, word, 1-count)
				}
			}
		}
		if !reflect.DeepEqual(before, source.Blocks) {
			t.Fatalf("seed %d: the source was changed", seed)
		}
	}
}

func BenchmarkPages(b *testing.B) {
	for _, c := range []struct {
		name               string
		pages, words, seed int
	}{{"30", 30, 5000, 1}, {"300", 300, 5000, 1}, {"300 repetitive", 300, 3, 1}, {"30 of another text", 30, 5000, 2}} {
		source, _, _ := randomDocument(rand.New(rand.NewPCG(1, 1)), c.pages, c.words)
		_, texts, _ := randomDocument(rand.New(rand.NewPCG(uint64(c.seed), 1)), c.pages, c.words)
		printed := printOf(texts...)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = Pages(b.Context(), []block.Page{source}, printed, Sure)
			}
		})
	}
}

func TestMarksOfThePrintSpareWordsThatAreSeen(t *testing.T) {
	for _, c := range []struct {
		source             []string
		seen, hidden, want string
		isUnchecked        bool
	}{
		{[]string{"a b", "c - d"}, "a b", "c - d", "c - d", false},
		{[]string{"a b", "a b"}, "a b", "a b", "a b", false},
		{[]string{"a b"}, "a b", "a b", "", true},
		{[]string{"price 200", "price 100"}, "price 200", "price 100", "price 100", false},
		{[]string{"total", "total 100"}, "total", "total 100", "100", true},
	} {
		var source block.Page
		for _, text := range c.source {
			source.Blocks = append(source.Blocks, paragraph(text))
		}
		printed := printOf(c.hidden + " " + c.seen)[0]
		for i := range strings.Fields(c.hidden) {
			printed.Blocks[0].Words[i].Mark = &block.Mark{Role: block.Hidden}
		}
		page, _ := Page(t.Context(), source, printed, Sure)
		var got string
		for _, w := range allWords(page) {
			if w.Mark.Has(block.Hidden) {
				got += w.Text
			}
		}
		if got != c.want && (!page.Unchecked || !strings.Contains(c.want, got)) || page.Unchecked && !c.isUnchecked {
			t.Errorf("%q: got %q hidden, unchecked: %t; want %q", c.source, got, page.Unchecked, c.want)
		}
	}
}

func TestAChartsValueIsNotPlacedOnItsAxis(t *testing.T) {
	chart := table("Mar", "30")
	chart.Rows[0].Cells[1].Words[0].Unwritten = true
	page, _ := Page(t.Context(), block.Page{Blocks: []block.Block{chart}}, printOf("Mar 20 30 40")[0], Sure)
	if got := describe([]block.Page{page}); got != "Mar@0 30 |" {
		t.Errorf("got %q", got)
	}
}
