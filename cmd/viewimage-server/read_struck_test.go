package main

import (
	"slices"
	"strings"
	"testing"
)

func TestStruckWordsOfAPDFReadAsDeleted(t *testing.T) {
	// "30" runs from 118.9 to 130, and "45" on to 141.1.
	words := wordAt(98, 400, "Pay") + wordAt(118.9, 400, "3045") + wordAt(144, 400, "now")
	wantPages(t, []pageCase{
		{"", words + "118.9 403 m 130 403 l S", `Pay \[deleted: 30\] 45 now`},
		{"", words + "100 402.5 62 0.7 re f", `\[deleted: Pay 3045 now\]`},
		{"", words + "100 399 m 162 399 l S", "Pay 3045 now"},                           // an underline
		{"", "20 403 m 500 403 l 20 453 m 500 453 l S " + words, "Pay 3045 now"},        // a chart's grid
		{"", "1 1 0 RG 8 w 98 403 m 162 403 l S " + words, "Pay 3045 now"},              // a highlighter
		{"", words + "20 397 400 13 re S", "Pay 3045 now"},                              // a frame
		{"", words + "90 397 m 170 397 l 170 412 l S", "Pay 3045 now"},                  // an elbow
		{"", words + "100 300 m 200 550 l S", "Pay 3045 now"},                           // a chart's line
		{"", "70 403 m 190 403 l S 1 g 95 396 70 14 re f 0 g " + words, "Pay 3045 now"}, // a divider's label
		{"", "106 403 m 156 403 l S " + words, `\[maybe struck out: Pay 3045 now\]`},    // an error bar
		{"", "20 403 m 500 403 l S " + words, `\[maybe struck out: Pay 3045 now\]`},
		{"", words + "100 402.5 62 0.7 re B", `\[deleted: Pay 3045 now\]`},
		{"", words + "116.1 403 m 132.5 403 l S", `Pay \[deleted: 30\] 45 now`},
		{"", "116.1 403 m 132.5 403 l S " + words, `Pay \[maybe struck out: 30\] 45 now`},
		{"", words + "80 403 m 180 403 l S", `\[deleted: Pay 3045 now\]`},
		{"", words + "20 403 m 500 403 l S", `\[maybe struck out: Pay 3045 now\]`},
		{"", words + "118 398 m 142 409 l S", `Pay \[deleted: 3045\] now`},
		{"", words + "97 401 m 120 405 140 401 163 405 c S", `\[deleted: Pay 3045 now\]`},
		{"", "0 1 -1 0 600 0 cm " + words + "118.9 403 m 141 403 l S", `Pay \[deleted: 3045\] now`},
		{"/Annots[<</Subtype/Line/Rect[118 398 142 409]/L[118 398 142 409]>>]", words, `Pay \[deleted: 3045\] now`},
		{
			"/Annots[<</Subtype/StrikeOut/Contents(No)/Rect[118 398 142 409]" +
				"/QuadPoints[118 409 142 409 118 398 142 398]>>]",
			words, `Pay \[deleted: 3045\].* now.*`,
		},
		{
			"/Annots[<</Subtype/Ink/Rect[118 390 142 415]/InkList[[119 390 124 415 129 392 135 414 141 391]]>>]",
			words, `Pay \[maybe struck out: 3045\] now`,
		},
	})
}

func TestACrossedOutParagraphReadsAsDeleted(t *testing.T) {
	const line = "the tenant shall pay for all the repairs" // 163 points wide
	page := linesAt(100, 500, "Before it") + linesAt(100, 476, line, line, line, "at once") +
		linesAt(100, 416, "After it")
	const struck = `Before it \[deleted: (` + line + ` ){3}at once\] After it`
	wantPages(t, []pageCase{
		{"", page + "100 484 m 265 438 l S", struck},
		{"", page + "106 438 m 255 484 l 106 484 m 255 438 l S", struck},
		{"", page + "100 484 m 265 484 l 100 438 l 265 438 l S", struck},
		{"", page + "150 484 m 200 438 l S", `Before it the tenant \[maybe struck out: shall pay.* After it`},
		{"", page + "96 436 175 50 re S", `Before it (` + line + ` ){3}at once After it`},
	})
}

func TestAMatchSaysThatItMayBeStruckOut(t *testing.T) {
	heavy(t)
	t.Parallel()
	path := textPDF(t, []writtenPage{{content: linesAt(98, 400, "Pay it", "at once") + "20 403 m 500 403 l S"}})
	wantParts(t, start(t).findText(path, "it at once").text(), "1 match", "[maybe struck out: Pay it")
}

func TestShapesStrikeTheWordsOfADrawing(t *testing.T) {
	t.Parallel()
	const words = `<text x="20" y="40" font-size="20" textLength="60">Pay 30</text>`
	const nextOfGrid = `<path d="M0 54H300" stroke="red"/>`
	const long, label = `<path d="M0 34H300" stroke="red"/>`, `<rect x="18" y="20" width="64" height="26" fill="#fff"/>`
	c := start(t)
	for content, want := range map[string]string{
		words + `<line x1="18" y1="34" x2="82" y2="34" stroke="red"/>`:                  "[deleted: Pay 30]",
		words + `<rect x="18" y="33" width="64" height="2"/>`:                           "[deleted: Pay 30]",
		words + `<path d="M18 44L82 24" stroke="red"/>`:                                 "[deleted: Pay 30]",
		`<g transform="rotate(30)">` + words + `<path d="M18 34H82" stroke="red"/></g>`: "[deleted: Pay 30]",
		words + long:              "[maybe struck out: Pay 30]",
		long + nextOfGrid + words: "Pay 30",
		`<path d="M10 34H90" stroke="red"/>` + label + words: "Pay 30", // an arrow's label
		words + `<path d="M18 43H82" stroke="red"/>`:         "Pay 30",
		words + `<path d="M18 34H82" stroke="transparent"/>`: "Pay 30",
		`<text x="20" y="40">—</text>`:                       "—",
	} {
		path := write(t, tempDir(t)+"/a.svg",
			[]byte(`<svg xmlns="http://www.w3.org/2000/svg" width="300" height="90">`+content+`</svg>`))
		if got := c.readText(path, 1).text(); !slices.Contains(strings.Split(got, "\n"), want) {
			t.Errorf("%s: got %q, want the line %q", content, got, want)
		}
	}
}

func TestStruckWordsOfADrawingReadAsDeleted(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="300" height="90">
		<text y="20">Pay <tspan text-decoration="line-through">30 or 31</tspan> 45</text>
		<foreignObject y="30" width="300" height="50"><p xmlns="http://www.w3.org/1999/xhtml">in <s>May</s> June</p>
		</foreignObject></svg>`))
	wantParts(t, start(t).readText(path, 1).text(), "Pay [deleted: 30 or 31] 45", "in [deleted: May] June")
}

func TestASheetSaysThatAConditionalFormatMayRewordIt(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for format, want := range map[string]bool{
		`<font><strike/></font>`: true, `<numFmt numFmtId="164" formatCode="0%"/>`: true, `<font><b/></font>`: false,
	} {
		path := openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
			"xl/styles.xml": `<styleSheet><dxfs><dxf>` + format + `</dxf></dxfs></styleSheet>`,
			"xl/a.xml": `<worksheet><sheetData><row><c><v>1</v></c></row></sheetData>
				<conditionalFormatting sqref="A1"><cfRule dxfId="0"/></conditionalFormatting></worksheet>`,
			"xl/workbook.xml": `<workbook` + drawingPrefixes +
				`><sheets><sheet name="A" r:id="r1"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml", "styles", "styles.xml"),
		})
		for _, r := range []reply{c.readText(path, 1), c.findText(path, "100%")} {
			if got := strings.Contains(r.text(), "conditional formats"); got != want {
				t.Errorf("%s: got %q, want a note: %v", format, r.text(), want)
			}
		}
	}
}
