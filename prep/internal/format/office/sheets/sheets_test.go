package sheets

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/text"
)

type parts = map[string]string

// related names parts after their types, in the strict form.
func related(types ...string) string {
	all := `<Relationships><Relationship Id="web" Type="x/hyperlink"
		Target="https://example.com/" TargetMode="External"/>`
	for _, name := range types {
		all += fmt.Sprintf(`<Relationship Id="%s" Target="/%[1]s.xml"
			Type="http://purl.oclc.org/ooxml/officeDocument/relationships/%[1]s"/>`, name)
	}
	return all + `</Relationships>`
}

func book(inside string) string {
	return `<workbook xmlns:r="r">` + inside + `<sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>`
}

// The styles are: plain, a date, white, white on black, hidden by its format, black on black by the theme.
const testStyles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
<fonts><font/><font><color rgb="FFFFFFFF"/></font><font><color theme="1"/></font></fonts>
<fills><fill><patternFill/></fill>
<fill><patternFill patternType="solid"><fgColor indexed="8"/></patternFill></fill></fills>
<cellXfs><xf/><xf numFmtId="14"/><xf fontId="1"/><xf fontId="1" fillId="1"/><xf numFmtId="164"/>
<xf fontId="2" fillId="1"/></cellXfs></styleSheet>`

const testStrings = `<sst><si><t>a &amp; b_x000D_
c _x005F_x0041_ _xD83D__xDE00_</t></si><si><r><t>東</t></r><r><rPr><b/></rPr><t>京</t></r><rPh><t>トウ</t></rPh></si>
<si><r><t xml:space="preserve">seen </t></r><r><rPr><color rgb="FFFFFFFF"/></rPr><t>not</t></r></si></sst>`

func open(ctx context.Context, sheet string, more parts) (*document.Text, error) {
	all := parts{
		"_rels/.rels":                   related("officeDocument"),
		"officeDocument.xml":            book(""),
		"_rels/officeDocument.xml.rels": related("worksheet", "styles", "sharedStrings", "theme", "person"),
		"_rels/worksheet.xml.rels": related(
			"comments",
			"threadedComment",
			"drawing",
			"table",
			"ctrlProp",
			"vmlDrawing",
		),
		"_rels/drawing.xml.rels": related("chart"),
		"styles.xml":             testStyles,
		"sharedStrings.xml":      testStrings,
		"worksheet.xml":          "<worksheet>" + sheet + "</worksheet>",
		"theme.xml": `<theme><themeElements><clrScheme><dk1><sysClr val="windowText" lastClr="000000"/></dk1>
			</clrScheme></themeElements></theme>`,
	}
	maps.Copy(all, more)
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, content := range all {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = part.Write([]byte(content))
	}
	_ = w.Close()
	zipped, err := archive.Open(ctx, document.InMemory(file.Bytes()))
	if err != nil {
		return nil, err
	}
	return Read(ctx, zipped)
}

func firstPage(ctx context.Context, sheet string, more parts) (block.Page, error) {
	all, err := open(ctx, sheet, more)
	if err != nil {
		return block.Page{}, err
	}
	pages, err := all.Pages(ctx, 0, 1)
	if err != nil {
		return block.Page{}, err
	}
	return pages[0], nil
}

func rows(inside string) string { return "<sheetData>" + inside + "</sheetData>" }
func row(cells string) string   { return rows("<row>" + cells + "</row>") }

func chartOf(plot string) parts {
	return parts{
		"drawing.xml": `<wsDr xmlns:r="r"><absoluteAnchor><graphicFrame><graphic><graphicData uri="x/chart">
			<chart r:id="chart"/></graphicData></graphic></graphicFrame></absoluteAnchor></wsDr>`,
		"chart.xml": `<chartSpace><chart><plotArea>` + plot + `</plotArea><plotVisOnly/></chart></chartSpace>`,
	}
}

func inUTF16(s string) string {
	s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return s
}

var examples = []struct {
	name, sheet string
	more        parts
	want        string
}{
	{
		"kinds",
		row(`<c><v>1.50</v></c><c/><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c>
		<c t="inlineStr"><is><t><![CDATA[&amp;]]> x</t></is></c><c s="1" t="d"><v>2024-01-30T00:00:00Z</v></c>`),
		nil,
		"| A | C | D | E | F |\n| --- | --- | --- | --- | --- | --- |\n" +
			"| 1 | 1.5 | FALSE | #N/A | &amp; x | 2024-01-30 |",
	},
	{
		"shared strings", row(`<c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c>`), nil,
		"| a & b c _x0041_ 😀 | 東京 | seen [hidden: not] |",
	},
	{
		"1904",
		row(`<c s="1"><v>1</v></c>`),
		parts{"officeDocument.xml": book(`<workbookPr date1904="true"/>`)},
		"1904-01-02",
	},
	{
		"formulas", rows(`<row><c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v></v></c>
		<c><f t="shared" si="0">LOG10(A1)&amp;"A1"&amp;'Q1'!$A1+Q1!A$1+SUM(B:B,A1:B2)</f><v/></c></row>
		<row><c r="D2"><f t="shared" si="0"/></c></row>`), nil,
		`| 1 | 2 | =LOG10(A1)&"A1"&'Q1'!$A1+Q1!A$1+SUM(B:B,A1:B2) |  |` + "\n" +
			`| 2 |  |  | =LOG10(B2)&"A1"&'Q1'!$A2+Q1!B$1+SUM(C:C,B2:C3) |`,
	},
	{
		"a zero that stands for no result", row(`<c><f>1+1</f><v>0</v></c><c><v>0</v></c>`),
		parts{"officeDocument.xml": book(`<calcPr fullCalcOnLoad="1"/>`)},
		"| =1+1 | 0 |",
	},
	{
		"an array with no result",
		row(`<c><f t="array" ref="A1:B1">D1:E1</f><v>0</v></c><c><v>0</v></c><c><v>0</v></c>`),
		parts{"officeDocument.xml": book(`<calcPr fullCalcOnLoad="1"/>`)},
		"| =D1:E1 | =D1:E1 | 0 |",
	},
	{
		"unseen", row(`<c s="2"><v>1</v></c><c s="3"><v>2</v></c><c s="4"><v>3</v></c><c s="5"><v>4</v></c>`), nil,
		"| [hidden: 1] | 2 | [hidden: 3] | [hidden: 4] |",
	},
	{
		"white on the ground of a rule or a table",
		row(strings.Repeat(`<c s="2"><v>1</v></c>`, 3)) + `<conditionalFormatting sqref="A1 D4"/>`,
		parts{"table.xml": `<table ref="C1:C9"/>`},
		"| 1 | 1 | [hidden: 1] | 1 |",
	},
	{
		"merged and linked", row(`<c><v>7</v></c><c><v>8</v></c>`) + `<mergeCells><mergeCell ref="A1:XFD1048576"/>
		</mergeCells><hyperlinks><hyperlink ref="A1" r:id="web" location="top"/></hyperlinks>`, nil,
		"| [7](https://example.com/#top) | [hidden: 8] |",
	},
	{
		"hidden row and column", `<cols><col min="1" max="1" hidden="1"/></cols>` +
			rows(
				`<row r="3" hidden="true"><c><v>7</v></c></row>`,
			), nil, "A (hidden) |\n| --- | --- |\n| 3 (hidden) | 7 |",
	},
	{
		"a billion empty cells", `<dimension ref="A1:XFD1048576"/>` + rows(`<row><c r="XFD1048576"><v>7</v></c></row>`),
		nil, "|  | XFD |\n| --- | --- |\n| 1048576 | 7 |",
	},
	{
		"prefixes in UTF-16", "",
		parts{"worksheet.xml": inUTF16(`<?xml version="1.0" encoding="UTF-16"?>
		<x:worksheet><x:sheetData><x:row><x:c r='B1'><x:v>7</x:v></x:c></x:row></x:sheetData></x:worksheet>`)},
		"| 1 | 7 |",
	},
	{"comments", row(`<c r="B1"><v>7</v></c>`), parts{
		"person.xml": `<personList><person id="p" displayName="Ann"/></personList>`,
		"threadedComment.xml": `<all><threadedComment ref="B1" personId="p"><text>Why?</text></threadedComment>
			<threadedComment ref="B1" personId="p"><text>I see.</text></threadedComment></all>`,
		"comments.xml": `<comments><authors><author>Bo</author></authors><commentList>
			<comment ref="B1" authorId="0"><text><t>For old programs</t></text></comment>
			<comment ref="A1" authorId="0"><text><r><t>Bo:</t></r><r><t>&#10;Fill in</t></r></text></comment>
			</commentList></comments>`,
	}, "| [comment by Bo: Fill in] | 7[comment by Ann: Why?][comment by Ann: I see.] |"},
	{
		"header",
		`<headerFooter><oddHeader>&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D&amp;RDraft</oddHeader></headerFooter>`,
		nil,
		"R&D Draft",
	},
	{
		"footer",
		`<headerFooter><oddFooter>&amp;CPage &amp;P of &amp;N, printed &amp;D</oddFooter></headerFooter>`,
		nil,
		"Page (page number) of (page count), printed (date)",
	},
	{"drawings", "", parts{
		"drawing.xml": `<wsDr xmlns:r="r"><oneCellAnchor><grpSp>
			<sp><txBody><p><r><t>Check</t></r><br/><r><t>this</t></r></p></txBody></sp>
			<sp><nvSpPr><cNvPr hidden="1"/></nvSpPr><txBody><p><r><t>old</t></r></p></txBody></sp>
			<pic><nvPicPr><cNvPr descr="Logo"/></nvPicPr></pic></grpSp></oneCellAnchor></wsDr>`,
	}, "Check\nthis\n\n[hidden: old]\n\n[picture: Logo]"},
	{"fonts of symbols", row(`<c><v>1</v></c><c s="1" t="str"><v>m</v></c>
		<c t="inlineStr"><is><r><t>50 </t></r><r><rPr><rFont val="Symbol"/></rPr><t>m</t></r><r><t>g</t></r></is></c>`),
		parts{"styles.xml": `<styleSheet><fonts><font/><font><name val="Symbol"/></font></fonts>
			<cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>`}, "| 1 | μ | 50 μg |"},
	{"a chart with no saved values", "", chartOf(`<barChart><ser><tx><strRef><f>A!B1</f></strRef></tx>
			<val><numRef><f>A!B2:B3</f></numRef></val></ser></barChart>`), "| =A!B1 |\n| --- |\n| =A!B2:B3 |"},
	{"display units", "", chartOf(`<barChart><ser><dLbls><numFmt formatCode="0.0\M"/><showVal val="1"/>
			</dLbls><val><pt idx="0"><v>2500000</v></pt></val></ser><axId val="7"/></barChart><valAx><axId val="7"/>
			<dispUnits><builtInUnit val="millions"/></dispUnits></valAx>`), "| 2.5M |"},
	{"watermarks", `<legacyDrawingHF/><picture/>`, nil, "[picture: in a header or footer]\n\n[picture: background]"},
	{"boxes that show cells", row(`<c s="1"><v>45292</v></c>`), parts{
		"drawing.xml": `<wsDr><oneCellAnchor><sp textlink="$A$1"/><sp textlink="Total"/></oneCellAnchor></wsDr>`,
	}, "\n2024-01-01\n\n=Total"},
	{"a pie shows its visible cells", rows(`<row hidden="1"><c s="1"><v>45292</v></c><c><v>6</v></c></row>
		<row><c s="1"><v>45293</v></c><c><v>1</v></c></row><row><c s="1"><v>45294</v></c><c><v>3</v></c></row>`),
		chartOf(`<pieChart><ser><dLbls><showPercent val="1"/></dLbls><cat><f>'s'!$A$1:$A$3</f></cat>
			<val><f>S!B1:B3</f><pt idx="0"><v>9</v></pt></val></ser><ser><val><f>S!B1</f></val></ser></pieChart>`),
		"| --- | --- |\n| 2024-01-02 | 1 (25%) |\n| 2024-01-03 | 3 (75%) |"},
	{"categories of two levels", rows(`<row><c t="str"><v>H1</v></c><c t="str"><v>Q1</v></c><c><v>5</v></c></row>
		<row><c/><c t="str"><v>Q2</v></c><c><v>6</v></c></row>`),
		chartOf(`<barChart><ser><cat><f>S!A1:B2</f></cat><val><f>S!C1:C2</f></val></ser></barChart>`),
		"| H1 Q1 | 5 |\n| Q2 | 6 |"},
	{"saved values are not mixed with cells", row(`<c><v>5</v></c>`), chartOf(`<barChart><ser>
		<cat><f>Names</f><pt><v>May</v></pt></cat><val><f>S!A1</f><pt><v>7</v></pt></val></ser></barChart>`),
		"| May | 7 |"},
	{"a chart names a long range", "", chartOf(`<barChart><ser><val><f>S!A1:A1001</f></val></ser></barChart>`),
		"| =S!A1:A1001 |"},
	{"hidden zeros", `<sheetViews><sheetView showZeros="0"/></sheetViews>` + row(`<c><v>0</v></c><c><v>2</v></c>`),
		nil, "| 1 | [hidden: 0] | 2 |"},
	{"links of drawings", "", parts{
		"_rels/drawing.xml.rels": `<Relationships>
			<Relationship Id="a" Type="x/hyperlink" Target="https://a.invalid" TargetMode="External"/></Relationships>`,
		"drawing.xml": `<wsDr xmlns:r="r"><oneCellAnchor>
			<sp><nvSpPr><cNvPr><hlinkClick r:id="a"/></cNvPr></nvSpPr><txBody><p><r><t>Pay</t></r></p></txBody></sp>
			<sp><nvSpPr><cNvPr><hlinkClick r:id="a"/></cNvPr></nvSpPr></sp>
			<sp><txBody><p><r><t>Go </t></r><r><rPr><hlinkClick r:id="a"/></rPr><t>on</t></r></p></txBody></sp>
			</oneCellAnchor></wsDr>`,
	}, "[Pay](https://a.invalid)\n\n[[picture]](https://a.invalid)\n\nGo [on](https://a.invalid)"},
	{
		"chart",
		"",
		parts{
			"drawing.xml": `<wsDr xmlns:r="r"><absoluteAnchor><graphicFrame><graphic>
			<graphicData uri="x/chart"><chart r:id="chart"/>
			</graphicData></graphic></graphicFrame></absoluteAnchor></wsDr>`,
			"chart.xml": `<chartSpace><chart><title><tx><rich><p><r><t>Sales</t></r></p></rich></tx>
			</title></chart></chartSpace>`,
		},
		"Sales"},
	{"check boxes", "", parts{
		"vmlDrawing.xml": `<xml><shape><textbox><div>Paid</div></textbox><ClientData ObjectType="Checkbox">
			<Checked>1</Checked></ClientData></shape><shape><textbox><div>Sent</div></textbox>
			<ClientData ObjectType="Checkbox"/></shape></xml>`,
	}, "[field Paid: ☒]\n\n[field Sent: ☐]"},
	{"a check box as LibreOffice saves it", "", parts{
		"vmlDrawing.xml": `<xml><shape><textbox><div>Paid</div></textbox>
			<ClientData ObjectType="Checkbox"/></shape></xml>`,
		"ctrlProp.xml": `<formControlPr objectType="CheckBox" checked="Checked"/>`,
	}, "[field Paid: ☒]"},
}

func TestExamples(t *testing.T) {
	for _, c := range examples {
		page, err := firstPage(t.Context(), c.sheet, c.more)
		if got := text.Markdown(page, true); err != nil || page.Unread != "" || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %v %s\n%s\nwant\n%s", c.name, err, page.Unread, got, c.want)
		}
	}
}

func TestDamageIsSaid(t *testing.T) {
	const good = `<c><v>7</v></c>`
	for _, source := range []string{
		`<w><sheetData><row>` + good + `<c><v>12`,
		`<w>` + row(good+`<c t="s"><v>99</v></c>`) + `</w>`,
		`<w>` + row(good+`<c r="A9999999"><v>12</v></c>`) + `</w>`,
	} {
		page, err := firstPage(t.Context(), "", parts{"worksheet.xml": source})
		if got := text.Markdown(
			page,
			true,
		); err != nil || page.Unread != block.Damaged ||
			!strings.Contains(got, "| 1 | 7 |") ||
			strings.Contains(got, "12") {
			t.Errorf("%s: got %v, %q and\n%s\nwant the good cell of a damaged page", source, err, page.Unread, got)
		}
	}
}

func TestLimits(t *testing.T) {
	long := parts{"sharedStrings.xml": "<sst><si><t>" + strings.Repeat("a", 30_000) + "</t></si></sst>"}
	for want, sheet := range map[error]string{
		errTangled:  strings.Repeat("<a>", 1000),
		errLongCell: row("<c><v>" + strings.Repeat("1", maxCellBytes+1) + "</v></c>"),
		errMuchText: row(strings.Repeat(`<c t="s"><v>0</v></c>`, 3000)),
		errMuchWork: "<cols>" + strings.Repeat(`<col min="1" max="99999" hidden="1"/>`, 7000) + "</cols>",
	} {
		if _, err := firstPage(t.Context(), sheet, long); !errors.Is(err, want) || !errors.Is(err, fault.TooLarge) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestOrderOfCellsDoesNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var cells []string
		for i := range 600 {
			if random.IntN(3) > 0 {
				cells = append(cells, fmt.Sprintf(`<c r="%s%d"><v>%d</v></c>`, block.ColumnName(i%30), i/30+1, i))
			}
		}
		want, _ := firstPage(t.Context(), row(strings.Join(cells, "")), nil)
		random.Shuffle(len(cells), reflect.Swapper(cells))
		got, err := firstPage(t.Context(), row(strings.Join(cells, "")), nil)
		if err != nil || len(slices.Collect(got.Blocks[0].Runs)) != len(cells) ||
			!reflect.DeepEqual(got.Blocks, want.Blocks) {
			t.Fatalf("got %v\n%s\nwant\n%s", err, text.Markdown(got, true), text.Markdown(want, true))
		}
	}
}

func TestCancelledCallLeavesTheSheetWhole(t *testing.T) {
	const count = 10_000
	all, err := open(t.Context(), rows(strings.Repeat(`<row><c><v>1</v></c></row>`, count)), nil)
	if err != nil {
		t.Fatal(err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := all.Pages(cancelled, 0, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
	var readers sync.WaitGroup
	for range 3 {
		readers.Go(func() {
			if pages, err := all.Pages(t.Context(), 0, 1); err != nil {
				t.Error(err)
			} else if got := len(pages[0].Blocks[0].Rows); got != count {
				t.Errorf("got %d rows, want %d", got, count)
			}
		})
	}
	readers.Wait()
}

func FuzzRead(f *testing.F) {
	for _, c := range examples {
		f.Add(c.sheet, testStrings, testStyles, c.more["comments.xml"], c.more["drawing.xml"])
	}
	f.Fuzz(func(t *testing.T, sheet, shared, styles, comments, drawing string) {
		page, _ := firstPage(t.Context(), sheet, parts{
			"sharedStrings.xml": shared, "styles.xml": styles, "comments.xml": comments, "drawing.xml": drawing,
		})
		var last place
		for _, b := range page.Blocks {
			for _, row := range b.Rows {
				for _, cell := range row.Cells {
					at := place{row.Number, cell.Column}
					if !at.isCell() || at.compare(last) <= 0 {
						t.Fatalf("the cell %v follows %v", at, last)
					}
					last = at
				}
			}
		}
	})
}
