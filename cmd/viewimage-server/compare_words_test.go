package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func (c *client) compareWords(before, after string) reply {
	return c.call("compare_images", object{"before": before, "after": after})
}

// wantEdits takes the kind and the two texts of each.
func (r reply) wantEdits(t testing.TB, want ...string) {
	t.Helper()
	var got []string
	for _, change := range r.Result.Meta.Diff.Changes {
		got = append(got, fmt.Sprintf("%s %.12s>%.12s", change.Kind, change.BeforeText, change.AfterText))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the changes %q, want %q, in:\n%s", got, want, r.text())
	}
}

func TestContractsGiveTheirTwoChanges(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	before, after := shared(t, "field/contract-v1.docx"), shared(t, "field/contract-v2.docx")
	want := []string{"changed 4,000>4,500", "added >Either party"}
	c := start(t)
	r := c.compareWords(before, after)
	r.wantEdits(t, want...)
	r.picture(t)
	wantParts(t, r.text(), `changed on page 5: "4,000" to "4,500"`)

	dir := tempDir(t)
	output(t, exec.Command("soffice", "-env:UserInstallation=file://"+dir, "--headless", "--convert-to", "pdf",
		"--outdir", dir, before, after))
	c.compareWords(filepath.Join(dir, "contract-v1.pdf"), filepath.Join(dir, "contract-v2.pdf")).wantEdits(t, want...)

	r = startBare(t).compareWords(before, after)
	r.wantEdits(t, want...)
	wantParts(t, r.text(), "Looks were not compared")
}

func TestAnUndrawnWordFileIsNotItsOwnPicture(t *testing.T) {
	t.Parallel()
	file := wordFile(t, wLine("Some terms"), map[string]string{"word/media/a.png": string(fixture("quarters.png"))})
	picture := write(t, tempDir(t)+"/a.png", fixture("quarters.png"))
	wantParts(t, startBare(t).compare(file, picture, nil).text(), "only by its words", "Install LibreOffice")
}

// flowed sets words in lines of so many, with a header and a page number. A word that starts with % is a figure in that
// colour, and one that starts with ! is red.
func flowed(t testing.TB, words []string, toALine int) string {
	var pages []writtenPage
	y := 0
	for line := range slices.Chunk(words, toALine) {
		if y < 140 {
			y = 720
			pages = append(pages, writtenPage{
				content: linesAt(72, 770, "Lease of the premises") + linesAt(300, 30, fmt.Sprint(len(pages)+1)),
			})
		}
		page, text := &pages[len(pages)-1], ""
		figure := ""
		for _, word := range line {
			switch word[0] {
			case '%':
				figure = word[1:]
			case '!':
				text += "1 0 0 rg (" + word[1:] + " )Tj 0 g "
			default:
				text += "(" + word + " )Tj "
			}
		}
		page.content += strings.Replace(linesAt(72, y, "TEXT"), "(TEXT)", text+"()", 1)
		if y -= 14; figure != "" {
			page.content += fmt.Sprintf(" q %s rg 100 %d 120 40 re f Q ", figure, y-45)
			y -= 70
		}
	}
	return textPDF(t, pages)
}

func randomWords(count int) []string {
	r, words := rand.New(rand.NewPCG(5, 5)), make([]string, count)
	for i := range words {
		for range 3 + r.IntN(5) {
			words[i] += string(rune('a' + r.IntN(26)))
		}
	}
	return words
}

func TestTextThatOnlyFlowsIsNoChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(1500)
	words[700], words[1100] = "%0 0 1", "penalty"
	with := func(at int, word string) []string { return slices.Replace(slices.Clone(words), at, at+1, word) }
	before := flowed(t, words, 10)

	r := c.compareWords(before, flowed(t, words, 8))
	r.wantEdits(t)
	wantParts(t, r.text(), "equivalent: the words are the same")
	c.compareWords(before, flowed(t, slices.Insert(with(900, "12"), 3, "not"), 10)).
		wantEdits(t, "changed "+words[900]+">12", "added >not")
	for _, toALine := range []int{10, 8} {
		c.compareWords(before, flowed(t, with(700, "%0 0.7 0"), toALine)).wantEdits(t, "changed >")
		c.compareWords(before, flowed(t, with(1100, "!penalty"), toALine)).wantEdits(t, "changed >")
	}
}

func TestFlowingHidesNoRuleOrFigureInSilence(t *testing.T) {
	heavy(t)
	t.Parallel()
	const rule, roughly = "72 300 m 400 300 l S ", "looks were compared only roughly"
	c, words := start(t), randomWords(60)
	page := func(toALine int, more string) string {
		var lines []string
		for line := range slices.Chunk(words, toALine) {
			lines = append(lines, strings.Join(line, " "))
		}
		return textPDF(t, []writtenPage{{content: linesAt(72, 720, lines...) + more}})
	}
	c.compareWords(page(10, rule), page(8, "")).wantEdits(t, "removed >")
	c.compareWords(page(10, rule), page(8, "1 0 0 RG "+rule)).wantEdits(t, "changed >")
	r := c.compareWords(page(10, rule+"72 200 m 400 200 l S"), page(8, rule)) // as if a page had fewer rows
	wantParts(t, r.text(), roughly)

	table := func(height int, cell string) string {
		return fmt.Sprintf("72 100 300 %d re S ", height) + linesAt(80, 110, cell)
	}
	r = c.compareWords(page(10, table(60, "40")), page(8, table(80, "45")+"72 400 300 90 re f"))
	r.wantEdits(t, "changed 40>45", "added >")
	wantParts(t, r.text(), roughly)
	got := c.compareWords(page(10, table(60, "40")), page(10, table(60, "45"))).text()
	if strings.Contains(got, roughly) {
		t.Errorf("got %q, want no such note where nothing has flowed", got)
	}
}

func TestEveryChangeIsWithinReach(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, words := start(t), randomWords(400)
	edited := slices.Clone(words)
	for i := range 30 {
		edited[10*i] = "other"
	}
	edited[399] = "7"
	r := c.compareWords(flowed(t, words, 10), flowed(t, edited, 10))
	wantParts(t, r.text(), "31 changes", `1. changed on page 1: "`+words[399]+`" to "7"`)
	for range 2 {
		r = c.call("compare_images", r.suggestedCall("compare_images"))
	}
	r.picture(t)
	wantParts(t, r.text(), "after the first 24 changes, 7 more", `7. changed on page 1: "`+words[290])
}

func TestWorkbooksAreComparedByTheirCells(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	book := func(amounts ...int) string {
		rows := ""
		for _, amount := range amounts {
			rows += fmt.Sprintf(`<row><c><v>1</v></c><c s="1"><v>%d</v></c></row>`, amount)
		}
		return workbookOf(t, rows) // the amounts are too wide for their column
	}
	for _, c := range []*client{start(t), startBare(t)} {
		r := c.compareWords(book(1000001, 1234567, 1000003), book(1000001, 1234568, 1000003))
		r.wantEdits(t, "changed 1,234,567.00>1,234,568.00")
		wantParts(t, r.text(), "cell B2")
		c.compareWords(book(1000001, 1000003), book(1000001, 1000002, 1000003)).wantEdits(t, "added >1 | 1,000,00")
	}
}

func TestSheetsAreComparedWhereverTheyStand(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	book := func(sheets ...string) string {
		parts, entries, links := map[string]string{}, "", []string{}
		const space = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"`
		for i, sheet := range sheets {
			name, amount, _ := strings.Cut(sheet, "=")
			parts["xl/"+name+".xml"] = `<worksheet` + space + `><sheetData><row><c t="inlineStr"><is><t>` + name +
				`</t></is></c><c><v>` + amount + `</v></c></row></sheetData></worksheet>`
			entries += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%[2]d"/>`, name, i+1)
			links = append(links, "worksheet", name+".xml")
		}
		parts["xl/workbook.xml"] = `<workbook` + space + drawingPrefixes + `><sheets>` + entries +
			`</sheets></workbook>`
		parts["xl/_rels/workbook.xml.rels"] = officeLinks(links...)
		return openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", parts)
	}
	for _, c := range []*client{start(t), startBare(t)} {
		before := book("Rent=10", "Fees=20", "Tax=30")
		c.compareWords(before, book("Tax=35", "Rent=10", "Fees=20")).
			wantEdits(t, "changed 30>35", "moved sheet Tax>sheet Tax")
		c.compareWords(before, book("Wages=5", "Rent=10", "Fees=20", "Tax=30")).wantEdits(t, "added >sheet Wages")
	}
}

func TestACommentAloneKeepsFilesFromBeingIdentical(t *testing.T) {
	heavy(t)
	t.Parallel()
	form := must(os.ReadFile(shared(t, "field/form.pdf")))
	other := write(
		t,
		filepath.Join(tempDir(t), "a.pdf"),
		[]byte(strings.Replace(string(form), "Check this", "Check that", 1)),
	)
	wantParts(
		t,
		start(t).compareWords(shared(t, "field/form.pdf"), other).text(),
		`"[comment: this]" to "[comment: that]"`,
	)
}

func TestGlobsPairByTheirWildcards(t *testing.T) {
	t.Parallel()
	dir, same, other := tempDir(t), string(fixture("quarters.png")), string(pngOf(noise(64, 48)))
	files := []string{
		"login/home-expected.png", same, "login/home-actual.png", other, "login/home-diff.png", other,
		"cart/top-expected.png", same, "cart/top-actual.png", same,
	}
	for pair := range slices.Chunk(files, 2) {
		write(t, filepath.Join(dir, "run", pair[0]), []byte(pair[1]))
	}
	write(t, filepath.Join(dir, "run.zip"), []byte(zipOfMembers(files...)))
	c := start(t, "--cwd", dir)
	for _, top := range []string{"run", "run.zip"} {
		r := c.compareWords(top+"/**/*-expected.png", top+"/**/*-actual.png")
		changes := r.Result.Meta.Diff.Changes
		if len(changes) != 1 || changes[0].Label != "login/home-actual.png" || changes[0].Kind != "changed" {
			t.Errorf("%s: got %+v, want one change in login/home-actual.png", top, changes)
		}
	}
}

func BenchmarkCompare300Pages(b *testing.B) {
	words := randomWords(126_000)
	edited := slices.Insert(slices.Clone(words), 500, "not")
	edited[60_000], edited[120_000] = "4,500", "never"
	before, after, c := flowed(b, words, 10), flowed(b, edited, 10), start(b)
	for b.Loop() {
		wantParts(b, c.compareWords(before, after).text(), "3 changes")
	}
}
