package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// typeset makes a report of lines. One that starts with | is a table's row, one with * has a bullet, one with # a
// rule below it, and one with % is a picture with that many of its 16 rows dark. A word that starts with ! is large.
func typeset(t testing.TB, lines []string, margin float64) string {
	var pages []writtenPage
	y, width := 0.0, 612-2*margin
	textAt := func(x float64, text string) (content string) {
		for word := range strings.FieldsSeq(text) {
			word, isLarge := strings.CutPrefix(word, "!")
			content += fmt.Sprintf("/F %d Tf (%s )Tj ", map[bool]int{false: 10, true: 13}[isLarge], word)
		}
		return fmt.Sprintf("BT %.2f %.2f Td %s ET\n", x, y, content)
	}
	for _, line := range lines {
		height := map[bool]float64{false: 14.3, true: 110}[line[0] == '%']
		if y -= height; y < margin {
			y, pages = 792-margin-height, append(pages, writtenPage{})
		}
		content := &pages[len(pages)-1].content
		switch line[0] {
		case '|':
			for i, cell := range strings.Split(line[1:], "|") {
				x := margin + float64(i)*width/3
				*content += fmt.Sprintf("0.5 w %.2f %.2f %.2f 14.3 re S ", x, y-3, width/3) + textAt(x+5, cell)
			}
		case '*':
			*content += fmt.Sprintf("%.2f %.2f 3.7 3.7 re f ", margin, y+1) + textAt(margin+14, line[1:])
		case '#':
			*content += fmt.Sprintf("%.2f %.2f %.2f 0.75 re f ", margin, y-11, width) + textAt(margin, line[1:])
			y -= 14.3
		case '%':
			dark := len(line[1:])
			*content += fmt.Sprintf("q 200 0 0 96 %.2f %.2f cm BI /W 1/H 16/BPC 8/CS/G/F/AHx ID %s%s> EI Q ",
				margin, y, strings.Repeat("e0", 16-dark), strings.Repeat("20", dark))
		default:
			*content += textAt(margin, line)
		}
	}
	for i := range pages {
		pages[i].content += linesAt(280, 30, fmt.Sprintf("Page %d of %d", i+1, len(pages)))
	}
	return textPDF(t, pages)
}

func reportLines() (lines []string) {
	for i, words := range slices.Collect(slices.Chunk(randomWords(1100), 10)) {
		switch text := strings.Join(words, " "); {
		case i >= 36 && i < 52:
			lines = append(lines, fmt.Sprintf("|2024-01-05|%s|%d,%03d.00", words[0], i, 17*i))
		case i >= 60 && i < 66:
			lines = append(lines, "*"+text)
		case i%25 == 5:
			lines = append(lines, "#"+text)
		case i == 86:
			lines = append(lines, "%"+strings.Repeat("x", 12))
		default:
			lines = append(lines, text)
		}
	}
	return lines
}

func TestOneEditOfAReportIsOneChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, lines := start(t), reportLines()
	with := func(at, drop int, more ...string) []string {
		return slices.Replace(slices.Clone(lines), at, at+drop, more...)
	}
	clause := []string{"A new clause is here, and it goes on", "for as long as it must", "and then ends."}
	before, raised := typeset(t, lines, 72), strings.Replace(lines[40], "40,", "1,240,", 1)
	for name, edit := range map[string]struct {
		lines  []string
		margin float64
		want   []string
	}{
		"margins":   {lines, 83.4, nil},
		"clause":    {with(2, 0, clause...), 72, []string{"added >A new clause"}},
		"cut":       {with(1, 3), 72, []string{"removed " + lines[1][:12] + ">"}},
		"new page":  {with(108, 0, slices.Repeat(clause, 14)...), 72, []string{"added >A new clause"}},
		"row":       {with(40, 0, "|2024-01-05|Fee|9.00"), 72, []string{"added >2024-01-05 F"}},
		"cell":      {with(40, 1, raised), 72, []string{"changed 40,680.00>1,240,680.00"}},
		"item":      {with(62, 0, "*One more"), 72, []string{"added >One more"}},
		"size":      {with(20, 1, "!"+lines[20]), 72, []string{"changed >"}},
		"picture":   {with(86, 1, "%"+strings.Repeat("x", 13)), 83.4, []string{"changed >"}},
		"a picture": {with(33, 0, "%xxx"), 72, []string{"added >"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.compareWords(before, typeset(t, edit.lines, edit.margin)).wantEdits(t, edit.want...)
		})
	}
}

func TestAMoveInAPDFThatHasFlowedComesWithAWarning(t *testing.T) {
	heavy(t)
	t.Parallel()
	const warning = "order of reading is inferred"
	c, lines := start(t), reportLines()
	r := c.compareWords(typeset(t, lines, 72), typeset(t, slices.Concat(lines[1:], lines[:1]), 72))
	r.wantEdits(t, "moved "+lines[0][:12]+">"+lines[0][:12])
	wantParts(t, r.text(), warning)
	if got := c.compareWords(typeset(t, lines, 72), typeset(t, lines[1:], 72)).text(); strings.Contains(got, warning) {
		t.Errorf("got %q, want no such warning for one edit", got)
	}
}

func TestAWordFileThatFlowsKeepsItsSignsAndCutWords(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	file := func(margin int) string {
		text := strings.Join(randomWords(120), "-conforming { → } ")
		return wordFile(t, wText(text)+fmt.Sprintf(`</w:p><w:p><w:pPr><w:sectPr><w:pgSz w:w="12240" w:h="15840"/>
			<w:pgMar w:left="%d" w:right="1440" w:top="1440" w:bottom="1440"/></w:sectPr></w:pPr>`, margin),
			map[string]string{})
	}
	r := start(t).compareWords(file(1440), file(2100))
	r.wantEdits(t)
	wantParts(t, r.text(), "only flow")
}

func TestAnAddedBookmarkIsNoRenaming(t *testing.T) {
	heavy(t)
	t.Parallel()
	marked := func(titles ...string) string {
		var bookmarks []string
		for i, title := range titles {
			next := map[bool]string{true: fmt.Sprintf("/Next %d 0 R", i+6)}[i+1 < len(titles)]
			bookmarks = append(bookmarks, "<</Title("+title+")"+next+">>")
		}
		return textPDF(t, prose(1), bookmarks...)
	}
	c := start(t)
	c.compareWords(marked("B", "C"), marked("A", "B", "C")).wantEdits(t, "added >[bookmark: A")
	c.compareWords(marked("A", "B", "C"), marked("A", "C")).wantEdits(t, "removed [bookmark: B>")
	c.compareWords(marked("A", "B"), marked("A", "D")).wantEdits(t, "changed [bookmark: B>[bookmark: D")
}

// withFooter makes a Word file whose footer counts its pages.
func withFooter(t *testing.T, body, footer, section string) string {
	const space = ` xmlns:w="` + officeSchemas + `wordprocessingml/2006/main"` + drawingPrefixes
	line := wPara("", wText(footer+", page "), wField("", "PAGE", wText("1")), wText(" of "),
		wField("", "NUMPAGES", wText("1")))
	body += wTag("sectPr", `<w:footerReference w:type="default" r:id="r1"/>`, section)
	return openXMLFile(t, "a.docx", "word/document.xml", "wordprocessingml.document", map[string]string{
		"word/document.xml":            `<w:document` + space + `>` + wTag("body", body) + `</w:document>`,
		"word/footer.xml":              `<w:ftr` + space + `>` + line + `</w:ftr>`,
		"word/_rels/document.xml.rels": officeLinks("footer", "footer.xml"),
	})
}

func TestAPageNumberMayBePrintedInAnyFormOrNotAtAll(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	c, body := start(t), wPara("", wText("Pay within "), wRun("<w:strike/>", "thirty"))
	for _, section := range []string{
		`<w:pgNumType w:fmt="lowerRoman"/>`, `<w:pgNumType w:fmt="upperLetter"/>`, "<w:titlePg/>",
	} {
		r := c.call("read_document", object{"path": withFooter(t, body, "Draft", section)})
		wantParts(t, r.text(), "Pay within [deleted: thirty]")
	}
}

func TestAWordFilesFooterIsComparedOnce(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	file := func(footer string, pages ...string) string {
		body := ""
		for _, text := range pages {
			body += wPara("<w:pageBreakBefore/>", wText(text))
		}
		return withFooter(t, body, footer, "")
	}
	c, before := start(t), file("Draft", "Rent is due", "Keys are kept", "Pets may stay")
	c.compareWords(before, file("Draft", "Cover letter", "Rent is due", "Keys are kept", "Pets may stay")).
		wantEdits(t, "added >Cover letter")
	c.compareWords(before, file("Final copy", "Rent is due", "Keys are kept", "Pets may stay")).
		wantEdits(t, "changed Draft>Final copy")
	wantParts(t, c.call("read_document", object{"path": before}).text(), "page (page number) of (page count)")
}

func TestMarginsInLargerTypeThanTheTextAreNoChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	file := func(lines []string) string {
		var pages []writtenPage
		for page := range slices.Chunk(lines, 40) {
			margins := linesAt(72, 760, "Acme lease") + linesAt(280, 30, fmt.Sprint("Page ", len(pages)+1))
			pages = append(pages, writtenPage{
				content: strings.ReplaceAll(margins, "/F 10", "/F 13") + linesAt(72, 700, page...),
			})
		}
		return textPDF(t, pages)
	}
	var lines []string
	for words := range slices.Chunk(randomWords(1200), 10) {
		lines = append(lines, strings.Join(words, " "))
	}
	c := start(t)
	c.compareWords(file(lines), file(lines[3:])).wantEdits(t, "removed "+lines[0][:12]+">")
	c.compareWords(file(lines), file(lines[40:])).wantEdits(t, "removed Acme lease "+lines[0][:1]+">")
}

func TestLooksBesideAnEditAreCompared(t *testing.T) {
	heavy(t)
	t.Parallel()
	const pushed = "an edit pushes aside"
	line := func(start, more string, slant float64) string {
		return textPDF(t, []writtenPage{{content: linesAt(72, 720, start+" euros are due each month") + more +
			fmt.Sprintf("q 1 0 %f 1 236 720 cm %s Q ", slant, linesAt(0, 0, "without liability"))}})
	}
	c, before := start(t), line("4,000", "", 0)
	c.compareWords(before, line("4,500", "", 0.21)).wantEdits(t, "changed 4,000>4,500", "changed >")
	c.compareWords(before, line("4,500", "0.6 w 236 718.6 m 303 718.6 l S ", 0)).
		wantEdits(t, "changed 4,000>4,500", "changed >")
	r := c.compareWords(before, line("14,500", "", 0))
	r.wantEdits(t, "changed 4,000>14,500")
	wantParts(t, r.text(), pushed)
	if got := c.compareWords(before, line("4,500", "", 0)).text(); strings.Contains(got, pushed) {
		t.Errorf("got %q, want no such note where nothing was pushed", got)
	}
	page := func(lines ...string) string { return textPDF(t, []writtenPage{{content: linesAt(72, 720, lines...)}}) }
	r = c.compareWords(page("No claim by any", "third-party stands"), page("No claim by any third-", "party stands"))
	wantParts(t, r.text(), "Where text has flowed")
}

func TestAChartOfThinLinesIsComparedWhereTextHasFlowed(t *testing.T) {
	heavy(t)
	t.Parallel()
	page := func(toALine int, series string) string {
		var lines []string
		for line := range slices.Chunk(randomWords(60), toALine) {
			lines = append(lines, strings.Join(line, " "))
		}
		chart := "0.75 w 100 200 300 200 re S " + series + " S"
		return textPDF(t, []writtenPage{{content: linesAt(72, 720, lines...) + chart}})
	}
	const rising, falling = "100 220 m 250 260 l 400 380 l", "100 380 m 250 340 l 400 220 l"
	c := start(t)
	c.compareWords(page(10, rising), page(8, rising)).wantEdits(t)
	c.compareWords(page(10, rising), page(8, falling)).wantEdits(t, "changed >")
}

func TestStrikingAParagraphIsOneChange(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	clause := strings.Repeat("The supplier shall deliver the goods within thirty days of the order. ", 6)
	file := func(format string) string {
		return printableDocx(t, wLine("Terms")+wPara("", wRun(`<w:sz w:val="28"/>`+format, clause))+wLine("Signed"))
	}
	start(t).compare(file(""), file("<w:strike/>"), nil).wantChanges(t, "different", "changed 1")
}

func TestTickingABoxIsOneChange(t *testing.T) {
	t.Parallel()
	form := func(state, mark string) string {
		drawn := "0.8 0.85 1 rg 0 0 20 20 re B 0 g " + mark
		entries := "/Annots[<</Subtype/Widget/F 4/FT/Btn/T(agreed)/Rect[200 400 220 420]/V/" + state + "/AS/" + state +
			"/AP<</N<</" + state + " 5 0 R>>>>>>]"
		return textPDF(t, []writtenPage{{entries, linesAt(72, 700, "I agree to the terms above")}},
			fmt.Sprintf("<</Subtype/Form/BBox[0 0 20 20]/Length %d>>\nstream\n%s\nendstream", len(drawn), drawn))
	}
	start(t).compare(form("Off", ""), form("Yes", "5 5 10 10 re f"), nil).wantChanges(t, "different", "changed 1")
}

func TestATurnedPageIsListedBesideItsEdit(t *testing.T) {
	t.Parallel()
	page := func(entries, sum string) string {
		lines := linesAt(72, 700, "The tenant shall pay the monthly rent", "of "+sum+" on the first day of each month")
		return textPDF(t, []writtenPage{{entries, lines}})
	}
	r := start(t).compare(page("", "100"), page("/Rotate 180", "900"), nil)
	r.wantChanges(t, "different", "changed 1", "changed 1")
}

func TestIgnoreAndThresholdHoldWhereTextHasFlowed(t *testing.T) {
	heavy(t)
	t.Parallel()
	page := func(grey string, lines ...string) string {
		return textPDF(t, []writtenPage{{content: linesAt(72, 720, lines...) + grey + " g " +
			linesAt(72, 500, "Total amount due")}})
	}
	c := start(t)
	before := page("0", "No claim by any", "third-party stands")
	after := page("0.4", "No claim by any third-", "party stands")
	wantParts(t, c.compare(before, after, object{"threshold": 60}).text(), "1 change", "has flowed")
	wantParts(t, c.compare(before, after, object{"threshold": 128}).text(), "equivalent")
	part := []object{{"x": 60, "y": 270, "width": 200, "height": 40}}
	wantParts(t, c.compare(before, after, object{"ignore": part}).text(), "equivalent: outside the ignored")
}
