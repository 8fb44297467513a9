package revision

import (
	"fmt"
	"strings"
	"testing"

	"viewimage/prep/internal/block"
)

// deckOf is [pagesOf] for slides, where a paragraph that starts with > is a speaker's note.
func deckOf(text string) []block.Page {
	pages := pagesOf(text)
	for i := range pages {
		pages[i].Slide = true
		for j, b := range pages[i].Blocks {
			if note, isNote := strings.CutPrefix(b.Words[0].Text, ">"); isNote {
				words := block.Split(note, &block.Mark{Role: block.SpeakerNotes})
				pages[i].Blocks[j] = block.Block{Kind: block.Note, Words: words}
			}
		}
	}
	return pages
}

func TestNothingFlowsBetweenSlides(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"costs¶>secret|plan", "costs|plan¶>secret", "0 [notes: secret] 1 [notes: secret];"},
		{"a¶>one|b¶>two", "a¶>six|b¶>ten", "0 [notes: one] 0 [notes: six];1 [notes: two] 1 [notes: ten];"},
		{"a¶>one|b¶>two", "new|a¶>one|b¶>two", "0  0 new;"},
		{"a b¶>one|c d e|f g h", "c d e|f g h|a b¶>one", "0 a b 2 a b;"},
		{"buy this¶gold|sell that", "buy this|gold¶sell that", "0 gold 1 gold;"},
	} {
		r, err := Compare(t.Context(), [2][]block.Page{deckOf(c.before), deckOf(c.after)}, false)
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for _, e := range r.Edits {
			got += fmt.Sprintf("%d %s %d %s;", e.Sides[0].Page, e.Sides[0].Text, e.Sides[1].Page, e.Sides[1].Text)
		}
		if got != c.want {
			t.Errorf("%q and %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
