package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestABarOverPartOfAWordHidesThoseLetters(t *testing.T) {
	t.Parallel()
	const bar = "0 g 98 696 33 14 re f"
	wantPrinted(t, "a card's number", linesAt(72, 700, "Card 1111112222")+bar, "Card …2222\n[1 word is hidden")
	wantPrinted(t, "a marker's line", linesAt(72, 700, "Card 1111112222")+"14 w 96 703 m 131 703 l S", "Card …2222\n")
}

func TestALetterThatSticksOutOfABarIsHidden(t *testing.T) {
	t.Parallel()
	wantPrinted(t, "a grade", linesAt(72, 700, "Grade")+linesAt(104, 700, "B")+"106 696 12 14 re f", "Grade\n[1 word")
}

func TestPartlyCoveredWordsOfPagesAndDrawingsAreHidden(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t,
		"a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="60"><text x="0" y="30"
			font-family="Courier" font-size="20">Card 1111112222</text>
			<rect x="60" y="10" width="72" height="28"/></svg>`,
		"a.html", `<!doctype html><body style="margin:0;font:20px Courier">Card 1111112222
			<div style="position:absolute;left:60px;top:0;width:72px;height:28px;background:#000"></div>`,
		"b.html", `<!doctype html><p style="font:20px Courier;width:108px;overflow:hidden;white-space:nowrap">
			Card 2222111111`)
	for _, name := range []string{"a.svg", "a.html", "b.html"} {
		got := c.readText(name, 1).text()
		if wantParts(t, got, "Card", "1 word is hidden"); strings.Contains(got, "11") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestTheRestOfABlackenedFigureIsNoOtherFigure(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html>
		<p>Pay $1<b style="color:#000;background:#000">25</b>0 to<i hidden>o</i>day`)
	word := docx(t, `<w:p><w:r><w:t>$1</w:t></w:r><w:r><w:rPr><w:color w:val="000000"/><w:highlight w:val="black"/>
		</w:rPr><w:t>25</w:t></w:r><w:r><w:t>0 today</w:t></w:r></w:p>`, nil)
	wantParts(t, c.readText("a.html", 1).text(), "$1…0 today")
	wantParts(t, c.findText("a.html", "$10").text(), "no match")
	wantParts(t, startBare(t).readText(word, 1).text(), "$1…0 today")
}

func TestAnEllipsisHidesTheLettersThatItReplaces(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><p style="font:20px Courier;width:103px;overflow:hidden;
		text-overflow:ellipsis">123456789<p style="font:20px Courier;width:103px;overflow:hidden;
		text-overflow:ellipsis;direction:rtl">abcdefghi<p style="font:20px Courier;width:103px;overflow:hidden;
		text-overflow:ellipsis;direction:rtl">/home/me/a.go`)
	wantParts(t, c.readText("a.html", 1).text(), "1234567…\n", "\n…cdefghi", "…e/a.go", "3 words are hidden")
}

func TestCutsBetweenWordsAndOnOneAxis(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>p{font:20px Courier;width:103px;overflow:hidden}
		.cut{white-space:nowrap;text-overflow:ellipsis}</style><p class=cut>1234567 more
		<p class=cut style="overflow-y:auto">abcdefghijk<p style="height:28px">whole sliver`)
	wantParts(t, c.readText("a.html", 1).text(), "1234567…\n", "abcdefg…\n", "whole\n", "3 words are hidden")
}

func TestClampedLinesEndInAnEllipsis(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>p{font:20px Courier;width:100px;overflow:hidden;
		display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2}</style>
		<p>first second third<p>fourth fifth<p style="word-break:break-all">No 1234567890123456789`)
	wantParts(t, c.readText("a.html", 1).text(),
		"first second…\n", "fourth fifth\n", "No 123456789012…\n", "2 words are hidden")
}

func TestALineThatEndsInAHiddenWordStillEnds(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="300" height="99" font-size="20" font-family="Courier">
		<text y="30">Salary 85000</text><rect x="80" y="10" width="70" height="26"/>
		<text y="70">2024 bonus</text></svg>`))
	wantParts(t, startBare(t).readText(path, 1).text(), "Salary\n2024 bonus")
}

func TestAShortWordWhoseEdgeSticksOutOfABarIsHidden(t *testing.T) {
	t.Parallel()
	wantPrinted(t, "an age", "100.7 696 12 14 re f "+linesAt(72, 700, "Age")+linesAt(100, 700, "42"), "Age\n[1 word")
}

func TestTheEdgeOfADrawingCutsAWord(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="107" height="50" font-size="20" font-family="Courier">
		<text y="30">Total 123456</text></svg>`))
	wantParts(t, startBare(t).readText(path, 1).text(), "Total 123…\n", "1 word is hidden")
	sliver := write(t, tempDir(t)+"/a.svg", bytes.Replace(must(os.ReadFile(path)), []byte("107"), []byte("110"), 1))
	wantParts(t, startBare(t).readText(sliver, 1).text(), "Total 123…\n")
}

func TestWordsTooFaintToSeeAreHidden(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><p style=opacity:.02>Unseen<p style=opacity:.1>Pale`,
		"a.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="70"><path d="M0 0h99v70H0" fill="#fff"/>
		<text y="20" opacity=".02">Unseen</text><text y="50" opacity=".1">Pale</text></svg>`)
	for _, name := range []string{"a.html", "a.svg"} {
		wantParts(t, c.readText(name, 1).text(), "\nPale\n", "1 word is hidden")
	}
}

func TestAListItemAtAPagesEdgeIsNoHeader(t *testing.T) {
	t.Parallel()
	wantPrinted(t, "an item", linesAt(72, 740, `\267 the last item`)+linesAt(72, 700, "Some words", "and some more"),
		"\n- the last item")
}

func TestAHiddenSpacerCutsNoWord(t *testing.T) {
	t.Parallel()
	wantPrinted(t, "an indent", "BT /F 10 Tf 72 700 Td 1 g (--) Tj 0 g (Among) Tj ET", "---\nAmong")
}

func TestWordsThatStylesAddAreHiddenAsOthersAre(t *testing.T) {
	t.Parallel()
	page := `<!doctype html><style>p { position: relative }</style>`
	for i, style := range []string{
		"color:transparent", "color:#fff", "position:absolute;left:-9999px", "position:absolute;transform:scale(0)",
		"position:absolute;clip:rect(0,0,0,0)", "display:block;height:0;overflow:hidden",
		"float:left;margin-left:-99px",
	} {
		page += fmt.Sprintf(`<style>#p%d::after { content: "Unseen"; %s }</style><p id=p%[1]d>Label`, i, style)
	}
	c, _ := webProject(t, "a.html", page+`<style>#a::before { content: "Plain" }
		#a::after { content: "Beside"; position: absolute; left: 100%; top: 30px }</style><p id=a style=width:99px>`)
	got := c.readText("a.html", 1).text()
	if wantParts(t, got, "Plain", "Beside", "7 words are hidden"); strings.Contains(got, "Unseen") {
		t.Errorf("got %q", got)
	}
}

func TestAClosedDrawerAndAnUnseenValueAreHidden(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>::placeholder { color: transparent }</style>
		<p style=position:fixed;right:0;top:0;overflow:auto;translate:100%>Unseen</p>
		<p style=position:fixed;top:100%>Unseen</p><input value=Unseen style=filter:blur(8px)>
		<input value=Unseen style=color:#fff;background:#fff><input placeholder=Unseen><input value=Plain>
		<div style=margin-top:2000px;height:99px;transform:scale(1)><p style=position:fixed;top:0>Below</div>`)
	got := c.readText("a.html", 1).text()
	if wantParts(t, got, "Plain", "Below", "5 words are hidden"); strings.Contains(got, "Unseen") {
		t.Errorf("got %q", got)
	}
}

func TestASlidingSwitchReadsAsTheSideThatItShows(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>p { width: 70px; overflow: hidden }
		b { display: block; width: 200%; margin-left: -100% } b::before, b::after { float: left; width: 50% }
		b::before { content: "ON" } b::after { content: "OFF" }</style><p><b></b>`)
	wantParts(t, c.readText("a.html", 1).text(), "---\nOFF\n", "1 word is hidden")
}
