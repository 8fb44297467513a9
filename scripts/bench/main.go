// Command bench times the server against its peers, in turns, and prints a table. It needs Linux, and what
// "npm install" in scripts/peers brings.
//
//	go run ./scripts/bench [-rounds N] [-only PATTERN] [-original NAME] [-against BINARY] SERVER FOLDER
//	go run ./scripts/bench [-rounds N] [-only PATTERN] [-against BINARY] -formats SERVER PUBLIC_FILES
//
// The first form takes each image in a folder to sharp. The second makes a row for each format from the public test
// files, and also needs libvips, MuPDF, Poppler, librsvg, Chromium and what scripts/templates/install.sh brings.
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"time"
)

var (
	rounds   = flag.Int("rounds", 15, "timed requests for each row")
	only     = flag.String("only", "", "time only the rows whose names match this `pattern`")
	original = flag.String("original", "", "also time the file of this `name` at original detail")
	against  = flag.String("against", "", "compare with this `binary` of the server instead of the peers")
	formats  = flag.Bool("formats", false, "time a row for each format, and the comparison")
)

func must[T any](v T, err error) T {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	return v
}

func main() {
	if flag.Parse(); flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	work := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(work)
	var rows []row
	if *formats {
		rows = formatRows(flag.Arg(1), work)
	} else {
		rows = folderRows(flag.Arg(1))
	}
	wanted := must(regexp.Compile(*only))
	rows = slices.DeleteFunc(rows, func(r row) bool { return !wanted.MatchString(r.name) })
	fmt.Println("| Input | Sent | Peer | Speed-up | Wall ms | CPU ms | Peak MB | kB | PSNR dB |\n" +
		"|---|---|---|---|---|---|---|---|---|")
	product := 1.0
	for _, r := range rows {
		product *= race(r, work)
	}
	fmt.Printf("\nEach pair is ours / theirs. Geometric mean of the speed-ups: %.2fx\n",
		math.Pow(product, 1/float64(len(rows))))
}

// contender makes one row's picture again and again. It has been warmed up.
type contender interface {
	turn() time.Duration
	finish() outcome
}

type outcome struct {
	cpu     time.Duration // of all turns, with child processes
	peakMB  float64       // the same
	picture []byte
}

// race prints one row, from fresh processes, and returns the speed-up.
func race(r row, work string) float64 {
	if r.makeInput != nil {
		r.makeInput()
	}
	ours, info := startServer(flag.Arg(0), r, work)
	var theirs contender
	if *against != "" {
		r.peer.name = "other build"
		theirs, _ = startServer(*against, r, work)
	} else {
		theirs = r.peer.start(info)
	}
	var walls [2][]time.Duration
	for range *rounds {
		walls[0], walls[1] = append(walls[0], ours.turn()), append(walls[1], theirs.turn())
	}
	outcomes := [2]outcome{ours.finish(), theirs.finish()}
	speedUp := medianMS(walls[1]) / medianMS(walls[0])
	fmt.Printf("| %s | %dx%d | %s | %.2fx |", r.name, info.Sent.Width, info.Sent.Height, r.peer.name, speedUp)
	column := func(format string, measure func(side int) float64) {
		fmt.Printf(" "+format+" / "+format+" |", measure(0), measure(1))
	}
	column("%.0f", func(side int) float64 { return medianMS(walls[side]) })
	column("%.0f", func(side int) float64 { return outcomes[side].cpu.Seconds() * 1000 / float64(*rounds) })
	column("%.0f", func(side int) float64 { return outcomes[side].peakMB })
	column("%.0f", func(side int) float64 { return float64(len(outcomes[side].picture)) / 1000 })
	if r.reference == nil {
		fmt.Println(" |")
		return speedUp
	}
	reference := r.reference(info)
	column("%.1f", func(side int) float64 { return psnr(outcomes[side].picture, reference, work) })
	fmt.Println()
	return speedUp
}

func medianMS(walls []time.Duration) float64 {
	return slices.Sorted(slices.Values(walls))[len(walls)/2].Seconds() * 1000
}
