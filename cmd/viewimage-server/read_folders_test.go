package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func svgSaying(words string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="40"><text y="20">%s</text></svg>`,
		max(400, 10*len(words)), words)
}

func documentsFolder(t *testing.T) (dir string) {
	dir = tempDir(t)
	for name, content := range map[string]string{
		"a.svg": svgSaying("the late fee"), "b.svg": svgSaying("nothing"), "broken.svg": "<svg><text>late",
		"c.zip": zipOfMembers("in/d.svg", svgSaying("another late fee")), "notes.txt": "late fee",
		"sub/e.svg": svgSaying("late fee below"), "private.svg": svgSaying("a private late fee"),
	} {
		write(t, filepath.Join(dir, name), []byte(content))
	}
	return dir
}

func TestAFolderIsListedAndSearched(t *testing.T) {
	t.Parallel()
	dir := documentsFolder(t)
	c := start(t, "--cwd", dir, "--deny", "private.*")
	wantParts(t, c.call("read_document", object{"path": "."}).text(),
		"4 documents", "a.svg: 1 page", "broken.svg: cannot be read", "c.zip/in/d.svg: 1 page")
	for path, want := range map[string]string{
		".": "a.svg c.zip/in/d.svg", "**/*.svg": "a.svg sub/e.svg", "c.zip": "in/d.svg", "c.zip/in": "d.svg",
	} {
		r := c.findText(path, "late fee")
		var labels []string
		for _, m := range r.textFacts(t).Matches {
			labels = append(labels, m.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: the matches are in %q, want %q", path, got, want)
		}
		c.call("inspect_image", r.suggestedCall("inspect_image")).picture(t)
	}
	none := c.findText(".", "absent").text()
	wantParts(t, none, "subfolders were not searched", "no match in 3 of 4 documents")
	if !strings.HasPrefix(none, "could not search broken.svg") {
		t.Errorf("got %q, want it to start with what was not searched", none)
	}
}

func TestEveryMatchIsWithinReach(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	for i := range 3 {
		write(t, filepath.Join(dir, fmt.Sprint(i, ".svg")), []byte(svgSaying(strings.Repeat("fee ", 40))))
	}
	c, matches := start(t), 0
	for r := c.findText(dir, "fee"); ; r = c.call("read_document", r.suggestedCall("read_document")) {
		if matches += len(r.textFacts(t).Matches); r.textFacts(t).Cursor == "" {
			break
		}
	}
	if matches != 120 {
		t.Errorf("the calls gave %d matches, want 120", matches)
	}
}

func TestReadAllPrintsAWholeDocument(t *testing.T) {
	t.Parallel()
	lines := strings.Repeat(`<tspan x="0" dy="20">`+strings.Repeat("word ", 100)+"</tspan>", 60)
	path := write(t, filepath.Join(tempDir(t), "long.svg"),
		[]byte(`<svg width="5000" height="1300"><text>`+lines+`</text></svg>`))
	if got := strings.Count(output(t, exec.Command(binary, "read", "--all", path)), "word"); got != 6000 {
		t.Errorf("got %d words, want 6000", got)
	}
}

func TestAPasswordOpensAPDFInAComparisonAndIsNeededEachTime(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, path := start(t), shared(t, "field/locked.pdf")
	arguments := object{"before": path, "after": path, "password": "open-sesame"}
	wantParts(t, c.call("compare_images", arguments).text(), "identical")
	delete(arguments, "password")
	c.call("compare_images", arguments).wantFailure(t, "`password`")
}

func TestNoMatchDoesNotStandForANotebooksText(t *testing.T) {
	t.Parallel()
	notebook := `{"nbformat": 4, "cells": [{"cell_type": "code", "source": "late fee",
		"outputs": [{"output_type": "display_data", "data": {"image/svg+xml": ` + quoted(svgSaying("plot")) + `}}]}]}`
	path := write(t, filepath.Join(tempDir(t), "a.ipynb"), []byte(notebook))
	wantParts(t, start(t).findText(path, "late fee").text(),
		"no plain text, code, inner notebook", "linked folder", "with no extension", "no match in 1 document")
}
