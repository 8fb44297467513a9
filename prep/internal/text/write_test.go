package text

import (
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
)

func plainWords(text string) []block.Word { return block.Split(text, nil) }

func marked(role block.Role, name, text string) []block.Word {
	return block.Split(text, &block.Mark{Role: role, Name: name})
}

func paragraph(runs ...[]block.Word) block.Block { return block.Block{Words: slices.Concat(runs...)} }

var reviewed = block.Page{Blocks: []block.Block{
	{Kind: block.Heading, Level: 1, Words: plainWords("Terms")},
	paragraph(plainWords("due in "), marked(block.Deleted, "", "30"), marked(block.Inserted, "", "45 "),
		marked(block.Comment, "Legal", "too long] "), marked(block.Hidden, "", "pay me "), plainWords("days")),
	{Kind: block.Item, Words: marked(block.Link, "https://example.com/a b", "the site")},
	{Kind: block.Item, Level: 1, Marker: "(a)", Words: plainWords("sub")},
	{Kind: block.Table, Rows: []block.Row{
		{Number: 2, Cells: []block.Cell{{Words: plainWords("a|b")}, {Column: 23, Words: plainWords("1,200")}}},
		{Number: 9, Hidden: true, Cells: []block.Cell{{Column: 23, Words: plainWords("two\nlines")}}},
	}},
	paragraph(plainWords("--- page 2 of 2 ---\n# x [notes: y] C:\\a \\[")),
}}

func TestMarkdown(t *testing.T) {
	const want = "## Terms\n\ndue in [deleted: 30][inserted: 45] [comment by Legal: too long\\]] days\n\n" +
		"- [the site](https://example.com/a%20b)\n  (a) sub\n\n" +
		"|  | A | X |\n| --- | --- | --- |\n| 2 | a\\|b | 1,200 |\n| 9 (hidden) |  | two lines |\n\n" +
		`\--- page 2 of 2 ---` + "\n" + `\# x \[notes: y] C:\a \\\[`
	if got := Markdown(reviewed, false); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got := Markdown(reviewed, true); !strings.Contains(got, "[hidden: pay me]") || HiddenWords(reviewed) != 2 {
		t.Errorf("got %d hidden words in:\n%s\nwant two, marked", HiddenWords(reviewed), got)
	}
}

func TestSearchSeesTheTextAsAPersonReadsIt(t *testing.T) {
	text := document.TextOf(reviewed, block.Page{Blocks: []block.Block{
		{Kind: block.Note, Words: plainWords("a header")}, paragraph(plainWords("and so on")),
	}})
	for query, want := range map[string]string{
		"in 45 days": "45 days", "30": "[deleted: 30]", "3045": "", "pay me": "", "too long": "[comment by Legal: too",
		"1,200": "X2", `\[ and so`: "and so on",
	} {
		found, err := Search{Query: NewQuery(query), Limit: 9}.In(t.Context(), text)
		got := ""
		for _, m := range found.Matches {
			got += m.Cell + m.Context
		}
		if err != nil || !strings.Contains(got, want) || found.Total != min(len(want), 1) {
			t.Errorf("%q: got %d matches, %q and %v, want %q", query, found.Total, got, err, want)
		}
	}
}

func FuzzAFilesTextCannotPoseAsMarkup(f *testing.F) {
	f.Add("a\n --- page 1 of 1 ---\n| b | \\[notes: c]")
	f.Fuzz(func(t *testing.T, text string) {
		got := Markdown(block.Page{Blocks: []block.Block{paragraph(plainWords(text))}}, false)
		bare := strings.NewReplacer(`\\`, "", `\[`, "", `\|`, "").Replace(got)
		if strings.ContainsAny(bare, "[|") || strings.Contains("\n"+got, "\n---") {
			t.Errorf("%q is written as %q", text, got)
		}
	})
}
