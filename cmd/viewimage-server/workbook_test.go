package main

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// workbookOf has one sheet, and after it a hidden one if more is given.
// Style 1 is money, 2 a date, 3 white, 4 struck and 5 on grey.
func workbookOf(t testing.TB, sheets ...string) string {
	const space = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"`
	parts := map[string]string{"xl/styles.xml": `<styleSheet` + space + `>
		<fonts><font/><font><color rgb="FFFFFFFF"/></font><font><strike/></font></fonts>
		<fills><fill><patternFill/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFCCCCCC"/></patternFill>
		</fill></fills><cellXfs><xf/><xf numFmtId="4"/><xf numFmtId="14"/><xf fontId="1"/><xf fontId="2"/>
		<xf fillId="1" applyFill="1"/></cellXfs></styleSheet>`}
	var entries string
	var links []string
	for i, rows := range sheets {
		name := fmt.Sprintf("worksheets/sheet%d.xml", i+1)
		parts["xl/"+name] = `<worksheet` + space + `><sheetData>` + rows + `</sheetData></worksheet>`
		entries += fmt.Sprintf(`<sheet name="Part %d" sheetId="%[1]d" r:id="r%[1]d" state="%s"/>`,
			i+1, []string{"visible", "hidden"}[min(i, 1)])
		links = append(links, "worksheet", name)
	}
	parts["xl/workbook.xml"] = `<workbook` + space + drawingPrefixes + `><sheets>` + entries + `</sheets></workbook>`
	parts["xl/_rels/workbook.xml.rels"] = officeLinks(append(links, "styles", "styles.xml")...)
	return openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", parts)
}

// ledgerRows has ten cells in a row, of which seven have a format. No two hold the same.
func ledgerRows(count int) string {
	var out strings.Builder
	for row := 1; row <= count; row++ {
		fmt.Fprintf(&out, `<row r="%d"><c r="A%[1]d" t="inlineStr"><is><t>Order %[1]d of hinges</t></is></c>`+
			`<c r="B%[1]d" s="2"><v>%d</v></c>`, row, 20000+row)
		for i, column := range "CDEFGHIJ" {
			fmt.Fprintf(&out, `<c r="%c%d" s="%d"><v>%d.%d25</v></c>`, column, row, min(i/2, 1), row, i)
		}
		out.WriteString(`</row>`)
	}
	return out.String()
}

func (r reply) wantCell(t testing.TB, page int, cell string) {
	t.Helper()
	if matches := r.textFacts(t).Matches; len(matches) != 1 || matches[0].Page != page || matches[0].Cell != cell {
		t.Errorf("got %+v, want one match in %s of page %d", matches, cell, page)
	}
}

func TestOrdersHaveWholeCells(t *testing.T) {
	t.Parallel()
	c, path := startBare(t), shared(t, "field/orders.xlsx")
	wantParts(t, c.readText(path, 1).text(), "page 1 of 2", "Orders",
		"| 2 | Stainless hinge with spring return | 1,234,567.89 | 2026-03-09 | 1 |")
	wantParts(t, c.readText(path, 2).text(), "Rates", "| 1 | Discount | 12.5% |")
	c.findText(path, "North depot").wantCell(t, 1, "X2")
}

func TestWorkbookMarksWhatIsHidden(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	path := workbookOf(t, `<row hidden="1"><c t="str"><v>a|b</v></c><c><f>A1*2</f></c><c s="3"><v>4711</v></c></row>`,
		`<row r="5"><c r="C5" s="1"><v>1234.5</v></c></row>`)
	got := c.readText(path, 1).text()
	if wantParts(t, got, `| 1 (hidden) | a\|b | =A1*2 |`); strings.Contains(got, "4711") {
		t.Errorf("white text is given in %s", got)
	}
	wantParts(t, c.call("read_document", object{"path": path, "hidden": true}).text(), "[hidden: 4711]")
	wantParts(t, c.readText(path, 2).text(), "Part 2", "hidden")
	c.findText(path, "1,234.50").wantCell(t, 2, "C5")
}

func TestStruckWordsOfSheetsAndSlidesReadAsDeleted(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	book := workbookOf(t, `<row><c s="4"><v>30</v></c><c s="4" t="inlineStr"><is><r><t>old </t></r>`+
		`<r><rPr><strike val="0"/></rPr><t>new </t></r><r><rPr><strike/></rPr><t>gone</t></r></is></c></row>`)
	wantParts(t, c.readText(book, 1).text(), "| [deleted: 30] | [deleted: old] new [deleted: gone] |")
	deck := pptx(t, nil, slideOf(pBox(0, 0, "", `<a:p><a:r><a:rPr strike="sngStrike"/><a:t>May </a:t></a:r>`+
		`<a:r><a:rPr strike="noStrike"/><a:t>June</a:t></a:r></a:p>`)))
	wantParts(t, c.readText(deck, 1).text(), "[deleted: May] June")
}

func TestLargeWorkbookIsReadAndSearched(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, path := startBare(t), workbookOf(t, ledgerRows(36_000))
	c.findText(path, "36,000.73").wantCell(t, 1, "J36000")
	first := c.readText(path, 1)
	wantParts(t, first.text(), "| 1 | Order 1 of hinges | 1954-10-04 | 1.025 |")
	wantParts(t, c.call("read_document", first.suggestedCall("read_document")).text(), "of hinges")
}

func TestWorkbookTellsOfFormatsThatItDoesNotApply(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	number := func(code string) string {
		return `<numFmts><numFmt numFmtId="164" formatCode="` + code + `"/></numFmts>` +
			`<cellXfs><xf numFmtId="164"/></cellXfs>`
	}
	rule := func(format string) string { return `<dxfs><dxf>` + format + `</dxf></dxfs>` }
	const (
		white     = `<font><color rgb="FFFFFFFF"/></font>`
		onBlack   = `<fill><patternFill><bgColor rgb="FF000000"/></patternFill></fill>`
		hides     = "may hide"
		isForeign = "another language"
	)
	for styles, want := range map[string]string{
		rule(white): hides, rule(onBlack): hides, rule(white + onBlack): "",
		number("[$-407]d. mmmm yyyy"): isForeign, number("[$-de-DE]dddd"): isForeign, number("[$-411]ggge"): isForeign,
		number("[$-1070409]d/m/yyyy"): isForeign, number("[$-407]dd.mm.yyyy"): "", number("[$-809]d mmmm"): "",
		number("[$-F800]dddd"): "", number("[$-x-sysdate]dddd"): "", number("[$€-407]0.00"): "",
		`<cellXfs><xf numFmtId="44"/></cellXfs>`: "currency sign",
	} {
		got := c.readText(openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
			"xl/styles.xml": `<styleSheet>` + styles + `</styleSheet>`,
			"xl/a.xml": `<worksheet><sheetData><row><c><v>45366</v></c></row></sheetData>
				<conditionalFormatting sqref="A1"><cfRule dxfId="0"/></conditionalFormatting></worksheet>`,
			"xl/workbook.xml": `<workbook` + drawingPrefixes +
				`><sheets><sheet name="A" r:id="r1"/></sheets></workbook>`,
			"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml", "styles", "styles.xml"),
		}), 1).text()
		for _, note := range []string{hides, isForeign, "currency sign"} {
			if strings.Contains(got, note) != (note == want) {
				t.Errorf("%s: got %q, want the note %q", styles, got, want)
			}
		}
	}
}

func TestInputPromptAndChoicesReadAsComments(t *testing.T) {
	book := openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
		"xl/workbook.xml": `<workbook` + drawingPrefixes + `><sheets>
			<sheet name="A" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml"),
		"xl/a.xml": `<worksheet><sheetData/><dataValidations>
			<dataValidation showInputMessage="1" prompt="Pick a status" sqref="B3:B9"/>
			<dataValidation type="list" sqref="C4"><formula1>"Open,Won't fix"</formula1></dataValidation>
			</dataValidations></worksheet>`,
	})
	c := start(t)
	c.findText(book, "Pick a status").wantCell(t, 1, "B3")
	c.findText(book, "Won't fix").wantCell(t, 1, "C4")
}

func TestALinkFormulaGivesItsAddressOrANote(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	book := func(address string) string {
		return workbookOf(t, `<row><c t="str"><f>HYPERLINK(`+address+`,"Open")</f><v>Open</v></c></row>`)
	}
	typed := c.findText(book(`"https://example.com/?a&amp;T-101"`), "T-101").text()
	if !strings.Contains(typed, "1 match") || strings.Contains(typed, "HYPERLINK") {
		t.Errorf("got %q, want a match and no note", typed)
	}
	wantParts(t, c.findText(book(`"https://example.com/"&amp;B1`), "T-101").text(), "HYPERLINK formulas work out")
}

func TestANumberIsFoundAsItWasTyped(t *testing.T) {
	t.Parallel()
	c, book := startBare(t), workbookOf(t, sheetOf("Rent|~1234567.5;Fee|~1611.8;Pune|1,23,456"))
	for words, want := range map[string]string{
		"1234567.5": "1 match", "Fee 1611": "1 match", "1612": "no match", "Pune 123456": "1 match",
	} {
		wantParts(t, c.findText(book, words).text(), want)
	}
	losses := workbookOf(t, sheetOf("May|-$12,500;June|(12,500.00);July|12,500;Aug|-CHF 12,500;Sep|-|12,500"))
	wantParts(t, c.findText(losses, "-12500").text(), "3 matches")
}

// uncalculated is a workbook of one row as XlsxWriter saves it, with a chart that has saved a 0 for A1.
func uncalculated(t *testing.T, cells, more string) string {
	const space = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"` + drawingPrefixes
	return openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
		"xl/workbook.xml": `<workbook` + space + `><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets>
			<calcPr fullCalcOnLoad="1"/></workbook>`,
		"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml"),
		"xl/a.xml": `<worksheet` + space + `><sheetData><row r="1">` + cells + `</row></sheetData>` + more +
			`</worksheet>`,
		"xl/_rels/a.xml.rels":       officeLinks("drawing", "drawing.xml"),
		"xl/_rels/drawing.xml.rels": officeLinks("chart", "chart.xml"),
		"xl/drawing.xml": `<wsDr` + drawingPrefixes + `><absoluteAnchor><graphicFrame><graphic>
			<graphicData uri="drawingml/2006/chart"><chart r:id="r1"/></graphicData>
			</graphic></graphicFrame></absoluteAnchor></wsDr>`,
		"xl/chart.xml": `<chartSpace><chart><plotArea><barChart><ser><val><f>A!A1</f><pt idx="0"><v>0</v></pt>
			</val></ser></barChart></plotArea></chart></chartSpace>`,
	})
}

func TestAFormulaWithNoResultIsToldOf(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for cell, lacksResult := range map[string]bool{
		`<c r="A1"><f>7*200</f><v>0</v></c>`: true, `<c r="A1"><f>7*200</f><v/></c>`: true,
		`<c r="A1"><f>7*200</f></c>`: true, `<c r="A1"><f>7*2</f><v>14</v></c>`: false,
		`<c r="A1" t="str"><f>""</f><v></v></c>`: false,
	} {
		path := uncalculated(t, cell, "")
		found, read := c.findText(path, "1400").text(), c.readText(path, 1).text()
		if strings.Contains(found, "no saved result") != lacksResult ||
			strings.Contains(read, "| --- |\n| =7*200 |") != lacksResult {
			t.Errorf("%s: got %q and %q, want notes: %t", cell, found, read, lacksResult)
		}
	}
}

func TestAZeroThatStandsForNoResultIsNotDrawn(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	c := start(t).initialize("test")
	got := c.view(uncalculated(t, `<c r="A1"><f>7*200</f><v>0</v></c>`, ""))
	want := c.view(uncalculated(t, `<c r="A1"><v>1400</v></c>`, ""))
	if !reflect.DeepEqual(got.picture(t), want.picture(t)) {
		t.Error("the formula is not drawn as 1400")
	}
}

func TestCellsAreDrawnAsExcelShowsThem(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	const space = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"` + drawingPrefixes
	c := start(t).initialize("test")
	draw := func(cells string) reply {
		return c.view(openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
			"xl/workbook.xml": `<workbook` + space + `><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets>
				</workbook>`,
			"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml", "styles", "styles.xml"),
			"xl/styles.xml": `<styleSheet` + space + `><numFmts><numFmt numFmtId="170" formatCode="[&gt;999]0,\K;0"/>
				<numFmt numFmtId="171" formatCode="[Color10]0"/><numFmt numFmtId="172" formatCode='"TRUE"'/>
				<numFmt numFmtId="173" formatCode='"-6:00"'/><numFmt numFmtId="174" formatCode=";;"/>
				<numFmt numFmtId="175" formatCode="m/d/yy"/><numFmt numFmtId="176" formatCode='"1/0/00"'/></numFmts>
				<fonts><font/><font><color rgb="FF008000"/></font></fonts><cellXfs><xf/><xf numFmtId="20"/>
				<xf numFmtId="170"/><xf numFmtId="171"/><xf numFmtId="172"/><xf numFmtId="173"/><xf fontId="1"/>
				<xf numFmtId="174"/><xf numFmtId="175"/><xf numFmtId="176"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
			"xl/a.xml": `<worksheet` + space + `><sheetViews><sheetView showZeros="0" workbookViewId="0"/></sheetViews>
				<sheetData><row r="1">` + cells + `</row></sheetData></worksheet>`,
		}))
	}
	got := draw(`<c><v>0</v></c><c t="b"><v>1</v></c><c s="1"><v>-0.25</v></c><c s="2"><v>-26</v></c>
		<c s="3"><v>7</v></c><c s="8"><v>0.5</v></c><c s="10"><v>0.285</v></c><c s="1"><v>0.3749999</v></c>`)
	want := draw(`<c s="7"><v>1</v></c><c s="4"><v>1</v></c><c s="5"><v>1</v></c>
		<c><v>-26</v></c><c s="6"><v>7</v></c><c s="9"><v>1</v></c>
		<c s="10"><v>0.29</v></c><c s="1"><v>0.375</v></c>`)
	if !reflect.DeepEqual(got.picture(t), want.picture(t)) {
		t.Error("the cells are not drawn as nothing, TRUE, -6:00, -26, a green 7, 1/0/00, 29% and 9:00")
	}
}

func TestWhatASheetsPrintLacksHasANote(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	path := uncalculated(t, `<c r="A1" t="e" vm="1"><v>#VALUE!</v></c>
		<c r="B1"><f>IFERROR(_xlfn.XLOOKUP(1,C1:C2,D1:D2),0)</f></c>`,
		`<tableStyleInfo name="TableStyleMedium2"/><sparklineGroup/><dispUnits/><picture/>
		<fld type="TxLink"/><conditionalFormatting sqref="A1:A999">
		<cfRule type="containsBlanks" dxfId="0"/><cfRule type="containsBlanks" dxfId="1"/></conditionalFormatting>
		<barChart><grouping val="percentStacked"/><v>-20</v></barChart>`)
	wantParts(t, start(t).inspect(path, nil).notes(), "drawn as #VALUE!", "styles may not be drawn", "may be wrong",
		"sparklines", "such as thousands", "redraws its charts",
		"background", "drawn empty", "only one", "beyond this picture", "stacked to 100%")
}

func TestRowsWithNoSavedHeightFitTheirText(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	const space = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"` + drawingPrefixes
	c := start(t)
	for _, want := range []struct {
		row, alignment string
		least, most    int
	}{
		{`<row r="1">`, `wrapText="1"`, 36, 80},
		{`<row r="1">`, `horizontal="justify"`, 36, 80},
		{`<row r="1">`, `textRotation="90"`, 100, 180},
		{`<row r="1" ht="20" customHeight="1">`, `wrapText="1"`, 19, 22},
	} {
		path := openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
			"xl/workbook.xml": `<workbook` + space + `><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets>
				</workbook>`,
			"xl/_rels/workbook.xml.rels": officeLinks("worksheet", "a.xml", "styles", "styles.xml"),
			"xl/styles.xml": `<styleSheet` + space + `><cellXfs><xf/><xf><alignment ` + want.alignment + `/></xf>
				</cellXfs></styleSheet>`,
			"xl/a.xml": `<worksheet` + space + `><sheetData>` + want.row +
				`<c r="A1" s="1" t="str"><v>Never deliver unpaid</v></c></row></sheetData></worksheet>`,
		})
		if height := c.view(path).info().Source.Height; height < want.least || height > want.most {
			t.Errorf("%s is %d points high, want %d to %d", want.row, height, want.least, want.most)
		}
	}
}
