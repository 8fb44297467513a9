package main

import (
	"fmt"
	"strings"
	"testing"
)

func sizedAt(size, x, y float64, words string) string {
	return fmt.Sprintf("BT /F %g Tf %g %g Td (%s) Tj ET\n", size, x, y, words)
}

// spacedOut puts a gap, in thousandths of an em, after each character.
func spacedOut(gap int, text string) string {
	letters := strings.Join(strings.Split(text, ""), fmt.Sprintf(") -%d (", gap))
	return "BT /F 10 Tf 50 700 Td [(" + letters + ")] TJ ET\n"
}

// printableDocx has the namespaces that LibreOffice needs, and an empty paragraph at each end.
func printableDocx(t *testing.T, body string) string {
	return wordFile(t, "</w:p>"+body+"<w:p>", map[string]string{})
}

func TestAPDFsFontsOfSymbolsReadAsTheyShow(t *testing.T) {
	heavy(t)
	t.Parallel()
	const private = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfrange <20> <FF> <F020> endbfrange"
	var pages []writtenPage
	var wants []string
	for _, c := range []struct{ font, codes, want string }{
		{"Symbol", `m\263\261`, "[μµ]≥±"},
		{"ABCDEF+SymbolMT/ToUnicode 5 0 R", `m\263`, "μ≥"},
		{"SymbolMT/Encoding/WinAnsiEncoding/ToUnicode 4 0 R", "m5", "[μµ]5"},
		{"Wingdings-Regular/Encoding/WinAnsiEncoding/ToUnicode 5 0 R", `\376\250b`, "☑☐\ufffd"},
		{"Wingdings#202/Encoding/WinAnsiEncoding", "R", "☑"},
		{"SegoeUISymbol/Encoding/WinAnsiEncoding", "m", "m"},
	} {
		fonts := "/Resources<</Font<</F 3 0 R/S<</Type/Font/Subtype/Type1/BaseFont/" + c.font + ">>>>>>"
		content := "BT /F 10 Tf 50 700 Td (Take seven ) Tj /S 10 Tf (" + c.codes + ") Tj /F 10 Tf (g daily) Tj ET"
		pages, wants = append(pages, writtenPage{fonts, content}), append(wants, "Take seven "+c.want+"g daily")
	}
	names := fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(private), private)
	path := textPDF(t, pages, names)
	wantOnPages(t, path, wants)
	wantParts(t, startBare(t).findText(path, "none").text(), "as shapes were not searched: page 4;")
}

func TestSymbolsThatLibreOfficePrintsAreToldByTheirShapes(t *testing.T) {
	needLibreOffice(t)
	sign := func(font, code string) string {
		return `<w:r><w:sym w:font="` + font + `" w:char="` + code + `"/></w:r>` + wText(" and ")
	}
	body := wPara("", wText("Take 7 "), wRun(`<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>`, "m"), wText("g of "),
		sign("Symbol", "F06C"), sign("Wingdings", "F06C"), sign("Symbol", "F0A8"), sign("Wingdings", "F0A8"),
		sign("Wingdings", "F0FE"), sign("Wingdings", "F0FD"), sign("Wingdings", "F051"))
	wantOnPages(t, savedAs(t, printableDocx(t, body), "pdf"),
		[]string{"Take 7 μg of λ and ● and ♦ and ☐ and ☑ and ☒ and \ufffd and"})
}

func TestShiftedTextJoinsItsWordWhereverAPDFStoresIt(t *testing.T) {
	ten, three := sizedAt(16, 100, 700, "10"), sizedAt(12, 117.8, 706, "3")
	stop, other := sizedAt(16, 124.5, 700, ". So"), sizedAt(16, 100, 600, "end")
	wantPages(t, []pageCase{
		{"", ten + three + stop + other, `10³\. So end`},
		{"", ten + stop + other + three, `10³\. So end`},
		{"", ten + sizedAt(16, 124.5, 700, " m") + other + three, `10³ m end`},
		{"", ten + stop + other + sizedAt(12, 117.8, 696, "3"), `10₃\. So end`},
		{"", ten + other + sizedAt(12, 122, 706, "3"), `10 ³ end`},
	})
}

func TestLetterSpacingSplitsNoWords(t *testing.T) {
	const line = "INVOICE 20240117 IS DUE IN 30 DAYS."
	cases := []pageCase{
		{"", spacedOut(180, "20240117"), "20240117"},
		{"", spacedOut(300, "2024 0117"), "2024 0117"},
		{"", spacedOut(400, "123456"), "1 2 3 4 5 6"}, // as on an axis
		{"", "BT /F 10 Tf 50 700 Td [(either) -300 (x) -300 (or) -300 (y) -300 (is) -300 (a) -300 (file)] TJ ET",
			"either x or y is a file"},
	}
	for _, gap := range []int{150, 200, 300, 500, 800} {
		cases = append(cases, pageCase{"", spacedOut(gap, line), line})
	}
	wantPages(t, cases)
}

func TestADropCapOfAPDFStartsItsWord(t *testing.T) {
	beside := func(first string) string { return linesAt(82, 700, first, "there was a king", "who had a cat") }
	const rest = " there was a king who had a cat"
	initial := sizedAt(42, 48, 676, "O")
	wantPages(t, []pageCase{
		{"", initial + beside("nce upon a time"), "Once upon a time" + rest},
		{"", beside("nce upon a time") + initial, "Once upon a time" + rest},
		{"", wordAt(82, 712, "above it") + initial + beside("nce"), "above it Once" + rest},
		{"", "BT /F 30 Tf 50 700 Td (O) Tj /F 10 Tf (nce upon a time) Tj ET", "Once upon a time"},
		{"", sizedAt(42, 53, 676, "A") + beside(" long time ago"), "A long time ago" + rest},
		{"", sizedAt(42, 48, 676, "Q") + beside("Why"), "Why .*Q .*"},
	})
}

func wDropCap(letter string) string {
	return wPara(`<w:framePr w:dropCap="drop" w:lines="3" w:wrap="around" w:vAnchor="text" w:hAnchor="text"/>`,
		wRun(wVal("position", -10)+wVal("sz", 110), letter))
}

func TestADropCapOfAWordFileStartsItsWord(t *testing.T) {
	t.Parallel()
	body := wDropCap("O") + wLine("nce upon a time") + wDropCap("A") + wLine(" king")
	startBare(t).wantPages(t, docx(t, body, nil), "Once upon a time\nA king")
}

func TestTrackedChangesAreDrawnWithTheirMarks(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	const blank = "\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0" // so that only the mark has ink
	for _, change := range []string{"del", "ins"} {
		body := wDropCap("i") + wLine("t") + wLine("") + wLine("") + wLine("") +
			wPara("", `<w:`+change+` w:id="1" w:author="A">`+wText(blank)+`</w:`+change+`>`)
		if ink := inkIn(c.view(printableDocx(t, body)).picture(t)); ink.Dy() < 100 {
			t.Errorf("%s: got ink only in %v, want its mark four lines further down", change, ink)
		}
	}
}
