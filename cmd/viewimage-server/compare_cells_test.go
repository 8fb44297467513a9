package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sheetOf parts rows at ; and cells at |. A cell is a text, a number, which ~ shows as money, or result=formula.
func sheetOf(cells string) (rows string) {
	for row := range strings.SplitSeq(cells, ";") {
		rows += "<row>"
		for cell := range strings.SplitSeq(row, "|") {
			value, formula, hasFormula := strings.Cut(cell, "=")
			attributes := ""
			if number, isMoney := strings.CutPrefix(value, "~"); isMoney {
				value, attributes = number, ` s="1"`
			} else if _, err := strconv.ParseFloat(value, 64); err != nil && value != "" {
				attributes = ` t="str"`
			}
			switch {
			case formula == "&":
				formula = `<f t="shared" si="0"/>`
			case strings.HasPrefix(formula, "&"): // in B1, and shared with B2
				formula = `<f t="shared" ref="B1:B2" si="0">` + formula[1:] + "</f>"
			case hasFormula:
				formula = "<f>" + formula + "</f>"
			}
			rows += fmt.Sprintf("<c%s>%s<v>%s</v></c>", attributes, formula, value)
		}
		rows += "</row>"
	}
	return rows
}

func (r reply) wantCellEdits(t testing.TB, want ...string) {
	t.Helper()
	var got []string
	for _, change := range r.Result.Meta.Diff.Changes {
		got = append(got, fmt.Sprintf("%s %s>%s", change.Cell, change.BeforeText, change.AfterText))
	}
	if !slices.Equal(got, want) || r.Result.IsError {
		t.Errorf("got the changes %q, want %q, in:\n%s", got, want, r.text())
	}
}

func TestCellsAreComparedByWhatTheyStore(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for _, pair := range [][]string{
		{"~1.004", "~1.002", "A1 1.00 (1.004)>1.00 (1.002)"},
		{"~0.999999999999999", "~0.999999999999998", "A1 1.00 (0.999999999999999)>1.00 (0.999999999999998)"},
		{"2|4=A1*2", "2|4=A1+2", "B1 4 (=A1*2)>4 (=A1+2)"},
		{"2|4=A1*2", "2|4", "B1 4 (=A1*2)>4"},
		{"2|2=A1", "2|2=$A$1", "B1 2 (=A1)>2 (=$A$1)"},
		{"2|2|2=A1", "2|2|2=B1", "C1 2 (=A1)>2 (=B1)"},
		{`a=IF(1,"a","b")`, `a=IF(1,"a","B")`, `A1 a (=IF(1,"a","b"))>a (=IF(1,"a","B"))`},
		{"2|4=&A1*2;2|4=&", "2|4=A1*2;2|4=A1*2", "B2 4 (=A2*2)>4 (=A1*2)"},

		// These only tell which program saved the file.
		{"~0.30000000000000004|765.20707721826547", "~0.3|765.207077218265"},
		{"5.5511151231257827E-17=0.1+0.2-0.3", "0=0.1+0.2-0.3"},
		{"2|4=&A1*2;3|6=&", "2|4=A1*2;3|6=A2*2"},
		{"2|=sum( A1 ) * .50 * TRUE", "2|1=SUM(A1)*0.5*TRUE()"},

		// References follow their cells.
		{"a|1|2=B1*2;c|3|6=B2*2;sum|4=SUM(B1:B2)", "a|1|2=B1*2;b|0;c|3|6=B3*2;sum|4=SUM(B1:B3)", "A2 >b | 0"},
		{"a|1;b|2;c|0;sum|3=SUM($B$1:$B$3)", "a|1;b|2;sum|3=SUM($B$1:$B$2)", "A3 c | 0>"},
		{"a|1|=B1*2;c|3|=SUM(B:B)", "a|x|1|=C1*2;c|y|3|=SUM(C:C)", "B1 >(column) x | y"},
		{"a|1;c|1;sum|1=B2", "a|1;b|1;c|1;sum|1=B2+0", "A2 >b | 1", "B4 1 (=B2)>1 (=B2+0)"},
	} {
		before, after := workbookOf(t, sheetOf(pair[0])), workbookOf(t, sheetOf(pair[1]))
		c.compareWords(before, after).wantCellEdits(t, pair[2:]...)
	}
	c.compareWords(workbookOf(t, `<row><c t="b"><v>1</v></c></row>`), workbookOf(t, sheetOf("TRUE"))).
		wantCellEdits(t, "A1 TRUE (1)>TRUE (text)")
	book := func(cells, formula string) string { return workbookOf(t, sheetOf(cells), sheetOf("x|7="+formula)) }
	c.compareWords(book("a|7", "'Part 1'!B1+A1"), book("new;a|7", "'Part 1'!B2+A1")).wantCellEdits(t, "A1 >new")
	c.compareWords(book("a|7", "B1"), book("new;a|7", "B2")).wantCellEdits(t, "B1 7 (=B1)>7 (=B2)", "A1 >new")
}

func TestColumnsAreMatchedAsRowsAre(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	const before = "Item|Count|Price;nut|1|10;bolt|2|20"
	for _, pair := range [][]string{
		{"Item|Tax|Count|Price;nut|5|1|10;bolt|6|2|20", "B1 >(column) Tax | 5 | 6"},
		{"Item|Price;nut|10;bolt|20", "B1 (column) Count | 1 | 2>"},
		{"Item|Tax|Count|Price;nut|5|7|10;pin|5|3|30;bolt|6|2|20", "B1 >(column) Tax | 5 | 6", "C2 1>7",
			"A3 >pin | 5 | 3 | 30"},
		{"Item|Count|Price;pin|3|30;nut|1|11;bolt|2|21", "A2 >pin | 3 | 30", "C3 10>11", "C4 20>21"},
		{"Item||Count|Price;nut||1|10;bolt||2|20", "B1 >(empty columns: 1)"},
		{"Item|Count|Price;;;nut|1|10;bolt|2|20", "A2 >(empty rows: 2)"},
	} {
		c.compareWords(workbookOf(t, sheetOf(before)), workbookOf(t, sheetOf(pair[0]))).wantCellEdits(t, pair[1:]...)
	}
}

func TestSavingAWorkbookAgainChangesNoCell(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	dir, cells := tempDir(t), "~765.20707721826547|=&A1/3;~0.30000000000000004|=&;=sum(A1:B2)|=IF(A1>0,TRUE,1E3)"
	written := workbookOf(t, sheetOf(cells))
	output(t, exec.Command("soffice", "-env:UserInstallation=file://"+dir, "--headless", "--convert-to", "xlsx",
		"--outdir", dir, written))
	r := startBare(t).compareWords(written, filepath.Join(dir, "a.xlsx"))
	r.wantCellEdits(t)
	wantParts(t, r.text(), "equivalent")

	start(t).compareWords(workbookOf(t, sheetOf("~1.004")), workbookOf(t, sheetOf("~1.002"))).
		wantCellEdits(t, "A1 1.00 (1.004)>1.00 (1.002)")
}

func TestAValueThatChangesItsColumnIsAChangeThoughTextFlows(t *testing.T) {
	heavy(t)
	t.Parallel()
	const table = "%s\n\n| Item | Debit | Credit |\n|---|---|---|\n| Rent | %s |\n| Fee | 5 | |\n| Sale | | 70 |\n"
	before := byPandoc(t, "a.docx", fmt.Sprintf(table, "One. Two.", "900.00 |"))
	after := byPandoc(t, "b.docx", fmt.Sprintf(table, "One.\n\nTwo.", "| 900.00"))
	for _, c := range []*client{start(t), startBare(t)} {
		wantParts(t, c.compare(before, after, nil).text(), `"900.00 (column 2)" to "900.00 (column 3)"`)
	}
	wider := byPandoc(t, "c.docx", "One. Two.\n\n| No | Item | Debit | Credit |\n|-|-|-|-|\n"+
		"| | Rent | 900.00 | |\n| | Fee | 5 | |\n| | Sale | | 70 |\n")
	wantParts(t, startBare(t).compare(before, wider, nil).text(), `1 change`, `added on page 1: "No"`)
}

func TestASheetThatGrowsAtItsEndHasOneChange(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	const rows = "Item|Qty|Price;Apple|3|1.5;Pear|4|2.5;Plum|5|3.5;Fig|6|4.5"
	c, before := start(t), workbookOf(t, sheetOf(rows))
	c.compareWords(before, workbookOf(t, sheetOf(rows+";Kiwi|7|5.5"))).wantCellEdits(t, "A6 >Kiwi | 7 | 5.5")
	c.compareWords(before, workbookOf(t, sheetOf(strings.ReplaceAll(rows, ";", "|x;")+"|x"))).
		wantCellEdits(t, "D1 >(column) x | x | x | x | x")
}

func TestExactListsWhatNoPixelShowsBesideWhatDoes(t *testing.T) {
	needLibreOffice(t)
	before, after := workbookOf(t, sheetOf("Draft;a;b;~1.004")), workbookOf(t, sheetOf("Final;a;b;~1.002"))
	wantParts(t, start(t).compare(before, after, object{"exact": true}).text(), "3 changes", "cell A4", "(1.002)")
}

func TestAFilledHeadingThatGrowsIsOneChange(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	filled := func(heading string) string {
		return workbookOf(t, strings.ReplaceAll(sheetOf(heading), "<c ", `<c s="5" `)+sheetOf("Plan|1;Build|2;Ship|3"))
	}
	start(t).compareWords(filled("Task|W1|W2"), filled("Task|W1|W2|W3")).wantCellEdits(t, "D1 >W3")
}
