package main

import (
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
