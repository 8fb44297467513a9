package main

import (
	"strings"
	"testing"
)

func TestStruckWordsOfAPDFReadAsDeleted(t *testing.T) {
	// "30" runs from 118.9 to 130, and "45" on to 141.1.
	words := wordAt(98, 400, "Pay") + wordAt(118.9, 400, "3045") + wordAt(144, 400, "now")
	wantPages(t, []pageCase{
		{"", words + "118.9 403 m 130 403 l S", `Pay \[deleted: 30\] 45 now`},
		{"", words + "100 402.5 62 0.7 re f", `\[deleted: Pay 3045 now\]`},
		{"", words + "100 399 m 162 399 l S", "Pay 3045 now"}, // an underline
		{"", words + "20 403 m 500 403 l S", "Pay 3045 now"},  // a chart's grid
	})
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
