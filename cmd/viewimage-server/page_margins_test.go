package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// crowded sets a header and a footer right against the text.
func crowded(t testing.TB, words []string, toALine int) string {
	var lines []string
	for line := range slices.Chunk(words, toALine) {
		lines = append(lines, strings.Join(line, " "))
	}
	var pages []writtenPage
	for page := range slices.Chunk(lines, 55) {
		pages = append(pages, writtenPage{content: linesAt(72, 740, "Acme lease") + linesAt(72, 728, page...) +
			linesAt(72, 68, fmt.Sprint("Confidential, page ", len(pages)+1))})
	}
	return textPDF(t, pages)
}

func TestAHeaderThatTouchesTheTextPartsNoSentence(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(1500)
	before := crowded(t, words, 10)
	wantParts(t, c.findText(before, strings.Join(words[548:552], " ")).text(), "1 match")
	wantParts(t, c.findText(before, words[539]+" "+words[550]).text(), "no match")
	c.compareWords(before, crowded(t, slices.Insert(slices.Clone(words), 3, "not"), 9)).wantEdits(t, "added >not")
}

func TestAParagraphsLoneLineIsNoHeaderOrFooter(t *testing.T) {
	heavy(t)
	t.Parallel()
	body := []string{"Some more words that fill", "the middle of the page."}
	path := textPDF(t, []writtenPage{
		{content: linesAt(72, 130, body...) + linesAt(72, 80, "The tenant shall")},
		{content: linesAt(72, 740, "pay the rent.") + linesAt(72, 700, body...)},
	})
	c := start(t)
	for _, words := range []string{"tenant shall pay the rent", "the page. The tenant", "the rent. Some more"} {
		wantParts(t, c.findText(path, words).text(), "1 match")
	}
}

func TestLongHeadersAndFootersPartNoSentence(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(1120)
	framed := func(toAPage int, head func(page int) string) string {
		var pages []writtenPage
		for text := range slices.Chunk(words, toAPage) {
			var lines []string
			for line := range slices.Chunk(text, 10) {
				lines = append(lines, strings.Join(line, " "))
			}
			n := len(pages) + 1
			pages = append(pages, writtenPage{content: head(n) + linesAt(72, 720, lines...) +
				linesAt(72, 60, "Acme Ltd, 1 High Street", "Registered here", "Revision 3", fmt.Sprint("Page ", n))})
		}
		return textPDF(t, pages)
	}
	table := func(page int) string {
		return linesAt(72, 770, "Acme SOP", "Revision 2") + linesAt(300, 770, "QA-001", fmt.Sprint("Sheet ", page)) +
			"70 754 400 26 re 70 767 m 470 767 l 290 754 m 290 780 l S "
	}
	alternate := func(page int) string {
		return linesAt(72, 744, []string{"Findings", "Healthy lives"}[page%2], strings.Repeat("_", 70))
	}
	for _, head := range []func(int) string{table, alternate} {
		path := framed(550, head)
		for _, seam := range []int{550, 1100} {
			wantParts(t, c.findText(path, strings.Join(words[seam-2:seam+2], " ")).text(), "1 match")
		}
	}
	c.compareWords(framed(550, table), framed(500, table)).wantEdits(t)
}

func TestAnAmountThatOtherPagesRepeatIsCompared(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(420)
	payslips := func(toALine int, amounts ...string) string {
		var pages []writtenPage
		for i, amount := range amounts {
			lines := []string{"Payslip", "Net pay " + amount}
			for line := range slices.Chunk(words[60*i:][:60], toALine) {
				lines = append(lines, strings.Join(line, " "))
			}
			pages = append(pages, writtenPage{content: linesAt(72, 740, lines...)})
		}
		return textPDF(t, pages)
	}
	before := payslips(10, "20", "20", "20", "30", "30", "30")
	c.compareWords(before, payslips(8, "20", "20", "30", "30", "30", "30")).wantEdits(t, "changed 20>30")
	longer := c.compareWords(before, payslips(8, "20", "20", "30", "30", "30", "30", "30"))
	wantParts(t, longer.text(), `changed on page 3: "20" to "30"`)
}

func TestAPageThatIsPutBetweenNumberedOnesIsOneChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(60)
	numbered := func(renumbers bool, order ...int) string {
		var pages []writtenPage
		for i, n := range order {
			printed := map[bool]int{false: n, true: i}[renumbers]
			pages = append(pages, writtenPage{content: linesAt(72, 700, words[10*n:][:10]...) +
				linesAt(72, 40, fmt.Sprint("Page ", 51+printed))})
		}
		return textPDF(t, pages)
	}
	before := numbered(false, 0, 1, 2, 3, 4)
	for _, renumbers := range []bool{false, true} {
		for _, order := range [][]int{{0, 1, 5, 2, 3, 4}, {0, 1, 3, 4}, {0, 2, 1, 3, 4}} {
			wantParts(t, c.compareWords(before, numbered(renumbers, order...)).text(), "different: 1 change.")
		}
	}
	wantParts(t, c.compareWords(before, numbered(true, 5, 0, 1, 2, 3, 4)).text(), "were taken for page numbers")
	edited := numbered(false, 0, 1, 2, 3, 4, 5)
	write(t, edited, bytes.Replace(must(os.ReadFile(edited)), []byte("Page 53"), []byte("Page 98"), 1))
	wantParts(t, c.compareWords(before, edited).text(), `"53" to "98"`, "Page 56")
}

func TestAWordFileEqualsItsOwnPDF(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	c, dir := start(t), tempDir(t)
	const margins = `{\rtf1{\header Acme lease\par}{\footer Draft, page \chpgn\par}`
	var body string
	for words := range slices.Chunk(randomWords(1500), 60) {
		body += strings.Join(words, " ") + ` [] end.\par `
	}
	convert := func(format string, files ...string) {
		output(t, exec.Command("soffice", append([]string{"-env:UserInstallation=file://" + dir, "--headless",
			"--convert-to", format, "--outdir", dir}, files...)...))
	}
	convert("docx", write(t, dir+"/a.rtf", []byte(margins+body+"}")),
		write(t, dir+"/b.rtf", []byte(margins+`Preamble\par `+body+"}")))
	convert("pdf", dir+"/a.docx")
	wantParts(t, c.compareWords(dir+"/a.docx", dir+"/a.pdf").text(), "identical")
	c.compareWords(dir+"/a.pdf", dir+"/b.docx").wantEdits(t, "added >Preamble")
}

func TestAWordFileWithOtherMarginsOnlyFlows(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	text := wText(strings.Join(randomWords(200), " "))
	withMargin := func(right int) string {
		return wordFile(t, fmt.Sprintf(`<w:pPr><w:sectPr><w:pgSz w:w="12240" w:h="15840"/>
			<w:pgMar w:left="1440" w:right="%d" w:top="1440" w:bottom="1440"/></w:sectPr></w:pPr>`, right)+text,
			map[string]string{})
	}
	wantParts(t, start(t).compareWords(withMargin(1440), withMargin(2400)).text(), "equivalent")
}

func TestATightTableThatIsPushedDownIsNoChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	c := start(t)
	pushed := func(by float64, lines ...string) string {
		return textPDF(t, []writtenPage{{content: linesAt(72, 740, lines...) + fmt.Sprintf("1 0 0 1 0 %g cm ", -by) +
			linesAt(76, 600, "Item", "Widget", "Gadget") + linesAt(204, 600, "Price", "10", "20") +
			".5 w 72 573.4 250 36 re 72 585.4 250 12 re 200 573.4 m 200 609.4 l S"}})
	}
	for _, by := range []float64{12.2, 12.5, 12.8} {
		c.compareWords(pushed(0, "Terms"), pushed(by, "Terms", "More")).wantEdits(t, "added >More")
	}
}

func TestAFootnoteInFullSizeStandsUnderAShortRule(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(600)
	var lines []string
	for line := range slices.Chunk(words, 10) {
		lines = append(lines, strings.Join(line, " "))
	}
	file := func(onFirst int) string {
		note := "0.5 w 72 152 m 200 152 l S " +
			linesAt(72, 140, slices.Concat([]string{"1 See the annex for more of this"}, lines[54:])...)
		return textPDF(t, []writtenPage{
			{content: linesAt(72, 720, lines[:onFirst]...) + note}, {content: linesAt(72, 720, lines[onFirst:54]...)},
		})
	}
	c.compareWords(file(44), file(40)).wantEdits(t)
	wantParts(t, c.findText(file(44), words[439]+" "+words[440]).text(), "1 match")
}
