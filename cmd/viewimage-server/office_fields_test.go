package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func openDocumentFile(t *testing.T, name, kind, body string, styles ...string) string {
	var prefixes string
	for _, name := range []string{"office", "text", "table", "style", "datastyle"} {
		prefixes += ` xmlns:` + name + `="urn:oasis:names:tc:opendocument:xmlns:` + name + `:1.0"`
	}
	mediaType := "application/vnd.oasis.opendocument." + kind
	return officeFile(t, name, map[string]string{
		"mimetype": mediaType,
		"META-INF/manifest.xml": `<manifest:manifest
			xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">
			<manifest:file-entry manifest:full-path="/" manifest:media-type="` + mediaType + `"/>
			<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`,
		"content.xml": `<office:document-content xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"` + prefixes +
			`><office:automatic-styles>` + strings.Join(styles, "") + `</office:automatic-styles>` +
			`<office:body><office:` + kind + `>` + body + `</office:` + kind +
			`></office:body></office:document-content>`,
	})
}

func TestOfficeFieldsKeepTheirSavedText(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	c.wantPages(t, openDocumentFile(t, "a.odt", "text",
		`<text:p><text:date>2019-03-04</text:date> in <text:file-name>lease.odt</text:file-name>, see
		<text:bookmark-ref text:reference-format="text" text:ref-name="gone">Rent</text:bookmark-ref></text:p>`),
		"2019-03-04 in lease.odt, see Rent")
	book := openDocumentFile(t, "a.ods", "spreadsheet", `<table:table><table:table-row><table:table-cell
		table:formula="of:=YEAR(TODAY())" office:value-type="float" office:value="2019"/>
		<table:table-cell table:formula="of:=Due" office:value-type="float" office:value="43831"/>
		</table:table-row></table:table><table:named-expressions>
		<table:named-expression table:name="Due" table:expression="of:=TODAY()"/></table:named-expressions>`)
	wantParts(t, c.readText(book, 1).text(), "| 2019 | 43831 |")

	const date = "4 March 2019"
	word := func(content string) string { return wordFile(t, content, map[string]string{}) }
	deck := func(run string) string { return printableDeck(t, slideOf(pWords(0, 0, "", "<a:p>"+run+"</a:p>"))) }
	sheet := func(first, second string) string {
		return workbookOf(t, `<row><c>`+first+`<v>1</v></c></row><row><c>`+second+`<v>0</v></c></row>`)
	}
	writer := func(words string) string { return openDocumentFile(t, "a.odt", "text", "<text:p>"+words+"</text:p>") }
	const shared = `<f t="shared" si="0"`
	condition := strings.Replace(wField("", "IF ", wText(date)), "</w:instrText></w:r>",
		"</w:instrText></w:r>"+wField("", "MERGEFIELD a", wText("unseen")), 1)
	for typed, field := range map[string]string{
		writer("3000 saved"): writer(`<text:table-formula text:formula="ooow:1+1">3000</text:table-formula>
			<text:conditional-text text:condition="ooow:0">saved</text:conditional-text>`),
		sheet("", ""): sheet(shared+` ref="A1:A2">TODAY()</f>`, shared+"/>"),
		word(wText(date) + wText("7") + wText(date)): word(wField("", "REF gone", wText(date)) +
			wField("", "PAGEREF gone", wText("7")) + condition),
		word(wText(date) + wText(date)): word(wField("", "DATE", wText(date)) +
			`<w:fldSimple w:instr="TIME">` + wText(date) + `</w:fldSimple>`),
		deck(`<a:r><a:t>` + date + `</a:t></a:r>`): deck(`<a:fld type="datetime1"><a:t>` + date + `</a:t></a:fld>`),
	} {
		if got, want := inkIn(c.view(field).picture(t)), inkIn(c.view(typed).picture(t)); got != want {
			t.Errorf("in %s the field covers %v, and its saved text %v", filepath.Base(field), got, want)
		}
	}
}

func TestOfficeOldFormatsTellOfRefreshedFields(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	rtf := func(code string) string {
		return write(t, filepath.Join(tempDir(t), "a.rtf"),
			[]byte(`{\rtf1 DATE {\field{\*\fldinst {\b0 `+code+` }}{\fldrslt 2019}}\par}`))
	}
	deck := savedAs(t, printableDeck(t, slideOf()), "ppt")
	const footers = "\xda\x0f\x04\x00\x00\x00"
	data := must(os.ReadFile(deck))
	data[bytes.Index(data, []byte(footers))+len(footers)+2] |= 0b11 // the flags for today's date
	dated := write(t, filepath.Join(tempDir(t), "dated.ppt"), data)
	for path, want := range map[string]bool{
		rtf("DATE"): true, savedAs(t, rtf("DATE"), "doc"): true, dated: true, deck: false, rtf("PAGE"): false,
		rtf("REF price"): true, rtf("PAGEREF _Toc1"): false, rtf("=SUM(ABOVE)"): true, rtf("IF 1 = 1"): true,
		savedAs(t, workbookOf(t, `<row><c><f>TODAY()</f><v>43831</v></c></row>`), "xls"): true,
		savedAs(t, workbookOf(t, `<row><c><f>1+1</f><v>2</v></c></row>`), "xls"):         false,
	} {
		if got := c.findText(path, "1999").text(); strings.Contains(got, "refreshes them") != want {
			t.Errorf("%s: got %q, want a note: %t", filepath.Base(path), got, want)
		}
	}
}

func TestEquationsAreDrawnOrToldOf(t *testing.T) {
	heavy(t)
	needPrograms(t, "soffice")
	t.Parallel()
	c := start(t)
	without := c.view(byPandoc(t, "a.docx", "Rate"))
	with := c.view(byPandoc(t, "b.docx", `Rate $\frac{a+b+c}{d}$`))
	isDrawn := inkIn(with.picture(t)).Dx() > inkIn(without.picture(t)).Dx()+20
	if isTold := strings.Contains(with.notes(), "equations are not drawn"); isTold == isDrawn {
		t.Errorf("got %q where the equation is drawn: %v, want a note only if it is not", with.notes(), isDrawn)
	}
	if strings.Contains(without.notes(), "equations") {
		t.Errorf("got %q, want no such note for a file with none", without.notes())
	}
}

func TestWhatAPrintCannotKeepHasANote(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	equation := wordFile(t, `<w:p><w:fldSimple w:instr="EQ \f(1,2)"/></w:p>`, map[string]string{})
	wantParts(t, c.inspect(equation, nil).notes(), "equation or button fields may not be drawn")
	overdue := openDocumentFile(t, "a.ods", "spreadsheet", `<table:table><table:table-row>
		<table:table-cell office:value-type="float" office:value="1"/></table:table-row><x:conditional-formats
		xmlns:x="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"><x:conditional-format>
		<x:condition x:value="&lt;TODAY()"/></x:conditional-format></x:conditional-formats></table:table>`)
	wantParts(t, c.inspect(overdue, nil).notes(), "drawn as of today")
}

func TestAnOpenDocumentDateKeepsItsAuthorsOrder(t *testing.T) {
	needLibreOffice(t)
	file := openDocumentFile(t, "a.ods", "spreadsheet", `<table:table><table:table-row>
		<table:table-cell table:style-name="c" office:value-type="date" office:date-value="2024-03-04"/>
		</table:table-row></table:table>`,
		`<datastyle:date-style style:name="d" datastyle:automatic-order="true">
		<datastyle:day datastyle:style="long"/><datastyle:text>/</datastyle:text>
		<datastyle:month datastyle:style="long"/><datastyle:text>/</datastyle:text><datastyle:year/>
		</datastyle:date-style><style:style style:name="c" style:family="table-cell" style:data-style-name="d"/>`)
	wantParts(t, start(t).readText(file, 0).text(), "| 04/03/24 |")
}
