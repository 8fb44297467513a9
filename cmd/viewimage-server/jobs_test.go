package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These are the jobs of docs/guide.md. A first call uses only what the user's question says, and each later one is
// taken from the reply before it.

func TestJobFindAClause(t *testing.T) {
	a := newAgent(t)
	for _, pdf := range must(filepath.Glob(filepath.Join(shared(t, "tables"), "*.pdf"))) {
		a.copyIn(pdf, filepath.Join("reports", filepath.Base(pdf)))
	}
	found := a.call(`read_document {"path":"reports","find":"must be made clear"}`)
	wantParts(t, found.text(), "1 match in 33 documents", "us-034.pdf, page 1: ")
	a.wantShown(a.follow(found), "must be made clear", "accompanying any table")
	a.wantAsInTheGuide("Find a clause in a folder of PDFs")
}

// convertInto has LibreOffice save files in another format, in the project.
func (a *agent) convertInto(format string, arguments ...string) {
	output(a.t, exec.Command(needProgram(a.t, "soffice"), append([]string{
		"-env:UserInstallation=file://" + filepath.ToSlash(tempDir(a.t)),
		"--headless", "--convert-to", format, "--outdir", a.project,
	}, arguments...)...))
}

// graduates joins the halves of a table that a US government report prints on two pages, as the ICDAR 2013 competition
// labelled them. It has a row for each state, and a column for each of 19 years.
func graduates(t *testing.T) (rows [][]string) {
	const years, yearsInFirstHalf = 19, 10
	var tables [][][5]any // each cell's first row and column, its last, and its text
	check(t, json.Unmarshal(must(os.ReadFile(shared(t, "tables/us-018.json"))), &tables))
	for half, cells := range tables[:2] {
		for _, cell := range cells {
			row, column := int(cell[0].(float64)), int(cell[1].(float64))
			for len(rows) <= row {
				rows = append(rows, make([]string, 1+years))
			}
			if half == 0 || column > 0 {
				rows[row][column+half*yearsInFirstHalf] = cell[4].(string)
			}
		}
	}
	return rows
}

// cellsOfRow reads the row of a pipe table that holds some cell.
func cellsOfRow(t *testing.T, text, cell string) []string {
	for line := range strings.Lines(text) {
		if cells := strings.Split(line, " | "); line[0] == '|' && slices.Contains(cells, cell) {
			return cells
		}
	}
	t.Fatalf("want a row with %q in:\n%s", cell, text)
	return nil
}

func TestJobReadAnAmount(t *testing.T) {
	a := newAgent(t)
	var table bytes.Buffer
	check(t, csv.NewWriter(&table).WriteAll(graduates(t)))
	const commasQuotesUTF8English = "--infilter=CSV:44,34,76,1,,1033"
	a.convertInto("xlsx", commasQuotesUTF8English, write(t, filepath.Join(tempDir(t), "graduates.csv"), table.Bytes()))

	text := a.call(`read_document {"path":"graduates.xlsx","find":"Oregon"}`).text()
	column := slices.Index(cellsOfRow(t, text, "2019–20"), "2019–20")
	if got := cellsOfRow(t, text, "Oregon")[column]; got != "34690" {
		t.Errorf("got %s for Oregon in 2019–20, want the report's 34690, in:\n%s", got, text)
	}
	a.wantAsInTheGuide("Read an amount from a wide workbook")
}

func TestJobCompareContracts(t *testing.T) {
	a := newAgent(t)
	licence := func(version string) string {
		text := must(os.ReadFile(needFile(t, "/usr/share/common-licenses/GFDL-"+version, "Debian has it")))
		return write(t, filepath.Join(tempDir(t), "licence-"+version+".txt"), text)
	}
	a.convertInto("docx", licence("1.2"), licence("1.3"))

	first := a.call(`compare_images {"before":"licence-1.2.docx","after":"licence-1.3.docx"}`)
	a.wantShown(first, "November 2002", "November 2008", "RELICENSING")
	rest := a.follow(first)
	a.wantShown(rest, "remain in full compliance", "any rights to use it")
	// These are all the places that `git diff --word-diff` finds in the two texts, whose lines also break anew.
	wantParts(t, first.text()+rest.text(), "different: 14 changes",
		`"1.2, November 2002" to "1.3, 3 November 2008"`, `"2000,2001,2002" to "2000, 2001, 2002, 2007, 2008"`,
		`02110-1301 USA" to "<https://fsf.org/>"`, `"The \"publisher\" means any person`,
		`: "for"`, `: "other"`, `: "otherwise"`, `"sublicense" to "sublicense,"`, `"the Document" to "it"`,
		`"if you cease all violation`, `"copies, or rights," to "copies or rights"`,
		`remain in full compliance" to "License. If your rights`, "11. RELICENSING", `"1.2" to "1.3"`)
	a.wantAsInTheGuide("List what changed between two contracts")
}

// wantListed checks that a comparison lists just these changes, each by how its line starts.
func (r reply) wantListed(t *testing.T, starts ...string) {
	t.Helper()
	wantParts(t, r.text(), fmt.Sprintf("different: %d changes.", len(starts)))
	for i, start := range starts {
		wantParts(t, r.text(), fmt.Sprintf("\n%d. %s", i+1, start))
	}
}

func wantColours(t *testing.T, r reply, colours ...color.RGBA) {
	t.Helper()
	for _, want := range colours {
		if !showsColour(r.picture(t), want) {
			t.Errorf("want the colour %v in the picture of:\n%s", want, r.text())
		}
	}
}

func TestJobTriageAPlaywrightRun(t *testing.T) {
	a := newAgent(t)
	runner := func(snapshots string, variables ...string) *exec.Cmd {
		cmd := exec.Command(needProgram(t, "node"), peer(t, "playwright/cli.js"), "test",
			"--update-snapshots="+snapshots, "--config", filepath.Join(repo, "scripts", "peers", "suite"))
		cmd.Env = append(append(os.Environ(), variables...), "PROJECT="+a.project,
			"CHROMIUM="+needProgram(t, "chromium"), "SITE="+filepath.Join(templates(t), "startbootstrap-sb-admin-2"))
		return cmd
	}
	output(t, runner("all"))
	log, _ := runner("none", "RELEASE=1").CombinedOutput() // it is meant to fail
	wantParts(t, string(log), "3 failed", "1 passed")

	r := a.call(`compare_images {"before":"test-results/**/*-expected.png","after":"test-results/**/*-actual.png"}`)
	r.wantListed(t, "changed on pages-cards/cards-actual.png", "changed on pages-login/login-actual.png",
		"added on pages-tables/tables-actual.png", "moved on pages-tables/tables-actual.png")
	wantParts(t, r.text(), "from #4e73df to #1cc88a", "by 66 px down")
	a.wantShown(r, "$40,000", "$46,000", "Export failed")
	wantColours(t, r, color.RGBA{R: 0x1c, G: 0xc8, B: 0x8a})
	a.wantAsInTheGuide("Triage a Playwright run")
}

func TestJobFindTheScreenshot(t *testing.T) {
	a := newAgent(t)
	var shots []screenshotJob
	for page := range strings.FieldsSeq("login cards buttons tables 404 blank register forgot-password") {
		shots = append(shots, screenshotJob{Page: page + ".html", Width: 1280, Height: 720, Scale: 1})
	}
	playwrightShots(t, filepath.Join(templates(t), "startbootstrap-sb-admin-2"), shots)
	for i, shot := range shots {
		a.copyIn(shot.Output, fmt.Sprintf("screenshots/step-%d.png", i+1))
	}
	found := a.call(`read_document {"path":"screenshots","find":"not found"}`)
	wantParts(t, found.text(), "1 match in 8 documents", "step-5.png, page 1")
	a.wantShown(a.follow(found), "404", "Page Not Found")
	a.wantAsInTheGuide("Find the screenshot with an error")
}

func TestJobCheckAPageAgainstItsMockUp(t *testing.T) {
	a := newAgent(t)
	site := filepath.Join(templates(t), "startbootstrap-landing-page", "dist")
	mockUp := []screenshotJob{{Page: "index.html", Width: 1280, Height: 800, Scale: 1}}
	playwrightShots(t, site, mockUp)
	a.copyIn(mockUp[0].Output, "design/home.png")
	check(t, os.CopyFS(a.path("dist"), os.DirFS(site)))
	slips := strings.NewReplacer(`btn-primary" href="#signup"`, `btn-success" href="#signup"`,
		"Updated For Bootstrap 5", "Updated For Bootstrap 4")
	write(t, a.path("dist/index.html"), []byte(slips.Replace(string(must(os.ReadFile(a.path("dist/index.html")))))))

	r := a.call(`compare_images {"before":"design/home.png","after":"dist/index.html"}`)
	r.wantListed(t, "changed: ", "changed: ")
	wantParts(t, r.text(), "from #0d6efd to #198754", "not fetched, as the page has no network")
	a.wantShown(r, "trap 5", "trap 4")
	wantColours(t, r, color.RGBA{R: 0x0d, G: 0x6e, B: 0xfd}, color.RGBA{R: 0x19, G: 0x87, B: 0x54})
	a.wantAsInTheGuide("Check a page against its mock-up")
}

func TestJobFindAToast(t *testing.T) {
	a := newAgent(t)
	peer(t, "playwright-core")
	stills := tempDir(t)
	output(t, exec.Command(needProgram(t, "node"), filepath.Join(repo, "scripts", "peers", "record-toast.js"),
		needProgram(t, "chromium"), filepath.Join(templates(t), "material-dashboard/pages/notifications.html"), stills))
	film := write(t, filepath.Join(stills, "film.txt"), []byte("file top.png\nduration 3\nfile scrolled.png\n"+
		"duration 4.4\nfile toast.png\nduration 1.2\nfile gone.png\nduration 3.4\nfile gone.png\n"))
	encodeVideo(t, a.path("run.mp4"), "-f concat -i "+film+" -vf fps=25 -t 12 -pix_fmt yuv420p -preset ultrafast")

	found := a.call(`read_document {"path":"run.mp4","find":"Hello, world"}`)
	wantParts(t, found.text(), " in the recording\n\nat 7.4 s, ")
	a.wantShown(a.follow(found), "Hello, world", "mins ago")
	a.wantAsInTheGuide("Find when a toast appears in a recording")
}
