package office

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

func TestOnlyDatesThatWereBuiltInBecomeSoAgain(t *testing.T) {
	const formats = `<numFmt numFmtId="165" formatCode="[$-409]m/d/yyyy"/><numFmt numFmtId="166" formatCode="m/d/yyyy"/>
		<numFmt numFmtId="167" formatCode="[$-409]m/d/yyyy\ h:mm"/>`
	data := zipOfOne(t, "xl/styles.xml", formats+`<xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/>`)
	rewritten := bytes.NewReader(testkit.Must(withBuiltInDates(data)))
	got := string(testkit.Must(fs.ReadFile(testkit.Must(zip.NewReader(rewritten, rewritten.Size())), "xl/styles.xml")))
	if !strings.HasSuffix(got, `<xf numFmtId="14"/><xf numFmtId="166"/><xf numFmtId="22"/>`) {
		t.Errorf("got %s", got)
	}
}

func TestAWorkbooksOwnLanguageIsKnown(t *testing.T) {
	for language, want := range map[string]bool{"de": true, "en": false, "zxx": false} {
		data := zipOfOne(t, "styles.xml", `<style:text-properties fo:language="`+language+`"/>`)
		zipped := testkit.Must(archive.Open(t.Context(), document.InMemory(data)))
		f := file{File: File{Kind: kinds[openDocument+"spreadsheet"], Zipped: zipped}}
		if f.isInAnotherLanguage() != want {
			t.Errorf("%s: want %v", language, want)
		}
	}
}

func zipOfOne(t *testing.T, name, text string) []byte {
	return zipOfParts(t, map[string]string{name: text})
}

func zipOfParts(t *testing.T, parts map[string]string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, text := range parts {
		testkit.Must(testkit.Must(w.Create(name)).Write([]byte(text)))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
