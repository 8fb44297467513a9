package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// BenchmarkWorkbook takes turns between searches of a million cells and of a tenth as many, and openpyxl's quickest
// way to read the million. Each starts a new process.
func BenchmarkWorkbook(b *testing.B) {
	const python, rows = "/usr/bin/python3", 100_000
	const readAll = `import sys, openpyxl
for row in openpyxl.load_workbook(sys.argv[1], read_only=True).active.values: pass`
	if exec.Command(python, "-c", "import openpyxl").Run() != nil {
		b.Skip("needs openpyxl")
	}
	var peak float64
	search := func(path string, last int) time.Duration {
		began, c := time.Now(), startBare(b)
		c.findText(path, fmt.Sprintf("Order %d of", last)).wantCell(b, 1, fmt.Sprint("A", last))
		peak = max(peak, c.peakMegabytes())
		return time.Since(began)
	}
	large, small := workbookOf(b, ledgerRows(rows)), workbookOf(b, ledgerRows(rows/10))
	var million, tenth, peer time.Duration
	for b.Loop() {
		million += search(large, rows)
		tenth += search(small, rows/10)
		began := time.Now()
		output(b, exec.Command(python, "-c", readAll, large))
		peer += time.Since(began)
	}
	b.ReportMetric(float64(million.Milliseconds())/float64(b.N), "million-ms")
	b.ReportMetric(float64(million)/float64(tenth), "million/tenth")
	b.ReportMetric(float64(peer)/float64(million), "openpyxl/ours")
	b.ReportMetric(peak, "peak-MB")
}

// BenchmarkWorkbookBombs measures small files that ask for much. Each should take under 2 s and 500 MB.
func BenchmarkWorkbookBombs(b *testing.B) {
	for _, bomb := range []struct {
		name, unit string
		megabytes  int
	}{
		{"too-large", " ", 300},
		{"nested", "<a>", 60},
		{"empty-cells", "<row>" + strings.Repeat("<c/>", 1000) + "</row>", 120},
		{"full-cells", "<row>" + strings.Repeat("<c><v>1</v></c>", 1000) + "</row>", 120},
		{"out-of-order", `<row><c r="B2"><v>1</v></c><c r="A1"><v>1</v></c></row>`, 50},
	} {
		b.Run(bomb.name, func(b *testing.B) {
			path := workbookOf(b, strings.Repeat(bomb.unit, bomb.megabytes<<20/len(bomb.unit)))
			for b.Loop() {
				c := startBare(b)
				b.Logf("%.150s", c.findText(path, "needle").text())
				b.ReportMetric(c.peakMegabytes(), "peak-MB")
			}
		})
	}
}
