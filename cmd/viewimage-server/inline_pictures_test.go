package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

func notebookOf(cells ...string) []byte {
	return []byte(`{"nbformat":4,"cells":[` + strings.Join(cells, ",") + `]}`)
}

func cellSaying(words string) string {
	return `{"outputs":[{"data":{"image/svg+xml":` + quoted(svgSaying(words)) + `}}]}`
}

func markdownCell(lines ...string) string {
	return `{"source":` + quoted(lines) + `,"cell_type":"markdown"}`
}

func TestAPictureInATextIsReachedByItsPage(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	first, second := inBase64(svgSaying("early fee")), inBase64(svgSaying("late fee"))
	for name, content := range map[string][]byte{
		"a.ipynb": notebookOf(cellSaying("early fee"), "{}", cellSaying("late fee")),
		"a.jsonl": fmt.Appendf(nil, "{\"a\":%q}\n{\"a\":%q}\n", first, second),
	} {
		path := write(t, filepath.Join(dir, name), content)
		wantParts(t, c.call("read_document", object{"path": path}).text(), "`page` to read one", "page 2: ")
		wantParts(t, c.readText(path, 2).text(), "page 2 of 2", "late fee", "only its pictures")
		wantParts(t, c.call("read_document", c.readText(path, 1).suggestedCall("read_document")).text(), "late fee")
		c.readText(path, 3).wantFailure(t, "1 to 2")
		look := c.findText(path, "late").suggestedCall("inspect_image")
		wantParts(t, c.call("inspect_image", look).notes(), "page 2 of 2")
		fromSecond := c.call("read_document", object{"path": path, "find": "fee", "page": 2})
		wantParts(t, fromSecond.text(), "1 match in 1 of 2")
	}
	path := write(t, filepath.Join(dir, "a.txt"), []byte(second))
	wantParts(t, c.call("read_document", object{"path": path}).text(), "late fee")
	c.call("inspect_image", c.findText(path, "late").suggestedCall("inspect_image")).picture(t)
}

func TestASearchFromAPageOfANotebookGoesOn(t *testing.T) {
	t.Parallel()
	many := cellSaying(strings.Repeat("fee ", 40))
	c, path := start(t), write(t, tempDir(t)+"/a.ipynb", notebookOf(many, many, many))
	r := c.call("read_document", object{"path": path, "find": "fee", "page": 2})
	if got := len(c.call("read_document", r.suggestedCall("read_document")).textFacts(t).Matches); got != 30 {
		t.Errorf("got %d more matches, want the last 30 of 80", got)
	}
}

func TestAPageHidesNothingFromTheSearchOfAFolder(t *testing.T) {
	t.Parallel()
	arguments := object{"path": documentsFolder(t) + "/a*.svg", "find": "late fee", "page": 2}
	wantParts(t, start(t).call("read_document", arguments).text(), "1 match")
}

func TestDataURLsWithinTextArePages(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	picture := "data:image/png;base64," + inBase64(string(pngOf(noise(50, 40))))
	drawing := "data:image/svg+xml," + url.PathEscape(svgSaying("late fee"))
	text := `see ![a](` + picture + `) and <img src="` + drawing + `">, not "data:image/png;base64,{code}"`
	for name, content := range map[string][]byte{
		"a.ipynb": notebookOf(markdownCell("# Title\n", text), `{"cell_type":"code","source":`+quoted(text)+`}`),
		"a.json":  []byte(`{"a":` + strings.ReplaceAll(quoted(text), "/", `\/`) + `}`),
	} {
		path := write(t, filepath.Join(dir, name), content)
		r := c.inspect(path, object{"page": 1})
		if r.wantSize(t, 50, 40); r.info().Source.Pages != 2 || strings.Contains(r.notes(), "not shown") {
			t.Errorf("%s: got %q, want 2 pages and nothing left out", name, r.notes())
		}
		wantParts(t, c.readText(path, 2).text(), "late fee")
	}
}

func TestWhatANotebookLeavesOutReachesEveryTool(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	attached := `{"cell_type":"markdown","source":"![](attachment:a)","attachments":{"a":{"image/svg+xml":` +
		quoted(svgSaying("kept")) + `}}}`
	for cell, note := range map[string]string{
		`{"outputs":[{"data":{"text/html":"<b>X</b>"}}]}`:       "charts, are not shown: cell 2\n",
		`{"outputs":[{"data":{"text/markdown":"![](X.png)"}}]}`: "charts, are not shown: cell 2\n",
		markdownCell("![a plot](X.png)"):                        "links to are not shown: cell 2\n",
		markdownCell(`<img src="X.png">`):                       "links to are not shown: cell 2\n",
	} {
		before := write(t, dir+"/a.ipynb", notebookOf(attached, cell))
		after := write(t, dir+"/b.ipynb", notebookOf(attached, strings.ReplaceAll(cell, "X", "Y")))
		wantParts(t, c.view(before).notes()+"\n", note)
		wantParts(t, c.findText(before, "absent").text(), note)
		wantParts(t, c.readText(before, 1).text(), note)
		r := c.compare(before, after, nil)
		r.wantChanges(t, "equivalent")
		wantParts(t, r.text()+r.notes()+"\n", note)
		c.compare(before, before, nil).wantChanges(t, "identical")
	}
}
