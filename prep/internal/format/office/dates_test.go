package office

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"viewimage/prep/internal/testkit"
)

func TestOnlyDatesThatWereBuiltInBecomeSoAgain(t *testing.T) {
	const formats = `<numFmt numFmtId="165" formatCode="[$-409]m/d/yyyy"/><numFmt numFmtId="166" formatCode="m/d/yyyy"/>
		<numFmt numFmtId="167" formatCode="[$-409]m/d/yyyy\ h:mm"/>`
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	testkit.Must(testkit.Must(w.Create("xl/styles.xml")).Write(
		[]byte(formats + `<xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/>`)))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	rewritten := bytes.NewReader(testkit.Must(withBuiltInDates(file.Bytes())))
	got := string(testkit.Must(fs.ReadFile(testkit.Must(zip.NewReader(rewritten, rewritten.Size())), "xl/styles.xml")))
	if !strings.HasSuffix(got, `<xf numFmtId="14"/><xf numFmtId="166"/><xf numFmtId="22"/>`) {
		t.Errorf("got %s", got)
	}
}
