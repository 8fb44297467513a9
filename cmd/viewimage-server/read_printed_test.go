package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// The pages are drawn as a browser prints them: each cell is a text of its own, and each bullet is a shape.
func TestPagesPrintedWithoutStyles(t *testing.T) {
	t.Parallel()
	title := "BT /F 20 Tf 72 700 Td (Things to do) Tj ET\n"
	dot := func(x, y int) string { return fmt.Sprintf("%d %d 3 3 re f\n", x, y+2) }
	wordByWord := func(y int, figure string) string {
		return linesAt(72, y, "We") + linesAt(90, y, "had") + linesAt(110, y, figure) + linesAt(124, y, "of them")
	}
	for name, c := range map[string]struct{ content, want string }{
		"cells that stand a space apart": {
			linesAt(72, 700, "Product", "Green apples", "Pears", "Plums") +
				linesAt(135, 700, "Quantity", "12", "2", "7") + linesAt(175, 700, "Price", "3.00", "4.00", "9.00"),
			"| Product | Quantity | Price |\n| --- | --- | --- |\n| Green apples | 12 | 3.00 |\n| Pears | 2 | 4.00 |",
		},
		"figures that end together": {
			linesAt(72, 700, "Green apples", "Pears", "Plums") +
				linesAt(135, 700, "1200") + "BT /F 10 Tf 12 TL 151.68 688 Td (2) Tj T* (7) Tj ET\n" +
				linesAt(200, 700, "3.00", "4.00", "9.00"),
			"| Green apples | 1200 | 3.00 |",
		},
		"a merged cell with a word at a column's edge": {
			linesAt(72, 700, "Ann", "Not known yet", "Bob", "Eve") +
				"BT /F 10 Tf 12 TL 122.02 700 Td (Rome) Tj T* T* (Oslo) Tj T* (Bern) Tj ET\n" +
				linesAt(200, 700, "31", "40", "5", "77"),
			"| Not known yet |  | 40 |",
		},
		"prose whose words are placed one by one": {
			wordByWord(700, "10") + wordByWord(688, "20") + wordByWord(676, "30"),
			"We had 10 of them\nWe had 20 of them",
		},
		"small lines under a heading": {title + linesAt(92, 676, "one", "two", "and so on"), "# Things to do\n\none"},
		"drawn bullets": {
			title + dot(82, 676) + linesAt(92, 676, "one more") + dot(82, 664) + linesAt(92, 664, "two more"),
			"# Things to do\n\n- one more\n- two more",
		},
		"a chart's key": {"1 0 0 rg " + dot(82, 676) + "0 g " + linesAt(92, 676, "Sales"), "---\nSales"},
	} {
		got := output(t, exec.Command(binary, "read", textPDF(t, []writtenPage{{content: c.content}})))
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func wantPrinted(t *testing.T, name, content, want string) {
	t.Helper()
	got := output(t, exec.Command(binary, "read", textPDF(t, []writtenPage{{content: content}})))
	if !strings.Contains(got, want) {
		t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
	}
}

func TestStackedFractions(t *testing.T) {
	t.Parallel()
	small := func(x, y float64, s string) string { return fmt.Sprintf("BT /F 7 Tf %g %g Td (%s) Tj ET\n", x, y, s) }
	bar := func(width float64) string { return fmt.Sprintf("100 702.3 %g 0.4 re f\n", width) }
	before := linesAt(69, 700, "Take 1")
	half := before + small(100, 704, "1") + small(100, 696, "2")
	for name, c := range map[string]struct{ content, want string }{
		"a mixed number": {half + bar(4) + linesAt(107, 700, "tablets"), "Take 1 1/2 tablets"},
		"a full stop":    {half + bar(4) + linesAt(105, 700, "."), "Take 1 1/2."},
		"a sum":          {before + small(100, 704, "a+b") + small(104.2, 696, "c") + bar(12), "(a+b)/c"},
		"a product":      {before + small(101.7, 704, "1") + small(100, 696, "2x") + bar(7.4), "1/(2x)"},
		"an underline":   {linesAt(80, 704, "Pay", "and") + linesAt(100, 704, "12", "30") + bar(11), "Pay 12\nand 30"},
		"a sum line":     {linesAt(100, 716, "18", "12", "30") + bar(11), "18\n12\n30"},
		"a merged cell":  {linesAt(78, 700, "Sum") + linesAt(100, 705, "12", "30") + bar(11), "\n30"},
	} {
		wantPrinted(t, name, c.content, c.want)
	}
}

func TestAFormulaThatIsNotOneLineIsToldOf(t *testing.T) {
	t.Parallel()
	at := func(size, x, y float64, s string) string {
		return fmt.Sprintf("BT /F %g Tf %g %g Td (%s) Tj ET\n", size, x, y, s)
	}
	for name, c := range map[string]struct {
		content string
		isLoose bool
	}{
		"a matrix":              {at(10, 72, 700, "A =") + at(10, 95, 706, "1 2") + at(10, 95, 694, "3 4"), true},
		"tall brackets":         {at(10, 72, 700, "A") + at(30, 80, 696, `\(`) + at(10, 92, 706, "1"), true},
		"a power over an index": {at(10, 72, 700, "x") + at(7, 77, 704, "2") + at(7, 77, 697.5, "i"), true},
		"a power of a power":    {at(10, 72, 700, "e") + at(8, 77.6, 704, "-x") + at(6, 84.3, 707, "2"), true},
		"two powers": {
			at(10, 72, 700, "x") + at(7, 77, 704, "2") + at(10, 81, 700, "y") + at(7, 86, 704, "3"), false,
		},
		"a fraction on its own": {
			at(10, 72, 707, "a+b") + "72 702.5 17 0.4 re f\n" + at(10, 78, 693, "c"), true,
		},
		"a power":         {at(10, 72, 700, "E = mc") + at(7, 103.4, 704, "2"), false},
		"lines of sums":   {linesAt(72, 700, `a = \(b + c\)`, "d = e + f"), false},
		"a line of a sum": {linesAt(100, 716, "18", "12", "30") + "100 702.3 11 0.4 re f\n", false},
	} {
		path := textPDF(t, []writtenPage{{content: c.content}})
		got := output(t, exec.Command(binary, "read", path))
		if strings.Contains(got, "may read as loose signs") != c.isLoose {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestPrintedCheckBoxes(t *testing.T) {
	t.Parallel()
	at := func(x, y int, drawing string) string { return fmt.Sprintf("q 1 0 0 1 %d %d cm %s Q\n", x, y, drawing) }
	const square, tick = "0 0 8 8 re S ", "2 4 m 3.5 2 l 6.5 6 l S "
	const circle = "8 4 m 8 6.2 6.2 8 4 8 c 1.8 8 0 6.2 0 4 c 0 1.8 1.8 0 4 0 c 6.2 0 8 1.8 8 4 c "
	const ring, dot = circle + "S ", "0.5 0 0 0.5 2 2 cm " + circle + "f "
	list := func(first, second string) string {
		return at(72, 700, first) + at(72, 688, second) + linesAt(85, 700, "Tea", "Milk")
	}
	for name, c := range map[string]struct{ content, want string }{
		"boxes":           {list(square+tick, square), "☑ Tea\n☐ Milk"},
		"none ticked":     {list(square, square), "☐ Tea\n☐ Milk"},
		"no outline":      {list("1 g 0 0 8 8 re f", "1 g 0 0 8 8 re f"), "---\nTea\nMilk"},
		"buttons":         {list(ring, ring+dot), "○ Tea\n◉ Milk"},
		"a tick in white": {list(square+tick, square+"1 G "+tick), "☑ Tea\n\ufffd Milk"},
		"another mark":    {list(square+dot, square), "[picture]"},
		"a chart's key":   {list("1 0 0 rg 0 0 8 8 re B", "0 0 1 rg 0 0 8 8 re B"), "---\nTea\nMilk"},
		"buttons after words": {
			linesAt(72, 700, "Yes") + at(93, 700, ring+dot) + linesAt(106, 700, "No") + at(123, 700, ring),
			"Yes ◉ No ○",
		},
	} {
		wantPrinted(t, name, c.content, c.want)
	}
}

func TestSmallDigitsDoNotRunOnToLargeOnes(t *testing.T) {
	t.Parallel()
	wantPrinted(t, "a fraction", "BT /F 10 Tf 72 700 Td (Add 1) Tj /F 7 Tf (1/2) Tj ET", "Add 1 1/2")
}
