package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

// wantOnPages reads each page on its own, with its hidden words and without OCR.
func wantOnPages(t *testing.T, path string, wants []string) {
	t.Helper()
	cmd := exec.Command(binary, "read", "--all", "--hidden", path)
	cmd.Env = append(os.Environ(), "PATH=")
	all := output(t, cmd)
	pages := strings.Split(all, " of "+fmt.Sprint(len(wants))+" ---\n")[1:]
	for i, want := range wants {
		got, _, _ := strings.Cut(pages[i], "--- page")
		if got = strings.Join(strings.Fields(got), " "); !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("page %d: got %q, want %q", i+1, got, want)
		}
	}
}

// pageCase is a page and a pattern for all of its text, on one line.
type pageCase struct{ entries, content, want string }

func wantPages(t *testing.T, cases []pageCase, objects ...string) {
	t.Helper()
	heavy(t)
	t.Parallel()
	var pages []writtenPage
	var wants []string
	for _, c := range cases {
		pages, wants = append(pages, writtenPage{c.entries, c.content}), append(wants, c.want)
	}
	const layerAndTags = "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>/MarkInfo<</Marked true>>/StructTreeRoot 7 0 R"
	wantOnPages(t, withCatalog(t, textPDF(t, pages, objects...), layerAndTags), wants)
}

// withCatalog spoils the file's table of offsets too, which PDFium rebuilds.
func withCatalog(t *testing.T, path, entries string) string {
	return write(
		t,
		path,
		bytes.Replace(must(os.ReadFile(path)), []byte("/Type/Catalog"), []byte("/Type/Catalog"+entries), 1),
	)
}

func wordAt(x, y float64, word string) string {
	return fmt.Sprintf("BT /F 10 Tf %g %g Td (%s) Tj ET\n", x, y, word)
}

// greys draws an image of two pixels.
func greys(x, y, width, height int, pixels string) string {
	return fmt.Sprintf("q %d 0 0 %d %d %d cm BI /W 2/H 1/BPC 8/CS/G/F/AHx ID %s> EI Q\n", width, height, x, y, pixels)
}

func TestPDFWordsAreAsTyped(t *testing.T) {
	wantPages(t, []pageCase{
		{"", wordAt(100, 700, "1") + wordAt(108.34, 700, "7") + wordAt(105.56, 700, "."), `1\.7`},
		{"", "BT /F 10 Tf 100 700 Td [(1) -278 (7) 834 (.)] TJ ET", `1\.7`},
		{"", wordAt(100, 700, "Reg") + wordAt(108.3, 700, `\264`) + wordAt(118.34, 700, "ion"), "Région"},
		{"", `BT /F 10 Tf 100 700 Td [(R) -110 (\264) 443 (egion)] TJ ET`, "Région"},
		{"", wordAt(102, 702.5, `\250`) + wordAt(100, 700, "Uber"), "Über"},
		{"", wordAt(100, 700, `it\264s`), "it´s"},
		{"", wordAt(100, 700, "of`ce"), "office"},
		{"", wordAt(100, 700, "Hello all") + wordAt(100.3, 700.2, "Hello") + wordAt(125.9, 700, "all"), "Hello all"},
		{"", "BT /F 10 Tf 100 700 Td [(B) 640 (B) (o) 530 (o) (l) 200 (l) (d) 530 (d)] TJ ET", "Bold"},
		{"", "BT /F 10 Tf 100 700 Td (10) Tj /F 6 Tf 4 Ts (3) Tj ET", "10³"},
		{"", "BT /F 10 Tf 100 700 Td [(L) 360] TJ /F 7 Tf 2 Ts (A) Tj /F 10 Tf 0 Ts (TEX) Tj ET", "LATEX"},
		{"", "BT /F 10 Tf 3 Tc 100 700 Td (WIDE) Tj ET", "WIDE"},
		{"", wordAt(100, 700, "12%$#"), "אבג12"},
		{"", wordAt(100, 700, `\(%$#\)`), `\(אבג\)`},
		{"", "BT /F 10 Tf 100 700 Td [(W) -400 (I) -400 (D) -400 (E)] TJ ET", "WIDE"},
		{"", wordAt(100, 700, "A B C D"), "A B C D"},
	})
}

func TestUnseenPDFTextIsHidden(t *testing.T) {
	const hidden, shown = `\[hidden: word\]`, "word"
	const box = " 90 690 90 30 re f "
	word := wordAt(100, 700, "word")
	form := func(entries string) string {
		return fmt.Sprintf(
			"<</Subtype/Form/BBox[0 0 612 792]%s/Length %d>>\nstream\n%s\nendstream",
			entries,
			len(word),
			word,
		)
	}
	const resources = "/Resources<</Font<</F 3 0 R>>/Properties<</Off 5 0 R>>/XObject<</Off 6 0 R/Moved 7 0 R" +
		"/Group 8 0 R>>/ExtGState<</Faint<</ca .02>>/None<</ca 0>>/Half<</ca .5>>/Marker<</BM/Multiply>>>>" +
		"/Shading<</Dark<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 612 0]" +
		"/Function<</FunctionType 2/N 1/Domain[0 1]/C0[0]/C1[.4]>>>>>>>>"
	var cases []pageCase
	for content, want := range map[string]string{
		"1 g " + word:                                  hidden,
		"0 0 1 rg" + box + word:                        hidden,
		word + "1 g" + box:                             hidden,
		word + "0 g" + box:                             hidden,
		"3 Tr " + word:                                 hidden,
		"/None gs " + word:                             hidden,
		"0 0 50 50 re W n " + word:                     hidden,
		wordAt(700, 700, "word"):                       hidden,
		"BT /F .5 Tf 9 9 Td (word) Tj ET":              hidden,
		"/OC /Off BDC " + word + "EMC":                 hidden,
		"/Off Do":                                      hidden,
		"/Moved Do 1 g 90 390 90 30 re f":              hidden,
		word + "26 w 90 703 m 180 703 l S":             hidden,
		"26 w 90 703 m 180 703 l S " + word:            hidden,
		"1 G 1 Tr " + word:                             hidden,
		"0 g" + box + "/Marker gs 1 g " + word:         hidden,
		"0 600 m 0 792 l 200 600 l f 1 g " + word:      hidden,
		"/Faint gs /Group Do":                          hidden,
		"/Half gs /Group Do":                           shown,
		"/Moved Do 1 g" + box:                          shown,
		"0 g" + box + "1 g " + word:                    shown,
		"/Dark sh 1 g " + word:                         shown,
		"0.93 g " + word:                               shown,
		"1 g 1 Tr " + word:                             shown,
		"1 g " + word + "0 g " + word:                  shown,
		word + "/Half gs 1 g" + box:                    shown,
		word + "/Marker gs 1 1 0 rg" + box:             shown,
		word + "80 680 110 50 re 90 690 90 30 re f*":   shown,
		greys(90, 690, 90, 30, "0020") + "1 g " + word: `.*\bword\b[^\]]*(\[picture\])?`,
	} {
		cases = append(cases, pageCase{resources, content, want})
	}
	cases = append(cases,
		pageCase{"/Annots[<</Subtype/Square/IC[0 0 0]/Rect[90 690 180 720]>>]", word, hidden},
		pageCase{"", wordAt(100, 700, "30") + "1 g " + wordAt(111.2, 700, "00"), `30… \[hidden: 00\]`})
	wantPages(t, cases, "<</Type/OCG/Name(Draft)>>", form("/OC 5 0 R"), form("/Matrix[1 0 0 1 0 -300]"),
		form("/Group<</S/Transparency>>"))
}

func TestAThinSignOnAPictureIsSeenAtAnyHeight(t *testing.T) {
	content := greys(0, 0, 300, 792, "eeff")
	for i := range 30 {
		content += fmt.Sprintf("BT /F 4 Tf 100 %.2f Td (sum - _ . %d) Tj ET ", 700-20.07*float64(i), i)
	}
	wantPages(t, []pageCase{{"", content, `[^h]*`}})
}

func TestWordsAtAPictureAreTestedUnlessItIsAScan(t *testing.T) {
	const hidden, unsure = `.*\[hidden: word\].*`, `.*some of these may be hidden.*`
	word, body := wordAt(100, 700, "word"), linesAt(100, 400, "Some words in the body")
	photo, scan := greys(90, 690, 45, 30, "00ff"), greys(-390, 0, 1002, 792, "00ff")
	wantPages(t, []pageCase{
		{"", body + word + photo, hidden},
		{"", body + greys(90, 690, 90, 30, "0000") + word, hidden},
		{"", body + photo + "3 Tr " + word, unsure},
		{"", word + scan, unsure},
		{"", scan + "90 690 90 30 re f 3 Tr " + body + word, hidden},
		{"/Annots[<</Subtype/Ink/BS<</W 26>>/C[0]/InkList[[90 703 180 703]]/Rect[70 680 200 720]>>]", word, hidden},
	})
}

func TestPDFFieldsCommentsAndLinks(t *testing.T) {
	field := func(entries string) string {
		return "/Annots[<</Subtype/Widget/Rect[200 695 300 710]" + entries + ">>]"
	}
	label := wordAt(100, 700, "Name")
	const drawn = "/FT/Tx/T(sum)/DA(/Helv 9 Tf)/AP<</N 7 0 R>>"
	const appearance = "BT /Helv 9 Tf 2 4 Td ($1,200) Tj ET"
	wantPages(t, []pageCase{
		{field("/FT/Tx/T(who)/V<FEFF005A006F00EB>"), label, `Name \[field who: Zoë\]`},
		{field("/T(city)/Parent<</T(home)/FT/Tx/V(Oslo)>>"), label, `Name \[field home.city: Oslo\]`},
		{field("/FT/Tx/T(who)"), label, `Name \[field who: \]`},
		{field("/FT/Tx/T(pin)/Ff 8192/V(1234)"), label, `Name \[field pin: \*+\]`},
		{field("/FT/Tx/T(id)/F 2/V(7)"), label, `Name \[hidden: \[field id: 7\]\]`},
		{field("/FT/Tx/T(id)/DA(/Helv 9 Tf 0 g)/MK<</BG[0]>>/V(7)"), label, `Name \[hidden: \[field id: 7\]\]`},
		{field("/FT/Tx/T(id)/DA(/Helv 9 Tf 1 g)/MK<</BC[0]>>/V(7)"), label, `Name \[hidden: \[field id: 7\]\]`},
		{field("/FT/Tx/T(id)/DA(/Helv 9 Tf 1 g)/MK<</BG[0]>>/V(7)"), label, `Name \[field id: 7\]`},
		{field(drawn + "/V(1200)"), label, `Name \[field sum: 1200 \(drawn as \$1,200\)\]`},
		{field(drawn + "/V($1,200)"), label, `Name \[field sum: \$1,200\]`},
		{field("/FT/Btn/T(ok)/V/Yes/AS/Yes"), label, `Name \[field ok: checked\]`},
		{field("/AS/Off/Parent<</FT/Btn/Ff 32768/T(size)/V/L>>"), label, `Name \[field size: unchecked\]`},
		{field("/AS/L/Parent<</FT/Btn/Ff 32768/T(size)/V/L>>"), label, `Name \[field size: checked \(L\)\]`},
		{field(`/FT/Ch/T(in)/V[(a)(b)]/Opt[[(a)(Caf\351)](b)(c)]`), label, `Name \[field in: Café, b\]`},
		{"/Annots[6 0 R<</Subtype/Text/Rect[0 0 9 9]/IRT 6 0 R/T(Bo)/Contents(Yes)>>]", label,
			`Name \[comment by Al: Sure\?\] \[comment by Bo: Yes\]`},
		{"/Annots[<</Subtype/Link/Rect[118 695 162 710]/A<</S/URI/URI(https://example.org/a)>>>>]",
			wordAt(100, 700, "See the terms now"), `See \[the terms\]\(https://example.org/a\) now`},
		{"", wordAt(100, 700, "[field a: 1]"), `\\\[field a: 1\]`},
	}, "<<>>", "<</Subtype/Text/Rect[200 695 215 710]/T(Al)/Contents(Sure?)>>",
		fmt.Sprintf("<</BBox[0 0 100 15]/Length %d>>stream\n%s\nendstream", len(appearance), appearance))
}

func TestPDFPicturesAndUnreadPages(t *testing.T) {
	const scan = `\[unread: it is a scan.*`
	body := linesAt(100, 400, "Some words in the body")
	var letters strings.Builder
	for i := range 40 {
		fmt.Fprintf(
			&letters,
			"%d 400 m %s f\n",
			100+9*i,
			strings.Repeat(fmt.Sprintf("%d 410 l %d 401 l ", 104+9*i, 107+9*i), 5+i%9),
		)
	}
	wantPages(t, []pageCase{
		{"", "", `\[no text\]`},
		{"", greys(100, 500, 200, 100, "00ff") + body, `\[picture\] Some words in the body`},
		{"", greys(100, 500, 8, 8, "00ff") + body, `Some words in the body`},
		{"/StructParents 0", "/Figure<</MCID 0>>BDC 100 500 200 100 re f EMC " + body, `\[picture: A plan\] Some.*`},
		{"", "100 500 20 30 re f 130 500 20 90 re f 160 500 20 50 re f " + body, `\[picture\] Some words in the body`},
		{"", greys(0, 0, 612, 792, "00ff") + wordAt(300, 30, "Page 1"), scan},
		{"", greys(100, 300, 200, 300, "00ff") + wordAt(300, 30, "Page 1"), scan},
		{"", greys(0, 0, 612, 792, "00ff") + "3 Tr " + body, `(\[picture\] )?Some words in the body.*may be hidden\]`},
		{"", letters.String() + wordAt(300, 30, "Page 1"), `\[unread: its text is drawn as shapes.*`},
	}, "<<>>", "<</Type/StructElem/S/Figure/Alt(A plan)/P 7 0 R/Pg 14 0 R/K 0>>",
		"<</Type/StructTreeRoot/K[6 0 R]/ParentTree<</Nums[0[6 0 R]]>>>>")
}

func TestAFontThatNamesOtherLettersIsUnread(t *testing.T) {
	heavy(t)
	t.Parallel()
	const text = "the landlord may charge a late fee if the rent is unpaid by the seventh working day"
	for first, isSound := range map[rune]bool{'a': true, 'd': false, 'D': false, 'à': false} {
		path := textPDF(t, []writtenPage{{content: linesAt(72, 700, text)}})
		names := fmt.Sprintf("%-*s", len(oddCodes), fmt.Sprintf("1 beginbfrange <61> <7a> <%04x> endbfrange", first))
		write(t, path, bytes.Replace(must(os.ReadFile(path)), []byte(oddCodes), []byte(names), 1))
		if isSound {
			wantOnPages(t, path, []string{text})
			continue
		}
		wantOnPages(t, path, []string{`\[unread: its text layer is gibberish.*`})
		if _, err := exec.LookPath("tesseract"); err == nil && first == 'd' {
			wantParts(t, start(t).findText(path, "late fee").text(), "1 match")
		}
	}
}

func TestAFontThatNamesAFewGlyphsWronglyIsUnread(t *testing.T) {
	heavy(t)
	t.Parallel()
	const swapped = "2 beginbfchar <31> <0039> <39> <0031> endbfchar"
	const shifted = "1 beginbfrange <61> <7a> <0064> endbfrange"
	const turned, mirrored = "0 1 -1 0 792 0 cm ", "1 0 0 -1 0 792 cm 1 0 0 -1 0 792 cm "
	for _, c := range []struct{ names, content string }{
		{swapped, wordAt(72, 500, "Total 1,950")}, {swapped, turned + wordAt(72, 500, "Total 1,950")},
		{swapped, mirrored + wordAt(72, 500, "Total 1,950")}, {shifted, wordAt(72, 500, "Late fees")},
	} {
		path := textPDF(t, []writtenPage{{content: c.content}})
		wantOnPages(t, path, []string{"Total 1,950|Late fees"})
		names := fmt.Appendf(nil, "%-*s", len(oddCodes), c.names)
		write(t, path, bytes.Replace(must(os.ReadFile(path)), []byte(oddCodes), names, 1))
		wantOnPages(t, path, []string{`\[unread: its text layer is gibberish.*`})
	}
}

func TestASearchTellsOfAPDFsAttachments(t *testing.T) {
	heavy(t)
	t.Parallel()
	const file = "<</Type/Filespec/F(sums.xml)/EF<</F 4 0 R>>>>"
	c, body := start(t), wordAt(100, 700, "Invoice")
	listed := textPDF(t, []writtenPage{{content: body}})
	withCatalog(t, listed, "/Names<</EmbeddedFiles<</Names[(a)"+file+"]>>>>")
	wantParts(t, c.findText(listed, "total").text(), "embedded objects", "apart from what could not be read")
	pinned := textPDF(t, []writtenPage{{"/Annots[<</Subtype/FileAttachment/Rect[9 9 29 29]/FS" + file + ">>]", body}})
	wantParts(t, c.findText(pinned, "total").text(), "apart from what could not be read")
	wantParts(t, c.readText(pinned, 1).text(), "sums.xml")
}

func TestWhatAPDFPageCannotDrawIsNoted(t *testing.T) {
	heavy(t)
	t.Parallel()
	const field = "/Annots[<</Subtype/Widget/FT/Tx/T(a)/F 4/Rect[99 600 299 620]/DA(/Helv 9 Tf)/V%s>>]"
	const broken = "q 200 0 0 200 99 99 cm BI /W 9/H 9/BPC 8/CS/G/F[/AHx/DCT] ID 00112233> EI Q"
	c, body := start(t), wordAt(100, 700, "Words")
	for _, test := range []struct {
		page   writtenPage
		note   string
		isTold bool
	}{
		{writtenPage{fmt.Sprintf(field, "<FEFF1C011C02>"), body}, "text may be missing", true}, // in Lepcha
		{writtenPage{fmt.Sprintf(field, "(Ann)"), body}, "text may be missing", false},
		{writtenPage{"", body + broken}, "cannot be decoded", true},
		{writtenPage{"", body + greys(99, 99, 200, 200, "ffff")}, "cannot be decoded", false},
	} {
		notes := c.view(textPDF(t, []writtenPage{test.page})).notes()
		if strings.Contains(notes, test.note) != test.isTold {
			t.Errorf("%v: got %q, want %q in it: %v", test.page, notes, test.note, test.isTold)
		}
	}
}

func TestALinesCaptionIsDrawn(t *testing.T) {
	heavy(t)
	t.Parallel()
	const line = "/Annots[<</Subtype/Line/Rect[90 590 310 640]/L[99 600 299 600]/LL 15/Contents(12.5 m)/Cap %v>>]"
	c := start(t)
	plain := textPDF(t, []writtenPage{{entries: fmt.Sprintf(line, false)}})
	captioned := textPDF(t, []writtenPage{{entries: fmt.Sprintf(line, true)}})
	without, with := inkIn(c.view(plain).picture(t)), inkIn(c.view(captioned).picture(t))
	if with.Min.Y >= without.Min.Y {
		t.Errorf("got ink in %v with a caption and %v without, want it to reach higher", with, without)
	}
}

func TestAnXFAPlaceholderIsUnread(t *testing.T) {
	heavy(t)
	t.Parallel()
	path := textPDF(t, []writtenPage{{content: wordAt(100, 700, "Please wait...")}})
	withCatalog(t, path, "/NeedsRendering true/AcroForm<</Fields[]/XFA 4 0 R>>")
	wantParts(t, start(t).findText(path, "income").text(), "could not search page 1: it stands in for an XFA form")
}

func TestFieldPDFsSayWhatTheyShow(t *testing.T) {
	heavy(t)
	t.Parallel()
	for name, want := range map[string]string{
		"accent": "Région",
		"form": `Account number \[field account: 55-0192\] \[comment: Check this number\] ` +
			`\[Read the terms\]\(https://example.org/terms\)`,
		"garbled": `\[unread: its text layer is gibberish.*`,
		"scan":    `\[unread: it is a scan.*Page 1.*`,
	} {
		wantOnPages(t, shared(t, "field/"+name+".pdf"), []string{want})
	}
	text := start(t).readText(shared(t, "field/hidden.pdf"), 1).text()
	if wantParts(
		t,
		text,
		"Total due 300",
		"9 ",
	); strings.Contains(text, "nothing") ||
		strings.Contains(text, "left off") {
		t.Errorf("got hidden words in %q", text)
	}
}

func TestALockedPDFOpensOnlyWithItsPassword(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := shared(t, "field/locked.pdf"), start(t)
	for _, tool := range []string{"read_document", "inspect_image"} {
		if r := c.call(tool, object{"path": path, "password": "open-sesame"}); r.Result.IsError {
			t.Errorf("%s: got %q, want it opened", tool, r.text())
		}
		c.call(tool, object{"path": path}).wantFailure(t, "it needs a password", "`password`")
		wrong := c.call(tool, object{"path": path, "password": "close-sesame"})
		if wrong.wantFailure(t, "the password is wrong"); strings.Contains(wrong.Line, "sesame") {
			t.Errorf("%s: got the password in %q", tool, wrong.Line)
		}
	}
}

func TestNoWordThatPopplerFindsIsLost(t *testing.T) {
	heavy(t)
	t.Parallel()
	needPrograms(t, "pdftotext")
	// Only a shape's name says that it is "fi", and PDFium does not know that name.
	known := map[string]string{"eu-016.pdf": "Confirmed"}
	words := regexp.MustCompile(`\p{Latin}+|\d+`)
	for _, path := range must(filepath.Glob(filepath.Join(shared(t, "tables"), "*.pdf"))) {
		ours := norm.NFKC.String(output(t, exec.Command(binary, "read", "--all", "--hidden", path)))
		ours = strings.Join(words.FindAllString(ours, -1), "") // the two may cut words in different places
		theirs := norm.NFKC.String(output(t, exec.Command("pdftotext", "-layout", path, "-")))
		for _, word := range words.FindAllString(theirs, -1) {
			if !strings.Contains(ours, word) && known[filepath.Base(path)] != word {
				t.Errorf("%s: got no %q", path, word)
			}
		}
	}
}

func TestAScanIsKnownUnderALongStamp(t *testing.T) {
	stamp := linesAt(100, 400, "RECEIVED 30 JAN 2024 by the clerk")
	image := func(row string) string {
		rows := strings.Repeat(row+strings.Repeat("ff", len(row)/2), 40)
		return fmt.Sprintf("q 612 0 0 792 0 0 cm BI /W %d/H 80/BPC 1/CS/G/F/AHx ID %s> EI Q\n", 4*len(row), rows)
	}
	wantPages(t, []pageCase{
		{"", image(strings.Repeat("e7", 100)) + stamp, `\[unread: it is a scan.*RECEIVED 30 JAN 2024 by the clerk`},
		{"", image(strings.Repeat("ff", 90)+strings.Repeat("00", 10)) + stamp, `\[picture\] RECEIVED.*`},
	})
}
