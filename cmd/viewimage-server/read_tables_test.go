package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestTablesOfPublicDocuments(t *testing.T) {
	heavy(t)
	t.Parallel()
	scorer, folder := shared(t, "tools/score_tables.py"), shared(t, "tables")
	report := output(t, exec.Command(needProgram(t, "python3"), scorer, folder, binary, "read", "--all"))
	_, figure, _ := strings.Cut(report, "F1 ")
	if score, err := strconv.ParseFloat(strings.TrimSpace(figure), 64); err != nil || score < 0.85 {
		t.Errorf("got\n%s\nwant an F1 of at least 0.85", report)
	}
}

func TestAStatementHasFourColumns(t *testing.T) {
	t.Parallel()
	got := start(t).readText(shared(t, "field/statement.pdf"), 1).text()
	want := `| Date | Item | Debit | Credit |
| --- | --- | --- | --- |
| 03 Jan | Coffee | 4.50 |  |
| 05 Jan | Interest |  | 12.00 |
| 08 Jan | Train | 61.30 |  |`
	if !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestProseAndColumnsAreNoTables(t *testing.T) {
	heavy(t)
	t.Parallel()
	for name, want := range map[string]int{"multicolumn": 1, "google-doc-document": 1, "pdflatex-4-pages": 0} {
		text := output(t, exec.Command(binary, "read", "--all", shared(t, "corpus/pdf/"+name+".pdf")))
		if got := len(regexp.MustCompile(`(?m)^\| --- `).FindAllString(text, -1)); got != want {
			t.Errorf("%s: got %d tables, want %d", name, got, want)
		}
	}
}

// printedByChromium saves a page as a tagged PDF, with no network.
func printedByChromium(t *testing.T, html string) string {
	dir := tempDir(t)
	cmd := exec.Command(needProgram(t, "chromium"), "--headless", "--disable-gpu", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+tempDir(t), "--no-pdf-header-footer",
		"--print-to-pdf="+dir+"/page.pdf", write(t, dir+"/page.html", []byte("<!doctype html>"+html)))
	if os.Geteuid() == 0 { // it does not start otherwise
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	output(t, cmd)
	return dir + "/page.pdf"
}

func TestTablesThatAPDFMarks(t *testing.T) {
	heavy(t)
	t.Parallel()
	var long strings.Builder
	for i := range 70 {
		fmt.Fprintf(&long, "<tr><td>room %c%c<td>is free<td>ask at the desk", 'a'+i/10, 'a'+i%10)
	}
	got := output(t, exec.Command(binary, "read", "--all", printedByChromium(t, `<table>
		<tr><th>Party<th>Duty<th>Due
		<tr><td>Tenant<td>keeps the<br>premises in<br>good repair<td>always
		<tr><td>Owner<td><td>on notice
		<tr><td rowspan=2>Agent<td>collects<td>monthly
		<tr><td colspan=2>nothing else</table>
		<p>The rooms follow.<table><thead><tr><th>Room<th>State<th>Key<tbody>`+long.String()+"</table>")))
	head := "| Room | State | Key |\n| --- | --- | --- |\n"
	wantParts(t, got, `| Party | Duty | Due |
| --- | --- | --- |
| Tenant | keeps the premises in good repair | always |
| Owner |  | on notice |
| Agent | collects | monthly |
|  | nothing else |  |

The rooms follow.

`+head, "2 of 2 ---\n"+head, "| room gj | is free | ask at the desk |")
}
