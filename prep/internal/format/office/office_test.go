package office

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"viewimage/env/fault"
	"viewimage/prep/internal/container"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/memo"
	"viewimage/prep/internal/testkit"
)

func zipOf(t testing.TB, main, content string) File {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	link := func(kind, target string) string {
		return `<Relationships><Relationship Id="a" Type="x/` + kind + `" Target="` + target + `"/></Relationships>`
	}
	for name, part := range map[string]string{
		"_rels/.rels": link("officeDocument", "main.xml"), "main.xml": main,
		"_rels/main.xml.rels": link("worksheet", "sheet.xml"), "sheet.xml": content,
	} {
		testkit.Must(testkit.Must(w.Create(name)).Write([]byte(part)))
	}
	testkit.Must(0, w.Close())
	blob := document.InMemory(out.Bytes())
	return File{kinds[texts.mediaType], blob, testkit.Must(archive.Open(t.Context(), blob))}
}

func TestOpenedForPicturesWithNothingInstalled(t *testing.T) {
	if t.Setenv("PATH", ""); convert.Installed(convert.Office) {
		t.Skip("LibreOffice is found here even when it is not on PATH")
	}
	o := Opener{Kept: &memo.Cache{}, Pictures: noPictures}
	const paragraphs = `<p><r><t>one</t><br type="page"/></r></p><p><r><t>two</t></r></p>`
	doc := testkit.Must(o.Open(t.Context(), zipOf(t, `<document><body>`+paragraphs+`</body></document>`, "")))
	if _, err := doc.Page(t.Context(), 0); !errors.Is(err, fault.NoProgram) {
		t.Errorf("got %v for a page, want the program to install", err)
	}
	if pages := testkit.Must(allPages(t.Context(), doc.Text)); !doc.Text.Guessed || len(pages[0].Blocks) != 2 {
		t.Errorf("got %+v, want both paragraphs on one guessed page", pages)
	}
	doc = testkit.Must(o.Open(t.Context(), zipOf(t, `<document><body><p></body>`, "")))
	if _, err := allPages(t.Context(), doc.Text); err == nil {
		t.Error("a malformed text was read")
	}
}

func noPictures(context.Context, *archive.Archive) (*document.Document, error) {
	return nil, container.ErrNoPicture
}

func FuzzCompound(f *testing.F) {
	f.Add(testkit.Must(excelize.Encrypt([]byte("PK\x03\x04"), &excelize.Options{Password: "a"})))
	f.Fuzz(func(_ *testing.T, data []byte) { hasOldPassword(data) })
}

func FuzzReadySheets(f *testing.F) {
	f.Add(`<worksheet><cols><col min="1" max="2" width="3"/></cols><sheetData><row r="1"><c r="A1" t="str">` +
		`<v>a long line of text</v></c></row><row><c t="s" s="1"><v>0</v></c></row></sheetData></worksheet>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		workbook := zipOf(t, `<workbook xmlns:r="r"><sheets><sheet r:id="a"/></sheets></workbook>`, sheet)
		_, _, _ = readySheets(t.Context(), workbook.Zipped)
	})
}

func FuzzDecrypt(f *testing.F) {
	f.Add([]byte("\x04\x00\x04\x00\x40\x00\x00\x00<e><keyData/></e>"), []byte("\x01\x00\x00\x00\x00\x00\x00\x00"))
	f.Add(append([]byte("\x03\x00\x02\x00\x24\x00\x00\x00\x20"), make([]byte, 80)...), make([]byte, 40))
	f.Fuzz(func(t *testing.T, info, encrypted []byte) {
		if plain, _ := decryptPackage(info, encrypted, "a"); len(plain) > len(encrypted) {
			t.Errorf("got %d bytes from %d", len(plain), len(encrypted))
		}
	})
}
