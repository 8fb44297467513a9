package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWordWhoseTipsStickOutOfABarIsHidden(t *testing.T) {
	heavy(t)
	t.Parallel()
	const barred = "100.8 699.5 17 7 re f "
	content := barred + wordAt(100, 700, "jeffy") + wordAt(140, 700, "paid")
	wantOnPages(t, textPDF(t, []writtenPage{{content: content}}), []string{`\[hidden: jeffy\] paid`})
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="300" height="60" font-size="20">
		<text y="30">jeffy</text><rect x="2" y="14" width="60" height="17"/>
		<text x="99" y="30">paid , _ 一</text></svg>`))
	wantParts(t, startBare(t).readText(path, 1).text(), "\npaid , _", "1 word is hidden")
}

func TestADrawingsHiddenLayersAndLinksCount(t *testing.T) {
	t.Parallel()
	const drawing = `<svg width="300" height="60"><a href="https://%s.example"><text y="30">Buy</text></a>
		<g display="none"><text>Layer %s</text></g><text visibility="hidden">Draft</text></svg>`
	c, dir := startBare(t), tempDir(t)
	first := write(t, dir+"/a.svg", fmt.Appendf(nil, drawing, "a", "two"))
	wantParts(t, c.findText(first, "layer").text(), "3 hidden words", "no match")
	wantParts(t, c.findText(first, "a.example").text(), "1 match", "(https://a.example)")
	wantParts(t, c.compare(first, write(t, dir+"/b.svg", fmt.Appendf(nil, drawing, "b", "six")), nil).text(),
		"different", "six", "b.example")
}

func TestBookmarksAreSearchedAndCompared(t *testing.T) {
	heavy(t)
	t.Parallel()
	marked := func(title string) string {
		return textPDF(t, []writtenPage{{content: wordAt(99, 700, "Words")}}, "<</Title("+title+")/Dest[6 0 R/Fit]>>")
	}
	c := start(t)
	wantParts(t, c.findText(marked("Exhibit A"), "exhibit").text(), `in its outline: "Exhibit A", page 1`)
	if text := c.findText(marked("Exhibit A"), "annex").text(); strings.Contains(text, "outline") {
		t.Errorf("got %q, want a plain no match", text)
	}
	wantParts(t, c.compare(marked("Exhibit A"), marked("Exhibit B"), nil).text(),
		`"[bookmark: Exhibit A]" to "[bookmark: Exhibit B]"`)
}
