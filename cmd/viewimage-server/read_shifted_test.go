package main

import (
	"fmt"
	"strings"
	"testing"
)

// shiftedText has runs between bars. One that starts with ^ is raised, and one with _ is lowered.
const shiftedText = "Take 2|^n| and 3|^n|^+|^1| and (V|_max|) of H|_2|O at x|^2| by 10|^-3| or k|_B|T on the 1|^st| day"

// shiftedRuns fills a pattern with each run's format, of those for level, raised and lowered text, and its text.
func shiftedRuns(pattern string, formats ...string) (runs string) {
	for run := range strings.SplitSeq(shiftedText, "|") {
		format := formats[strings.IndexByte("^_", run[0])+1]
		runs += fmt.Sprintf(pattern, format, strings.TrimLeft(run, "^_"))
	}
	return runs
}

func wantShifted(t *testing.T, c *client, path string) {
	t.Helper()
	wantParts(t, c.readText(path, 1).text(),
		"Take 2^n and 3^(n+1) and (V_(max)) of H₂O at x² by 10⁻³ or k_(B)T on the 1st day")
	for _, typed := range []string{
		"2n", "2^n", "3n+1", "3^n+1", "3^(n+1)", "Vmax", "V_max", "V_(max)", "(Vmax) of", "H2O", "H_2O", "H₂O", "x2",
		"x^2", "x²", "10-3", "10^-3", "kBT", "1st day",
	} {
		if got := c.findText(path, typed).text(); !strings.Contains(got, "1 match") {
			t.Errorf("%s in %s: got %q, want 1 match", typed, path, got)
		}
	}
}

func TestRaisedAndLoweredTextOfOfficeFiles(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	wantShifted(t, c, docx(t, wPara("",
		shiftedRuns(wRun(wVal("vertAlign", "%s"), "%s"), "baseline", "superscript", "subscript")), nil))
	wantShifted(t, c, pptx(t, nil, slideOf(pBox(0, 0, "", "<a:p>"+
		shiftedRuns(`<a:r><a:rPr baseline="%s"/><a:t>%s</a:t></a:r>`, "0", "30000", "-25000")+"</a:p>"))))
	wantShifted(t, c, workbookOf(t, `<row><c t="inlineStr"><is>`+shiftedRuns(
		`<r><rPr><vertAlign val="%s"/></rPr><t>%s</t></r>`, "baseline", "superscript", "subscript")+"</is></c></row>"))
}

func TestTextThatAWordFileOnlyPlacesHigherOrLower(t *testing.T) {
	t.Parallel()
	c, placed := startBare(t), wRun(wVal("position", "%s"), "%s")
	wantShifted(t, c, docx(t, wPara("", shiftedRuns(placed, "0", "6", "-4")), nil))
	wantShifted(t, c, docx(t, wPara("", shiftedRuns(placed, "8", "14", "4")), nil))
	leading := wPara("", fmt.Sprintf(strings.Repeat(placed, 4), "6", "1", "1", "25 or 2", "6", "n + 1", "1", "5"))
	wantParts(t, c.readText(docx(t, leading, nil), 1).text(), "¹25 or 2^(n + 1)5")
}

func TestRaisedAndLoweredTextOfADrawing(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	drawing := func(content string) string {
		return write(t, tempDir(t)+"/a.svg", []byte(`<svg width="900" height="90" font-size="20">`+content+`</svg>`))
	}
	for _, content := range []string{
		`<text y="40">` + shiftedRuns(`<tspan baseline-shift="%s">%s</tspan>`, "baseline", "super", "sub") + `</text>`,
		`<text>` + shiftedRuns(`<tspan y=%s>%s</tspan>`, `"40"`, `"33" font-size="14"`, `"44" font-size="14"`) +
			`</text>`,
		`<foreignObject width="900" height="90"><div xmlns="http://www.w3.org/1999/xhtml">` +
			shiftedRuns("<%[1]s>%[2]s</%[1]s>", "span", "sup", "sub") + `</div></foreignObject>`,
	} {
		wantShifted(t, c, drawing(content))
	}
	wantParts(t, c.readText(drawing(`<text y="40">2<tspan baseline-shift="super">n + 1</tspan></text>`), 1).text(),
		"2^(n + 1)")
	// matplotlib places each letter of a formula, font by font.
	wantParts(t, c.readText(drawing(`<text y="40">
		<tspan x="16">=</tspan> <tspan x="34">1</tspan> <tspan x="45">0</tspan>
		<tspan x="0" font-style="oblique">k</tspan>
		<tspan x="56" y="32" font-size="14">3</tspan></text>`), 1).text(), "k = 10³")
	wantParts(t, c.readText(drawing(`<text y="40">10<tspan dy="-8">3</tspan></text><text y="80" font-family="Times">
		<tspan x="0 10 20">100</tspan> <tspan x="35 45 55">250</tspan></text>`), 1).text(), "10³\n100 250")
	stacked := drawing(`<text y="40"><tspan x="0">a</tspan> <tspan x="11">t</tspan> <tspan x="17"> </tspan>
		<tspan x="24" y="28" font-size="14">d</tspan> <tspan x="24" y="46" font-size="14">d</tspan>
		<tspan x="32" y="28" font-size="14">N</tspan> <tspan x="32" y="46" font-size="14">t</tspan></text>
		<text y="80">m <tspan baseline-shift="super">2</tspan></text>`)
	wantParts(t, c.readText(stacked, 1).text(), "formulas here may read as loose signs", "at dN", "m ²")
}

func TestRaisedAndLoweredTextOfAPDF(t *testing.T) {
	heavy(t)
	t.Parallel()
	content := "BT 50 700 Td " + shiftedRuns("/F %s Ts (%s) Tj ", "10 Tf 0", "6 Tf 4", "6 Tf -2") + "ET"
	content = strings.NewReplacer("(V)", `\(V)`, "() of", `(\) of`).Replace(content)
	c := startBare(t)
	wantShifted(t, c, textPDF(t, []writtenPage{{content: content}}))
	fullSize := textPDF(t, []writtenPage{{content: "BT 50 700 Td /F 12 Tf (Take 10) Tj 5 Ts (3) Tj ET"}})
	wantParts(t, c.readText(fullSize, 1).text(), "Take 10³")
	spaced := textPDF(t, []writtenPage{{content: `BT 50 700 Td /F 10 Tf (Take 2) Tj /F 6 Tf 4 Ts (n + 1) Tj
		/F 10 Tf 0 Ts ( or 500 ) Tj /F 6 Tf 4 Ts (2) Tj /F 10 Tf 0 Ts ( a day) Tj ET`}})
	wantParts(t, c.readText(spaced, 1).text(), "Take 2^(n + 1) or 500 ² a day")
	wrapped := textPDF(t, []writtenPage{{content: `BT 50 700 Td /F 10 Tf (as in the trials) Tj 0 -12 Td
		/F 7 Tf 4 Ts (9, 10) Tj /F 10 Tf 0 Ts ( and since) Tj ET`}})
	wantParts(t, c.findText(wrapped, "trials and since").text(), "trials ⁹, ¹⁰ and since")
}

func TestRaisedAndLoweredTextOfAPage(t *testing.T) {
	t.Parallel()
	runs := shiftedRuns("<%[1]s>%[2]s</%[1]s>", "span", "sup", "sub")
	c, _ := webProject(t, "a.html", "<!doctype html>"+strings.ReplaceAll(runs, "</sup><sup>", ""),
		"placed.html", `10<span style="position:relative; top:-.5em; font-size:70%">3</span>`)
	wantShifted(t, c, "a.html")
	wantParts(t, c.readText("placed.html", 1).text(), "10³")
}
