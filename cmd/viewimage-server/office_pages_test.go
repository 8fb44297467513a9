package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// wantPlace checks that some words are found once, on a page, and that their box has ink in the picture.
func (c *client) wantPlace(path, words string, page int) {
	c.t.Helper()
	r := c.findText(path, words)
	facts, look := r.textFacts(c.t), r.suggestedCall("inspect_image")
	if len(facts.Matches) != 1 || facts.Matches[0].Page != page || look["region"] == nil {
		c.t.Fatalf("want %q once on page %d with a box, got %s", words, page, r.Line)
	}
	if inkIn(c.call("inspect_image", look).picture(c.t)).Empty() {
		c.t.Errorf("nothing is to be seen by %s", r.text())
	}
}

// savedAs has LibreOffice write a file in another format.
func savedAs(t *testing.T, path, extension string) string {
	dir := tempDir(t)
	output, err := exec.Command("soffice", "-env:UserInstallation=file://"+filepath.ToSlash(dir)+"/profile",
		"--headless", "--convert-to", extension, "--outdir", dir, path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(dir, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"."+extension)
}

// clauses is a Word file of several pages, with no page break of its own.
func clauses(t *testing.T) string {
	var body strings.Builder
	for n := 1; n <= 150; n++ {
		fmt.Fprintf(&body, `<w:r><w:t>Clause %d applies.</w:t></w:r></w:p><w:p>`, n)
	}
	body.WriteString(`<w:r><w:t xml:space="preserve">Due in </w:t></w:r><w:del w:id="1" w:author="A"><w:r>
		<w:delText>30</w:delText></w:r></w:del><w:ins w:id="2" w:author="A"><w:r><w:t>45</w:t></w:r></w:ins>
		<w:r><w:t xml:space="preserve"> days.</w:t></w:r>`)
	return wordFile(t, body.String(), map[string]string{})
}

func TestOfficeTextHasThePrintedPages(t *testing.T) {
	needLibreOffice(t)
	path, c := clauses(t), start(t)
	printed, got := savedAs(t, path, "pdf"), c.readText(path, 1)
	pages := c.readText(printed, 1).textFacts(t).Pages
	if got.textFacts(t).Pages != pages || pages < 2 || strings.Contains(got.text(), "parts") {
		t.Errorf("want the %d printed pages, got %s", pages, got.text())
	}
	for n := 1; n <= 150; n += 7 {
		words := fmt.Sprintf("Clause %d applies", n)
		got, want := c.findText(path, words).textFacts(t).Matches, c.findText(printed, words).textFacts(t).Matches
		if len(got) != 1 || got[0].Page != want[0].Page || fmt.Sprint(got[0].Box) != fmt.Sprint(want[0].Box) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
	c.wantPlace(path, "due in 45 days", pages)
}

func TestOfficeSheetIsOnePage(t *testing.T) {
	needLibreOffice(t)
	book := excelize.NewFile()
	for _, name := range []string{"hidden", "empty", "large", "far", "tall"} {
		must(book.NewSheet(name))
	}
	for place, value := range map[string]any{
		"Sheet1!A1": "a long title that runs far past its only column to the finish", "Sheet1!A90": 1,
		"hidden!B2": "tucked", "far!A1": "near", "far!A900000": "distant",
	} {
		sheet, cell, _ := strings.Cut(place, "!")
		check(t, book.SetCellValue(sheet, cell, value))
	}
	check(t, book.SetSheetVisible("hidden", false))
	check(t, book.SetSheetView("Sheet1", 0, &excelize.ViewOptions{TopLeftCell: new("C40")}))
	for sheet, rows := range map[string]int{"tall": 3000, "large": 60000} {
		for n := 1; n <= rows; n++ {
			check(t, book.SetSheetRow(sheet, fmt.Sprint("A", n), &[]any{fmt.Sprint(sheet, n, "x"), n}))
		}
	}
	check(t, book.AddChartSheet("chart", &excelize.Chart{
		Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "tall!$B$1:$B$5"}},
	}))
	must(book.NewSheet("last"))
	check(t, book.SetCellValue("last", "A1", "final"))
	path, c := filepath.Join(tempDir(t), "a.xlsx"), start(t)
	check(t, book.SaveAs(path))
	for words, page := range map[string]int{"finish": 1, "tucked": 2, "tall1x": 6, "tall999x": 6, "final": 8} {
		c.wantPlace(path, words, page)
	}
	wantParts(t, c.call("inspect_image", object{"path": path, "page": 6}).notes(), "may be drawn blank")
	first := c.view(path)
	wantParts(t, first.notes(), "page 1 of 8", "another sheet is too large")
	if m := first.picture(t); inkIn(m).Max.X > m.Bounds().Dx()-4 || inkIn(m).Dx() < m.Bounds().Dx()/2 {
		t.Errorf("the title is cut short: it covers %v of %v", inkIn(m), m.Bounds())
	}
	for _, page := range []int{3, 7} {
		c.call("inspect_image", object{"path": path, "page": page}).picture(t)
	}
	for words, page := range map[string]int{"large59999x": 4, "distant": 5} {
		c.call("inspect_image", object{"path": path, "page": page}).wantFailure(t, "too large to draw")
		if r := c.findText(path, words); len(r.textFacts(t).Matches) != 1 || r.textFacts(t).Matches[0].Page != page {
			t.Errorf("want %q on page %d, got %s", words, page, r.text())
		}
	}
}

func TestOfficeOtherFormatsAreReadAndDrawn(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	c.wantPlace(shared(t, "field/legacy.doc"), "spring meeting", 1)
	for _, f := range []struct {
		source, extensions, text, words string
		page                            int
	}{
		{"tracked.docx", "rtf odt", "[deleted: 30][inserted: 45]", "in 45 days", 1},
		{"notes.pptx", "ppt odp", "[notes: ", "One point", 2},
		{"orders.xlsx", "xls ods", "| Stainless hinge with spring return | 1,234,567.89 |", "Discount", 2},
	} {
		for extension := range strings.FieldsSeq(f.extensions) {
			path := savedAs(t, shared(t, "field/"+f.source), extension)
			wantParts(t, c.readText(path, 1).text(), f.text)
			c.wantPlace(path, f.words, f.page)
		}
	}
}

func TestOfficeMemberIsConvertedOnce(t *testing.T) {
	needLibreOffice(t)
	programs, folder := tempDir(t), tempDir(t)
	wrapper := script(t, filepath.Join(programs, "soffice"), fmt.Sprintf(`exec '%s' "$@"`, needProgram(t, "soffice")))
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	c, old := startCommand(t, cmd).initialize("test"), must(os.ReadFile(shared(t, "field/legacy.doc")))
	write(t, filepath.Join(folder, "a.doc"), old)
	wantParts(t, c.findText(folder, "spring").text(), "a.doc", "spring meeting")
	script(t, wrapper, "exit 1")
	c.wantPlace(write(t, filepath.Join(tempDir(t), "copy.doc"), old), "spring", 1)
}

func TestOfficePassword(t *testing.T) {
	const password = "öpen-sesame"
	// The library writes a broken file if it is given under 4 KiB.
	plain := must(os.ReadFile(wordFile(t, "<w:r><w:t>Clause 1 applies</w:t></w:r>", map[string]string{
		"padding": string(must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 4096)))),
	})))
	encrypted := func(password string) string {
		data := must(excelize.Encrypt(plain, &excelize.Options{Password: password}))
		return write(t, filepath.Join(tempDir(t), "a.docx"), data)
	}
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+tempDir(t))
	path, c := encrypted(password), startCommand(t, cmd).initialize("test")
	read := func(password string) reply {
		return c.call("read_document", object{"path": path, "password": password})
	}
	wantParts(t, read(password).text(), "Clause 1 applies")
	c.readText(path, 1).wantFailure(t, "needs a password", "`password`")
	wrong := read("swordfish")
	if wrong.wantFailure(t, "password is wrong"); strings.Contains(wrong.Line, "swordfish") {
		t.Errorf("the password is echoed: %s", wrong.Line)
	}
	wantParts(t, c.readText(encrypted("VelvetSweatshop"), 1).text(), "Clause 1 applies")
	cut := write(t, filepath.Join(tempDir(t), "a.docx"), must(os.ReadFile(path))[:600])
	c.readText(cut, 1).wantFailure(t, "malformed")
}

// The library's own samples were written by Office programs, with agile and with standard encryption.
func TestOfficePasswordOfOtherWriters(t *testing.T) {
	needLibreOffice(t)
	list := exec.Command(needProgram(t, "go"), "list", "-m", "-f", "{{.Dir}}", "github.com/xuri/excelize/v2")
	samples, c := filepath.Join(strings.TrimSpace(string(must(list.Output()))), "test"), start(t)
	for _, name := range []string{"encryptSHA512.xlsx", "encryptAES.xlsx"} {
		path := write(t, filepath.Join(tempDir(t), name), must(os.ReadFile(filepath.Join(samples, name))))
		unlocked := object{"path": path, "password": "password"}
		wantParts(t, c.call("read_document", unlocked).text(), "SECRET")
		c.call("inspect_image", unlocked).picture(t)
		c.call("inspect_image", object{"path": path}).wantFailure(t, "needs a password")
	}
}

func TestOfficeOldFileWithAPassword(t *testing.T) {
	needLibreOffice(t)
	data := must(os.ReadFile(shared(t, "field/legacy.doc")))
	data[bytes.Index(data, []byte("\xec\xa5"))+11] |= 1 // the flag in its first block that says so
	start(t).view(write(t, filepath.Join(tempDir(t), "a.doc"), data)).wantFailure(t, "has a password", "save a copy")
}

func TestAFileOfWord95IsRefusedByName(t *testing.T) {
	t.Parallel()
	data := strings.Replace(string(must(os.ReadFile(shared(t, "field/legacy.doc")))), "\xec\xa5", "\xdc\xa5", 1)
	path := write(t, filepath.Join(tempDir(t), "a.doc"), []byte(data))
	got := startBare(t).call("read_document", object{"path": path})
	wantParts(t, got.text(), "Word 95 or earlier", "--convert-to docx")
}

func TestASymbolFontIsDrawnAsItsSigns(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	c := start(t).initialize("test")
	const font = `<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>`
	draw := func(text string) reply {
		return c.view(wordFile(t, wRun(font, text), map[string]string{}))
	}
	if !reflect.DeepEqual(draw("ü\uf0fb").picture(t), draw("✓✗").picture(t)) {
		t.Error("the letters are not drawn as a tick and a cross")
	}
	styled := c.view(wordFile(t, wRun(wVal("rStyle", "Tick"), "üû"), map[string]string{
		"word/_rels/document.xml.rels": officeLinks("styles", "styles.xml"),
		"word/styles.xml": `<w:styles xmlns:w="` + officeSchemas + `wordprocessingml/2006/main">
			<w:style w:type="character" w:styleId="Tick"><w:name w:val="Tick"/><w:rPr>` + font + `</w:rPr></w:style>
			</w:styles>`,
	}))
	if !reflect.DeepEqual(styled.picture(t), draw("✓✗").picture(t)) {
		t.Error("the letters of a style are not drawn as a tick and a cross")
	}
	wantParts(t, draw("7").notes(), "may be drawn as letters or boxes")
}
