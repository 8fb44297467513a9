// Command bench times the server against sharp, in turns, and prints a table.
// It needs Linux, and sharp from "npm install" in scripts/peers.
//
//	go run ./scripts/bench [-rounds N] [-original NAME] [-against BINARY] SERVER FOLDER
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/disintegration/imaging"
)

var (
	rounds   = flag.Int("rounds", 15, "timed requests for each file")
	original = flag.String("original", "", "also time the file of this `name` at original detail")
	against  = flag.String("against", "", "compare with this `binary` of the server instead of sharp")
)

func main() {
	if flag.Parse(); flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	var cases []arguments
	for _, entry := range must(os.ReadDir(flag.Arg(1))) {
		if _, err := imaging.FormatFromFilename(entry.Name()); err == nil {
			cases = append(cases, arguments{
				Path: must(filepath.Abs(filepath.Join(flag.Arg(1), entry.Name()))), Detail: "high",
			})
		}
		if entry.Name() == *original {
			cases = append(cases, arguments{Path: cases[len(cases)-1].Path, Detail: "original"})
		}
	}
	fmt.Println("| File | Sent | Speed-up | Wall ms | CPU ms | Peak MB | kB | PSNR dB |\n" +
		"|---|---|---|---|---|---|---|---|")
	product := 1.0
	for _, a := range cases {
		product *= compare(a)
	}
	fmt.Printf("\nEach pair is ours / theirs. Geometric mean of the speed-ups: %.2fx\n",
		math.Pow(product, 1/float64(len(cases))))
}

// compare prints one row, from fresh processes, and returns the speed-up.
func compare(a arguments) float64 {
	rival := []string{"node", "scripts/peers/sharp-server.js"}
	if *against != "" {
		rival = []string{*against, "--cache-bytes", "0"}
	}
	ours, theirs := startPeer(flag.Arg(0), "--cache-bytes", "0"), startPeer(rival...)
	defer ours.stop()
	defer theirs.stop()
	ours.ask(a)
	told := a
	told.Width, told.Height = ours.info.Sent.Width, ours.info.Sent.Height
	told.Untouched = told.Width == ours.info.Source.Width
	theirs.ask(told)
	before := map[*peer]time.Duration{ours: ours.cpu(), theirs: theirs.cpu()}
	for range *rounds {
		ours.ask(a)
		theirs.ask(told)
	}
	reference := imaging.Resize(must(imaging.Open(a.Path, imaging.AutoOrientation(true))), told.Width, told.Height,
		imaging.Lanczos)
	speedUp := theirs.medianMS() / ours.medianMS()
	fmt.Printf("| %s, %s | %dx%d | %.1fx |", filepath.Base(a.Path), a.Detail, told.Width, told.Height, speedUp)
	column := func(format string, measure func(*peer) float64) {
		fmt.Printf(" "+format+" / "+format+" |", measure(ours), measure(theirs))
	}
	column("%.0f", (*peer).medianMS)
	column("%.0f", func(p *peer) float64 { return (p.cpu() - before[p]).Seconds() * 1000 / float64(*rounds) })
	column("%.0f", (*peer).peakMB)
	column("%.0f", func(p *peer) float64 { return float64(len(p.picture)) / 1000 })
	column("%.1f", func(p *peer) float64 {
		return psnr(imaging.Clone(must(imaging.Decode(bytes.NewReader(p.picture)))), reference)
	})
	fmt.Println()
	return speedUp
}

// medianMS leaves out the first request, which warmed the process up.
func (p *peer) medianMS() float64 {
	walls := slices.Sorted(slices.Values(p.walls[1:]))
	return walls[len(walls)/2].Seconds() * 1000
}

func psnr(a, b *image.NRGBA) float64 {
	var squares float64
	for i := range a.Pix {
		if gap := float64(a.Pix[i]) - float64(b.Pix[i]); i%4 < 3 {
			squares += gap * gap
		}
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)/4*3)/squares)
}
