package revision

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/block"
)

// pagesOf parts pages at | and paragraphs at ¶.
func pagesOf(text string) (pages []block.Page) {
	for page := range strings.SplitSeq(text, "|") {
		var blocks []block.Block
		for paragraph := range strings.SplitSeq(page, "¶") {
			blocks = append(blocks, block.Block{Words: block.Split(paragraph, nil)})
		}
		pages = append(pages, block.Page{Blocks: blocks})
	}
	return pages
}

func edits(t testing.TB, before, after string) (told []string) {
	r, err := Compare(t.Context(), [2][]block.Page{pagesOf(before), pagesOf(after)}, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range r.Edits {
		told = append(told, e.Sides[0].Text+">"+e.Sides[1].Text)
	}
	return told
}

func TestEdits(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a fee of 4,000.", "a fee of 4,500.", "4,000>4,500"},
		{"a hy-\nphen and/\nor a well-\nknown end", "a hyphen and/or a well-known end", ""},
		{"we re-sign it", "we resign it", "re-sign>resign"},
		{"in iso-\n8859 only", "in iso-8859 only", ""},
		{"up this year|Rent rises", "up this year|Risks this year|Rent rises", ">Risks this year"},
		{"pay -\n5 now", "pay 5 now", "->"},
		{"日本語\nです", "日本\n語です", ""},
		{
			"one two three¶Page 1 of 2|four five¶Page 2 of 2",
			"one¶Page 1 of 3|two three four¶Page 2 of 3|five¶Page 3 of 3", "",
		},
		{"a¶Total 40|b¶Total 70", "a¶Total 40|b¶Total 75", "70>75"},
		{
			"it must be paid in full today",
			"it may never be refunded in part today", "must be paid in full>may never be refunded in part",
		},
	} {
		if got := strings.Join(edits(t, c.before, c.after), ";"); got != c.want {
			t.Errorf("%q and %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestALinkIsTheSameHoweverItIsSaved(t *testing.T) {
	link := func(address string) *block.Mark { return &block.Mark{Role: block.Link, Name: address} }
	page := func(words ...block.Word) []block.Page { return []block.Page{{Blocks: []block.Block{{Words: words}}}} }
	for _, c := range []struct {
		before, after string
		edits         int
	}{
		{"./a.md", "a.md", 0}, {"https://a.example", "https://a.example/", 0},
		{"../a.md", "a.md", 1}, {"https://a.example/b", "https://a.example/b/", 1},
	} {
		r, err := Compare(t.Context(), [2][]block.Page{
			page(block.Word{Text: "("}, block.Word{Text: "terms", Mark: link(c.before)}, block.Word{Text: ")."}),
			page(block.Word{Text: "(terms).", Mark: link(c.after)}),
		}, false)
		if err != nil || len(r.Edits) != c.edits {
			t.Errorf("%s and %s: got %+v, %v", c.before, c.after, r.Edits, err)
		}
	}
}

func TestOneEditIsFoundHoweverTheTextFlows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	flow := func(words []string) (text string) {
		for _, word := range words {
			text += word + []string{"|", "\n", "\n", " "}[min(r.IntN(30), 3)]
		}
		return text
	}
	for range 300 {
		words := make([]string, 200)
		for i := range words {
			words[i] = fmt.Sprint("w", r.IntN(5000))
		}
		at := r.IntN(len(words))
		edited := slices.Replace(slices.Clone(words), at, at+1, "new")
		if got, want := edits(t, flow(words), flow(edited)), words[at]+">new"; !slices.Equal(got, []string{want}) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
