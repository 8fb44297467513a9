package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// docx makes a Word file. The other parts are named by the type of their relationship, and their ids are the same.
func docx(t *testing.T, body string, others map[string]string) string {
	parts := map[string]string{"word/document.xml": `<w:document><w:body>` + body + `</w:body></w:document>`}
	parts["word/_rels/document.xml.rels"] = relatedParts(parts, "word/", others)
	return openXMLFile(t, "a.docx", "word/document.xml", "wordprocessingml.document", parts)
}

// relatedParts adds parts to a folder, and returns their relationships, with a link whose id is "site".
func relatedParts(parts map[string]string, folder string, byType map[string]string) string {
	links := `<Relationships><Relationship Id="site" Type="hyperlink"
		Target="https://example.org/" TargetMode="External"/>`
	for _, kind := range slices.Sorted(maps.Keys(byType)) {
		parts[folder+kind+".xml"] = byType[kind]
		links += fmt.Sprintf(`<Relationship Id="%s" Type="%s/%[1]s" Target="%[1]s.xml"/>`, kind, officeRelations)
	}
	return links + `</Relationships>`
}

func wRun(format, text string) string {
	return `<w:r><w:rPr>` + format + `</w:rPr><w:t xml:space="preserve">` + text + `</w:t></w:r>`
}

func wText(text string) string { return wRun("", text) }

func wPara(format string, content ...string) string {
	return `<w:p><w:pPr>` + format + `</w:pPr>` + strings.Join(content, "") + `</w:p>`
}

func wLine(text string) string { return wPara("", wText(text)) }

func wVal(name string, value any) string { return fmt.Sprintf(`<w:%s w:val="%v"/>`, name, value) }

func wTag(name string, content ...string) string {
	return "<w:" + name + ">" + strings.Join(content, "") + "</w:" + name + ">"
}

func wCell(format, content string) string { return wTag("tc", wTag("tcPr", format), content) }

func wItem(list, level int, text string) string {
	return wPara(wTag("numPr", wVal("ilvl", level), wVal("numId", list)), wText(text))
}

func wField(form, code, result string) string {
	return `<w:r><w:fldChar w:fldCharType="begin">` + form + `</w:fldChar></w:r>` + wTag("r", wTag("instrText", code)) +
		`<w:r><w:fldChar w:fldCharType="separate"/></w:r>` + result + `<w:r><w:fldChar w:fldCharType="end"/></w:r>`
}

func wStyle(id string, content ...string) string {
	return `<w:style w:styleId="` + id + `">` + strings.Join(content, "") + `</w:style>`
}

func wLevel(level int, format, text, more string) string {
	return fmt.Sprintf(`<w:lvl w:ilvl="%d">%s</w:lvl>`, level,
		wVal("start", 1)+wVal("numFmt", format)+wVal("lvlText", text)+more)
}

func wDrawing(frame, description, kind, data string) string {
	return `<w:r><w:drawing><wp:` + frame + `><wp:docPr descr="` + description + `"/>` + graphic(kind, data) +
		`</wp:` + frame + `></w:drawing></w:r>`
}

func graphic(kind, data string) string {
	return `<a:graphic><a:graphicData uri="` + officeSchemas + `drawingml/2006/` + kind + `">` + data +
		`</a:graphicData></a:graphic>`
}

const (
	whiteLetters = `<w:color w:val="FFFFFF"/>`
	plainTheme   = `<a:theme><a:themeElements><a:clrScheme><a:dk1><a:srgbClr val="000000"/></a:dk1>
		<a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1></a:clrScheme></a:themeElements></a:theme>`
	salesChart = `<c:chartSpace><c:chart><c:title><c:tx><c:rich><a:p><a:r><a:t>Sales</a:t></a:r></a:p></c:rich></c:tx>
		</c:title><c:plotArea><c:barChart><c:ser><c:tx><c:v>Share</c:v></c:tx>
		<c:cat><c:numCache><c:formatCode>yyyy-mm-dd</c:formatCode><c:pt idx="0"><c:v>45292</c:v></c:pt>
		<c:pt idx="1"><c:v>45293</c:v></c:pt></c:numCache></c:cat>
		<c:val><c:numCache><c:formatCode>0%</c:formatCode><c:pt idx="1"><c:v>0.25</c:v></c:pt></c:numCache></c:val>
		</c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`
	salesText = "[picture: chart]\nSales\n|  | Share |\n| --- | --- |\n| 2024-01-01 |  |\n| 2024-01-02 | 25% |"
	teamChart = `<d:dataModel><d:ptLst><d:pt modelId="0" type="doc"/>
		<d:pt modelId="2"><d:t><a:p><a:r><a:t>Cook</a:t></a:r></a:p></d:t></d:pt>
		<d:pt modelId="1"><d:t><a:p><a:r><a:t>Chef</a:t></a:r></a:p></d:t></d:pt></d:ptLst>
		<d:cxnLst><d:cxn srcId="1" destId="2"/><d:cxn srcId="0" destId="1"/></d:cxnLst></d:dataModel>`
	teamText = "[picture: diagram]\n- Chef\n  - Cook"
)

var wordParts = map[string]string{
	"theme": plainTheme, "chart": salesChart, "diagramData": teamChart,
	"styles": wTag("styles",
		wStyle("berschrift2", wVal("name", "heading 2")), wStyle("Mine", wVal("basedOn", "berschrift2")),
		wStyle("Loop", wVal("basedOn", "Loop")),
		wStyle("Clause", wTag("pPr", wVal("outlineLvl", 0), wTag("numPr", wVal("numId", 4)))),
		wStyle("Secret", wTag("rPr", "<w:vanish/>")),
		wStyle("Pale", wTag("rPr", `<w:color w:val="123456" w:themeColor="background1"/>`)),
		wStyle("Banded", wTag("tblStylePr", wTag("tcPr", `<w:shd w:fill="000080"/>`)))),
	"numbering": wTag("numbering",
		`<w:abstractNum w:abstractNumId="1">`, wLevel(0, "upperRoman", "%1.", ""), wLevel(1, "lowerLetter", "(%2)", ""),
		wLevel(2, "decimal", "%1.%2.%3", "<w:isLgl/>"), `</w:abstractNum>`,
		`<w:abstractNum w:abstractNumId="2">`, wLevel(0, "bullet", "\uf0b7", ""), `</w:abstractNum>`,
		`<w:abstractNum w:abstractNumId="3">`, wLevel(0, "decimal", "Article %1", ""), `</w:abstractNum>`,
		`<w:num w:numId="1">`, wVal("abstractNumId", 1), `</w:num><w:num w:numId="2">`, wVal("abstractNumId", 1),
		`<w:lvlOverride w:ilvl="0">`, wVal("startOverride", 9), `</w:lvlOverride></w:num>`,
		`<w:num w:numId="3">`, wVal("abstractNumId", 2), `<w:lvlOverride w:ilvl="1">`, wLevel(1, "decimal", "%2)", ""),
		`</w:lvlOverride><w:lvlOverride w:ilvl="1"/></w:num>`,
		`<w:num w:numId="4">`, wVal("abstractNumId", 3), `</w:num>`),
	"footnotes": wTag("footnotes", `<w:footnote w:id="7">`, wPara("", "<w:r><w:footnoteRef/></w:r>", wText(" Foot")),
		`</w:footnote>`),
	"endnotes": wTag("endnotes", `<w:endnote w:id="7">`, wLine("End"), `</w:endnote>`),
	"header":   wTag("hdr", wLine("Top")),
	"footer":   wTag("ftr", wPara("", wText("Page "), wField("", "PAGE", wText("4")))),
}

// wantPages compares all that a file says, with its hidden words and without blank lines. The first page's own line
// is left out.
func (c *client) wantPages(t *testing.T, path, want string) {
	t.Helper()
	r := c.call("read_document", object{"path": path, "hidden": true})
	for _, content := range r.Result.Content {
		if _, pages, found := strings.Cut(content.Text, "--- page 1 of "); found {
			lines := slices.DeleteFunc(strings.Split(pages, "\n")[1:], func(line string) bool { return line == "" })
			if got := strings.Join(lines, "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			return
		}
	}
	t.Errorf("got no pages, but %s", r.Line)
}

func TestStruckWordsAreDeleted(t *testing.T) {
	t.Parallel()
	body := wPara("", wText("shall "), wRun(`<w:strike/><w:dstrike w:val="0"/>`, "not "), wText("pay"))
	start(t).wantPages(t, docx(t, body, map[string]string{}), "shall [deleted: not] pay")
}

func TestCapitalsReadAsTheyAreShown(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	body := wPara("", wRun(`<w:caps/>`, "No warranty "), wRun(`<w:caps w:val="0"/>`, "is given"))
	c.wantPages(t, docx(t, body, nil), "NO WARRANTY is given")
	deck := pptx(t, nil, slideOf(pBox(0, 0, "", `<a:p><a:r><a:rPr cap="all"/><a:t>Agenda</a:t></a:r></a:p>`)))
	wantParts(t, c.readText(deck, 1).text(), "AGENDA")
}

func TestWordStructure(t *testing.T) {
	c := startBare(t)
	for name, test := range map[string]struct{ body, want string }{
		"split words": {wPara("", wText("Hel"), wRun("<w:b/>", "lo"), wText(" "), wText("you")), "Hello you"},
		"markup": {wLine("# a [b] | c") + wLine("--- page 2 of 2 ---"),
			"\\# a \\[b] \\| c\n\\--- page 2 of 2 ---"},
		"headings": {
			wPara(wVal("pStyle", "Mine"), wText("A")) + wPara(wVal("outlineLvl", 2), wText("B")) +
				wPara(wVal("pStyle", "Mine")+wVal("outlineLvl", 9), wText("C")) +
				wPara(wVal("pStyle", "Clause"), wText("D")) + wPara(wVal("pStyle", "Loop"), wText("E")),
			"## A\n### B\nC\n# Article 1 D\nE",
		},
		"lists": {
			wItem(1, 0, "a") + wItem(1, 1, "b") + wItem(1, 1, "c") + wItem(1, 2, "d") + wItem(3, 0, "e") +
				wItem(3, 1, "k") + wItem(1, 0, "f") + wItem(1, 1, "g") + wItem(2, 0, "h") +
				wItem(2, 0, "i") + wItem(0, 0, "j"),
			"I. a\n  (a) b\n  (b) c\n    1.2.1 d\n- e\n  1) k\nII. f\n  (a) g\nIX. h\nX. i\nj",
		},
		"links": {
			wPara("", `<w:hyperlink r:id="site" w:anchor="x">`, wText("one "), wText("two"), `</w:hyperlink>`,
				wText(" "),
				wField("", ` HYPERLINK \o "tip" "https://example.org/f" `, wText("three"))),
			"[one two](https://example.org/#x) [three](https://example.org/f)",
		},
		"tables": {
			wTag("tbl", wTag("tr", wCell(wVal("gridSpan", 2), wLine("wide")), wCell(wVal("vMerge", "restart"),
				wLine("tall"))),
				wTag("tr", wCell("", "<w:p/>"), wCell("", wLine("a")+wLine("b")), wCell("<w:vMerge/>", "<w:p/>")),
				wTag("tr", wTag("trPr", wVal("gridBefore", 1)), wCell("", wItem(1, 0, "")),
					wCell("", wTag("tbl", wTag("tr", wCell("", wLine("x")), wCell("", wLine("y"))),
						wTag("tr", wCell("", wLine("z"))))))),
			"| wide |  | tall |\n| --- | --- | --- |\n|  | a b |  |\n|  | I. | x, y; z |",
		},
		"changes": {
			wPara("", wTag("moveFrom", wText("old")), wTag("moveTo", wText("new"))) +
				wPara(wTag("rPr", "<w:del/>"), wText("joi")) + wLine("ned") +
				wPara(wTag("numPr", wVal("numId", 1))+wTag("rPr", "<w:del/>"), wTag("del", wText("gone"))) +
				wItem(1, 0, "first") + wTag("tbl", wTag("tr", wTag("trPr", "<w:del/>"), wCell("", wLine("row")))),
			"[deleted: old][inserted: new]\njoi[deleted: ¶]ned\n[deleted: gone]\nI. first\n| [deleted: row] |\n| --- |",
		},
		"fields": {
			wPara("", wField("", "DATE", wText("1 May")), wText(" "),
				`<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>IF </w:instrText></w:r>`,
				wField("", "REF a", wText("code")),
				`<w:r><w:fldChar w:fldCharType="separate"/><w:t>yes</w:t><w:fldChar w:fldCharType="end"/></w:r>`),
			"1 May yes",
		},
		"forms": {
			wPara("", wField(wTag("ffData", wVal("name", "Town")), "FORMTEXT", wText("Oslo")),
				wField(wTag("ffData", wVal("name", "Agreed"), wTag("checkBox", wVal("default", 0),
					"<w:checked/>")), "", ""),
				wField(wTag("ffData", wTag("ddList", wVal("result", 1), wVal("listEntry", "S"),
					wVal("listEntry", "M"))), "", "")) +
				wTag("sdt", wTag("sdtPr", wVal("alias", "Name"), "<w:showingPlcHdr/>"),
					wTag("sdtContent", wLine("Type"))) +
				wPara("", wTag("sdt", wTag("sdtPr", wVal("tag", "Paid"), wTag("checkbox", wVal("checked", 0)))),
					wTag("sdt", wTag("sdtPr", wVal("tag", "goog_rdk_1")), wTag("sdtContent", wText(" plain")))),
			"[field Town: Oslo][field Agreed: ☒][field: M]\n[field Name (not filled in): Type]\n[field Paid: ☐] plain",
		},
		"notes and pages": {
			wPara("", wText("A"), `<w:r><w:footnoteReference w:id="7"/><w:endnoteReference w:id="7"/>`,
				`<w:br w:type="page"/></w:r>`, wText("B")) +
				wTag("sectPr", `<w:headerReference w:type="default" r:id="header"/>`,
					`<w:footerReference w:type="default" r:id="footer"/>`),
			"Top\nA^1^i\n^1 Foot\nPage (page number)\n--- page 2 of 2 ---\nB\n^i End",
		},
		"sections": {
			wPara(wTag("sectPr"), wText("A")) + wPara(wTag("sectPr", wVal("type", "continuous")), wText("B")) +
				wLine("C") + wTag("sectPr", wVal("type", "nextPage")),
			"A\nB\n--- page 2 of 2 ---\nC",
		},
		"text box": {
			wPara("", wText("A"), `<mc:AlternateContent><mc:Choice Requires="wps">`,
				wDrawing("anchor",
					"", "wordprocessingShape", `<wps:wsp>`+wTag("txbxContent", wLine("box"))+`</wps:wsp>`),
				`</mc:Choice><mc:Fallback>`, wTag("r", wTag("pict", wTag("txbxContent", wLine("box")))),
				`</mc:Fallback></mc:AlternateContent>`),
			"A\nbox",
		},
		"picture":  {wPara("", wDrawing("inline", "A red door", "picture", "<pic:pic/>")), "[picture: A red door]"},
		"chart":    {wPara("", wDrawing("inline", "", "chart", `<c:chart r:id="chart"/>`)), salesText},
		"SmartArt": {wPara("", wDrawing("inline", "", "diagram", `<d:relIds r:dm="diagramData"/>`)), teamText},
		"equation": {
			wPara("", `<m:oMath><m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den>`,
				`<m:sSup><m:e><m:r><m:t>c</m:t></m:r>`,
				`</m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:den></m:f></m:oMath>`),
			"(a+b)/(c^2)",
		},
		"symbols": {
			wPara("", wText("10"), wRun(wVal("vertAlign", "superscript"), "3"),
				wRun(`<w:rFonts w:ascii="Symbol"/>`, " m"),
				`<w:r><w:t>g</w:t><w:sym w:font="Symbol" w:char="F0B3"/>`,
				`<w:sym w:font="Wingdings" w:char="F0FE"/></w:r>`),
			"10³ μg≥☑",
		},
	} {
		t.Run(name, func(t *testing.T) { c.wantPages(t, docx(t, test.body, wordParts), test.want) })
	}
}

func TestWordHiddenText(t *testing.T) {
	c := startBare(t)
	const dark = `<w:shd w:val="clear" w:fill="000080"/>`
	white := wRun(whiteLetters, "x")
	inTable := func(table, cell string) string {
		return wTag("tbl", wTag("tblPr", table), wTag("tr", wCell(cell, wPara("", white))))
	}
	for name, test := range map[string]struct{ body, want string }{
		"vanish":         {wPara("", wRun("<w:vanish/>", "x")), "[hidden: x]"},
		"by style":       {wPara(wVal("pStyle", "Secret"), wText("x")), "[hidden: x]"},
		"switched off":   {wPara(wVal("pStyle", "Secret"), wRun(wVal("vanish", 0), "x")), "x"},
		"toggled":        {wPara(wVal("pStyle", "Secret"), wRun(wVal("rStyle", "Secret"), "x")), "x"},
		"white":          {wPara("", white), "[hidden: x]"},
		"by theme":       {wPara("", wRun(wVal("rStyle", "Pale"), "x")), "[hidden: x]"},
		"tiny":           {wPara("", wRun(wVal("sz", 2), "x")), "[hidden: x]"},
		"dark on dark":   {wPara(dark, wRun(wVal("color", "000080"), "x")), "[hidden: x]"},
		"plain cell":     {inTable("", ""), "| [hidden: x] |\n| --- |"},
		"dark paragraph": {wPara(dark, white), "x"},
		"highlighted":    {wPara("", wRun(whiteLetters+wVal("highlight", "darkBlue"), "x")), "x"},
		"dark cell":      {inTable("", dark), "| x |\n| --- |"},
		"table style":    {inTable(wVal("tblStyle", "Banded"), ""), "| x |\n| --- |"},
		"over a picture": {wPara("", white) + wPara("", wDrawing("anchor", "", "picture", "")), "x\n[picture]"},
	} {
		t.Run(name, func(t *testing.T) { c.wantPages(t, docx(t, test.body, wordParts), test.want) })
	}
	text := c.readText(docx(t, wPara("", wText("seen "), wRun("<w:vanish/>", "two secrets")), nil), 1).text()
	if wantParts(t, text, "seen", "2 ", "hidden"); strings.Contains(text, "secrets") {
		t.Errorf("got the hidden words: %s", text)
	}
}

func TestWordCommentsLeaveTheSentenceWhole(t *testing.T) {
	c := startBare(t)
	path := docx(t, wPara("", wText("due "), wTag("del", wText("never")), wTag("ins", wText("soon")),
		`<w:r><w:commentReference w:id="1"/><w:commentReference w:id="2"/></w:r>`, wText(", we hope")),
		map[string]string{"comments": wTag("comments", `<w:comment w:id="1" w:author="Ann">`, wLine("Is it so?"),
			`</w:comment><w:comment w:id="2" w:author="Bo">`, wLine("It is"), `</w:comment>`)})
	c.wantPages(
		t,
		path,
		"due [deleted: never][inserted: soon][comment by Ann: Is it so?][comment by Bo: It is], we hope",
	)
	for _, words := range []string{"due soon, we hope", "never", "is it so"} {
		if got := c.findText(path, words).textFacts(t).Matches; len(got) != 1 {
			t.Errorf("%q: got %v, want one match", words, got)
		}
	}
}

func TestWordDeletionAcrossManyParagraphs(t *testing.T) {
	gone := wPara(wTag("rPr", "<w:del/>"), wTag("del", wText(strings.Repeat("gone ", 50))))
	path := docx(t, wPara(wTag("rPr", "<w:del/>"), wText("from "))+strings.Repeat(gone, 1000)+wLine("here"), nil)
	if got := startBare(t).findText(path, "from here").textFacts(t).Matches; len(got) != 1 {
		t.Errorf("got %v, want one match", got)
	}
}

func TestWordSaysWhatItCouldNotRead(t *testing.T) {
	c := startBare(t)
	wantParts(t, c.findText(docx(t, `<w:altChunk r:id="a"/>`, nil), "x").text(), "was not read or searched")
	damaged := docx(t, wLine("a"), map[string]string{"footnotes": "<w:footnotes><w:foot"})
	wantParts(t, c.findText(damaged, "x").text(), "some text may not have been read")
}

func TestWordLimits(t *testing.T) {
	c := startBare(t)
	deep := strings.Repeat("<w:tbl><w:tr><w:tc>", 1000)
	c.readText(docx(t, deep, nil), 1).wantFailure(t, "200 deep")
	sparse := wTag("tbl", wTag("tr", strings.Repeat("<w:tc/>", 5000)), strings.Repeat("<w:tr/>", 5000))
	c.readText(docx(t, sparse, nil), 1).wantFailure(t, "2 million words")
	c.readText(docx(t, strings.Repeat("<w:p/>", 3_000_001), nil), 1).wantFailure(t, "3 million XML elements")
	c.readText(docx(t, strings.Repeat("<w:p/>", 1_000_001), nil), 1).wantFailure(t, "2 million words")
	wide := wTag("tbl", wTag("tr", wCell(wVal("gridSpan", 2_000_000_000), wLine("a")), wCell("", wLine("b"))))
	c.wantPages(t, docx(t, wide, nil), "| a | b |\n| --- | --- |")
}

func TestOfficeFilesFromTheField(t *testing.T) {
	c := startBare(t)
	c.wantPages(t, shared(t, "field/tracked.docx"),
		"Payment is due in [deleted: 30][inserted: 45] days.[comment by Legal: Agreed by phone]")
	c.wantPages(t, shared(t, "field/letter.docx"), "Quarterly letter\n[picture]")
	c.wantPages(t, shared(t, "field/notes.pptx"),
		"# Agenda\n- Results\n--- page 2 of 2 ---\n# Budget\n- One point\n[notes: The figure is still a draft]")
}

// byPandoc converts Markdown to a file of this name.
func byPandoc(t testing.TB, name, markdown string) string {
	path := filepath.Join(tempDir(t), name)
	cmd := exec.Command(needProgram(t, "pandoc"), "-o", path)
	cmd.Stdin = strings.NewReader(markdown)
	output(t, cmd)
	return path
}

func TestOfficeFilesByPandoc(t *testing.T) {
	const (
		list  = "3. three\n4. [four](https://example.org)"
		table = "| a | b |\n| --- | --- |\n|  | 2 |"
	)
	c := startBare(t)
	c.wantPages(t, byPandoc(t, "a.docx", "# One\n\n"+list+"\n\n"+table), "# One\n"+list+"\n"+table)
	c.wantPages(t, byPandoc(t, "a.pptx", "# One\n\n"+list+"\n\n# Two\n\n"+table+"\n\n::: notes\nSay\n:::"),
		"# One\n"+list+"\n--- page 2 of 2 ---\n# Two\n"+table+"\n[notes: Say]")
}

// BenchmarkWordFile reads a file of so many pages from end to end, beside pandoc.
func BenchmarkWordFile(b *testing.B) {
	page := "# Part\n\n" + strings.Repeat(
		strings.Repeat("Some *plain* words of a **long** report, and more. ", 8)+"\n\n",
		6,
	) +
		"1. one\n2. two\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\n"
	for _, pages := range []int{30, 300} {
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			path := byPandoc(b, "a.docx", strings.Repeat(page, pages))
			for name, line := range map[string][]string{
				"ours": {binary, "read", "--all", path}, "pandoc": {needProgram(b, "pandoc"), "-t", "gfm", path},
			} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						cmd := exec.Command(line[0], line[1:]...)
						cmd.Env = append(os.Environ(), "PATH=")
						if got := strings.Count(output(b, cmd), "# Part"); got != pages {
							b.Fatalf("got %d headings, want %d", got, pages)
						}
					}
				})
			}
		})
	}
}

func TestAnEquationsPartsDoNotRunTogether(t *testing.T) {
	t.Parallel()
	run := func(text string) string { return "<m:r><m:t>" + text + "</m:t></m:r>" }
	power := func(base string) string {
		return "<m:sSup><m:e>" + base + "</m:e><m:sup>" + run("2") + "</m:sup></m:sSup>"
	}
	half, c := "<m:f><m:num>"+run("1")+"</m:num><m:den>"+run("2")+"</m:den></m:f>", startBare(t)
	for want, formula := range map[string]string{
		"1 1/2": run("1") + half, "(1/2) m": half + run("m"), "(1/2) 1/2": half + half, "(1/2)^2": power(half),
		"x^2 3": power(run("x")) + run("3"), "a=1/2+b": run("a=") + half + run("+b"),
	} {
		c.wantPages(t, docx(t, wPara("", "<m:oMath>"+formula+"</m:oMath>"), nil), want)
	}
}
