package layout

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/block"
)

// scatter makes a page from bytes. Its words and rules stand on a coarse lattice, so that columns and tables form.
func scatter(data []byte) (words []Word, rules []Rule) {
	texts := []string{
		"some",
		"of the words that run on",
		"Title",
		"12.5",
		"7",
		"•",
		"1.",
		"-",
		"(3)",
		"$",
		"....",
		"שלום",
		"Table",
		"end.",
	}
	hidden := &block.Mark{Role: block.Hidden}
	marks := []*block.Mark{
		hidden, {Role: block.Link, Within: hidden}, {Role: block.Link}, {Role: block.Field}, {Role: block.Comment},
		{Role: block.Picture},
	}
	var rows [32]Row
	var cells [32][8]Cell
	for b := range slices.Chunk(data[:len(data)/4*4], 4) {
		x, y, what, how := float32(b[0]%8)*70, float32(b[1]%32)*12, int(b[2]), int(b[3])
		switch {
		case what >= 250:
			rules = append(rules, Rule{x - 2, y - 60, x - 2, y + float32(how)})
			continue
		case what >= 240:
			rules = append(rules, Rule{x - 150, y + 3, x + 2*float32(how), y + 3})
			continue
		}
		w := wordAt(texts[what%len(texts)], x, y, 10)
		w.Box = image.Rect(len(words), 0, len(words)+1, 1) // its identity
		switch {
		case how < 12:
			w.Mark = marks[how%len(marks)]
		case how < 20:
			w.Turns = uint8(how)
		case how < 30:
			w.Size, w.Bold = float32(how-20)*3, true
		case how == 30:
			w.Bounds.Left, w.Origin.Y = float32(math.NaN()), float32(math.Inf(1))
		case how < 60:
			w.Bounds.Left, w.Bounds.Right = x+float32(how), w.Bounds.Right+float32(how)
		case data[0]%3 == 0 && len(w.Text) < 10: // the page has tags
			r, c := int(b[1]%32), int(b[0]%8)
			rows[r] = Row{Table: r / 8, Number: r + 1, Columns: max(rows[r].Columns, c+1)}
			cells[r][c] = Cell{Row: &rows[r], Column: c, End: c + 1}
			w.Cell = &cells[r][c]
		}
		words = append(words, w)
	}
	return words, rules
}

// checkWords fails unless each word stands once and unchanged, or has become an item's marker. It counts the tables.
func checkWords(t *testing.T, words []Word, rules []Rule) (tables int) {
	seen, markers := make([]int, len(words)), map[string]int{}
	for _, b := range Blocks(words, rules, Point{600, 400}) {
		if b.Kind == block.Item {
			markers[b.Marker]++
		}
		if b.Kind == block.Table {
			tables++
		}
		for run := range b.Runs {
			for _, got := range run {
				if got.Box.Empty() && strings.Trim(got.Text, " ") == "" { // an indent
					continue
				}
				seen[got.Box.Min.X]++
				if want := words[got.Box.Min.X]; strings.TrimSpace(got.Text) != want.Text || got.Mark != want.Mark {
					t.Fatalf("got %+v, want %+v", got, want.Word)
				}
			}
		}
	}
	for i, count := range seen {
		marker := words[i].Text
		if isBullet(marker) || isDash(marker) {
			marker = ""
		}
		if count == 0 && markers[marker] > 0 {
			markers[marker]--
		} else if count != 1 {
			t.Fatalf("%+v stands %d times, want once", words[i], count)
		}
	}
	for marker, count := range markers {
		if count > 0 {
			t.Fatalf("got %d markers %q too many", count, marker)
		}
	}
	return tables
}

func TestNoWordIsLostOrDoubled(t *testing.T) {
	tables := 0
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		data := make([]byte, 4*random.IntN(300))
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			words, rules := scatter(data)
			tables += checkWords(t, words, rules)
		})
	}
	if tables < 100 {
		t.Errorf("the pages had %d tables, want at least 100", tables)
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add(
		[]byte(
			"\x00\x01\x02a\x02\x01\x03a\x00\x02\x02a\x02\x02\x03a" +
				"\x00\x03\x02a\x02\x03\x03a\x01\x01\xffa\x01\x01\xf0a",
		),
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		words, rules := scatter(data)
		checkWords(t, words, rules)
	})
}

// BenchmarkBlocks shows that ten times the words and rules cost about ten times as much, however they stand.
func BenchmarkBlocks(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 0))
	shapes := map[string]func(i int) (Word, Rule){
		"prose":   func(i int) (Word, Rule) { return wordAt("word", float32(i%12*23), float32(i/12*12), 10), Rule{} },
		"figures": func(i int) (Word, Rule) { return wordAt("12.5", float32(i%12*50), float32(i/12*12), 10), Rule{} },
		"line":    func(i int) (Word, Rule) { return wordAt("a", float32(i/2*16), float32(i%2*12), 10), Rule{} },
		"heap":    func(int) (Word, Rule) { return wordAt("word", 0, 0, 10), Rule{0, 0, 50, 0} },
		"grid": func(i int) (Word, Rule) {
			x, y := float32(i%300*30), float32(i/300*12)
			return wordAt(
				"12",
				x,
				y,
				10,
			), []Rule{{x - 2, y + 3, x + 58, y + 3}, {x - 2, y - 9, x - 2, y + 15}}[(i+i/300)%2]
		},
		"strewn": func(int) (Word, Rule) {
			x, y := random.Float32()*9000, random.Float32()*9000
			return wordAt("word", x, y, 10), []Rule{{x, y, x + 300, y}, {x, y, x, y + 300}}[random.IntN(2)]
		},
	}
	for name, shape := range shapes {
		for _, count := range []int{10_000, 100_000} {
			words, rules := make([]Word, count), make([]Rule, count)
			for i := range words {
				words[i], rules[i] = shape(i)
			}
			b.Run(fmt.Sprint(name, count), func(b *testing.B) {
				for b.Loop() {
					Blocks(words, rules, Point{9000, 9000})
				}
			})
		}
	}
}
