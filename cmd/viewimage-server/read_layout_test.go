package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAWatermarkStandsApartFromTheLinesThatItCrosses(t *testing.T) {
	t.Parallel()
	lines := slices.Repeat([]string{"the tenant shall pay the monthly rent on the first day of each month"}, 12)
	stamp := func(size int, matrix string) string {
		return fmt.Sprintf("q 0.8 g BT /F %d Tf %s Tm (DRAFT) Tj ET Q\n", size, matrix)
	}
	for name, content := range map[string]string{
		"slanted": stamp(60, "0.7 0.7 -0.7 0.7 140 560"),
		"level":   stamp(60, "1 0 0 1 100 640"),
		"small":   stamp(12, "0.87 0.5 -0.5 0.87 110 640") + stamp(12, "0.87 0.5 -0.5 0.87 210 600"),
	} {
		wantPrinted(t, name, content+linesAt(72, 700, lines...), "---\n"+strings.Join(lines, "\n")+"\n\nDRAFT")
	}
	wantPrinted(t, "a heading", stamp(30, "1 0 0 1 72 720")+linesAt(72, 700, lines...), "---\n# DRAFT\n\nthe tenant")
}

func TestParagraphsSideBySideAreRowsIfTheFileHasThemSo(t *testing.T) {
	t.Parallel()
	cell := func(x, y int, name string) string {
		return linesAt(x, y, name+" starts here and then runs on", "through a second line of its words", "and a third.")
	}
	risk1, answer1 := cell(72, 600, "Risk one"), cell(300, 600, "Answer one")
	risk2, answer2 := cell(72, 550, "Risk two"), cell(300, 550, "Answer two")
	wantPrinted(t, "rows", risk1+answer1+risk2+answer2, "and a third. | Answer two starts here")
	wantPrinted(t, "columns", risk1+risk2+answer1+answer2, "and a third.\n\nRisk two starts here")
}

func TestTheHeadOfATableAtTheTopOfAPageIsNoRunningHeader(t *testing.T) {
	t.Parallel()
	content := wordAt(72, 770, "Name") + wordAt(200, 770, "Approved") + wordAt(300, 770, "Rejected") +
		wordAt(72, 745, "Budget") + wordAt(300, 745, "Smith")
	wantPrinted(t, "two rows", content, "| Budget |  | Smith |")
}

func TestTheCommandLinePrintsATabAsATab(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(binary, "read", docx(t, "<w:p><w:r><w:t>iv.</w:t><w:tab/><w:t>fourth</w:t></w:r></w:p>", nil))
	cmd.Env = append(os.Environ(), "PATH=") // which leaves out LibreOffice
	if got := output(t, cmd); !strings.Contains(got, "iv.\tfourth") {
		t.Errorf("got %q, want a tab", got)
	}
}

func TestShortLinesBelowTwoColumnsFollowBoth(t *testing.T) {
	t.Parallel()
	column := func(x int, name string) string {
		return linesAt(x, 600, name+" starts here and then runs on", "through a second line of its words", "to "+name)
	}
	content := column(72, "Left") + column(300, "Right") + linesAt(72, 550, "Signed by both.")
	wantPrinted(t, "a closing line", content, "to Right\n\nSigned by both.")
}

func TestASlantedLineIsReadInOnePiece(t *testing.T) {
	t.Parallel()
	c := start(t)
	for _, degrees := range []float64{2, 5, 15, 30, 45, 60, 135, -4, -45} {
		sine, cosine := math.Sincos(degrees * math.Pi / 180)
		content := linesAt(72, 720, "Figures for the year, as the board has seen them")
		for i, label := range []string{"Net sales in all", "Gross margin"} {
			content += fmt.Sprintf("q %f %f %f %f %d 400 cm %s Q ", cosine, sine, -sine, cosine, 200+150*i,
				linesAt(0, 0, label))
		}
		file := textPDF(t, []writtenPage{{content: content}})
		wantParts(t, c.call("read_document", object{"path": file}).text(), "Net sales in all", "Gross margin")
		wantParts(t, c.findText(file, "sales in all").text(), "1 match")
	}
}

const withCourier = "/Resources<</Font<</F 3 0 R/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"

func TestCodeRightUnderProseKeepsItsIndents(t *testing.T) {
	t.Parallel()
	code := strings.Replace(linesAt(72, 708, "for row in rows:", "    if row.ok:", "        save"), "/F ", "/C ", 1)
	file := textPDF(t, []writtenPage{{
		entries: withCourier,
		content: linesAt(72, 720, "Use this loop, if it will fit") + code,
	}})
	wantParts(t, start(t).call("read_document", object{"path": file}).text(), "rows:\n    if row.ok:\n        save")
}

func TestCodeRightUnderATableIsNoRowOfIt(t *testing.T) {
	t.Parallel()
	content := linesAt(72, 720, "Option", "host", "port", "tls") +
		linesAt(200, 720, "Default", "localhost", "80", "off") +
		linesAt(320, 720, "Meaning", "where to listen", "the port", "whether to encrypt") +
		strings.Replace(linesAt(72, 672, "server:", "  host: a.org", "  tls:", "    on: true"), "/F ", "/C ", 1)
	file := textPDF(t, []writtenPage{{entries: withCourier, content: content}})
	wantParts(t, start(t).call("read_document", object{"path": file}).text(), "encrypt |\n\nserver:\n  host: a.org")
}

func TestPlainMarksMakeAChart(t *testing.T) {
	t.Parallel()
	c := start(t)
	var ticks, dots, grid, blanks string
	for at := 0; at <= 100; at += 25 {
		ticks += fmt.Sprintf("97 %d m 100 %[1]d l S ", 500+at)
		label := linesAt(86, 500+at, strconv.Itoa(at/25))
		grid += fmt.Sprintf("100 %d m 300 %[1]d l S ", 503+at) + label
		blanks += fmt.Sprintf("100 %d m 300 %[1]d l S ", 499+at) + label
	}
	const dot = "3 0 m 3 2 2 3 0 3 c -2 3 -3 2 -3 0 c -3 -2 -2 -3 0 -3 c 2 -3 3 -2 3 0 c f"
	for i := range 300 {
		dots += fmt.Sprintf("q 1 0 0 1 %d %d cm %s Q ", 100+i%20*20, 300+i/20*20, dot)
	}
	for name, test := range map[string]struct {
		drawn   string
		isChart bool
	}{
		"bars both ways": {"100 500 30 90 re f 150 440 30 60 re f 200 500 30 150 re f", true},
		"outlined bars":  {"100 500 30 90 re S 150 500 30 60 re S 200 500 30 150 re S", true},
		"a Gantt chart":  {"100 560 90 14 re f 170 535 60 14 re f 230 510 120 14 re f", true},
		"a short line":   {"100 500 m 140 560 l 180 520 l 220 590 l 260 540 l 300 600 l S", true},
		"axes":           {"100 500 m 100 600 l S 100 500 m 300 500 l S " + ticks, true},
		"many dots":      {dots, true},
		"a grid":         {grid, true},
		"linked boxes": {"100 500 80 30 re S 100 600 80 30 re S 140 530 m 140 600 l S " +
			linesAt(120, 510, "Ship") + linesAt(120, 610, "Pack"), true},
		"lines to write on": {blanks, false},
		"fields":            {"100 560 90 18 re S 100 535 160 18 re S 100 510 120 18 re S", false},
		"stripes":           {"100 560 300 18 re f 100 530 300 18 re f 100 500 300 18 re f", false},
		"a frame":           {"100 400 200 250 re S", false},
	} {
		content := "0 0 1 rg " + test.drawn + " 0 g " + linesAt(72, 720, "Net income of the year")
		text := c.call("read_document", object{"path": textPDF(t, []writtenPage{{content: content}})}).text()
		if strings.Contains(text, "[picture]") != test.isChart || strings.Contains(text, "OCR") {
			t.Errorf("%s reads %q", name, text)
		}
	}
}

func TestShortNumberedItemsUnderABulletStayApart(t *testing.T) {
	t.Parallel()
	content := linesAt(72, 720, "- Option") + linesAt(90, 708, "1. first", "2. second")
	text := start(t).call("read_document", object{"path": textPDF(t, []writtenPage{{content: content}})}).text()
	wantParts(t, text, "- Option\n  1. first\n  2. second")
}
