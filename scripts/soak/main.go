//go:build linux

// Command soak sends a server many mixed calls, with damaged files, cancels, a
// slow reader and a remote and a browser that keep dying. It fails if a reply
// is lost or doubled, if a kind of call never succeeds, or if anything leaks.
// Run it from the repository's top folder. It needs ffmpeg, Tesseract,
// LibreOffice and Chromium.
//
//	go run ./scripts/soak [-calls N] SERVER
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	calls      = flag.Int("calls", 10_000, "how many calls to make")
	sftpServer = flag.String("sftp-server", "/usr/lib/openssh/sftp-server", "the `program` that stands for the remote")
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	adoptOrphans()
	work := must(os.MkdirTemp("", "soak"))
	faults := soak(work)
	must(0, os.RemoveAll(work))
	if len(faults) > 0 {
		log.Fatal(strings.Join(faults, "\n"))
	}
}

const (
	rounds = 20
	half   = rounds / 2

	mostRenderers = 16 // of the tabs that are kept, the spare one, and those that are just closing
)

func soak(work string) (faults []string) {
	r := rand.New(rand.NewPCG(1, 1))
	m := &mix{random: r, kinds: makeKinds(makeFiles(r, work))}
	fresh := startServer(work)
	fresh.ping()
	start := fresh.usage()
	startGoroutines := fresh.goroutines()

	s := startServer(work)
	var own, children, browser, renderers []int
	for round := range rounds {
		s.round(m, *calls/rounds, round < half) // after that, one browser lives long enough to show a leak
		now := s.memory()
		own, children = append(own, now.own), append(children, now.children)
		browser, renderers = append(browser, now.browser), append(renderers, len(s.running(renderer)))
	}
	s.killRemote()
	end := s.usage()
	deadline := time.Now().Add(2 * time.Minute)
	for ; end != start && time.Now().Before(deadline); end = s.usage() {
		time.Sleep(200 * time.Millisecond) // until the idle decoders and the browser have gone
	}
	s.ping()
	endGoroutines := s.goroutines()

	fmt.Printf("calls: %d; remote killed: %d times; browser: %d\n", s.lastID, s.remoteKills, s.browserKills)
	for _, k := range m.kinds {
		t := s.tallies[k]
		fmt.Printf("%-18s %5d succeeded %5d failed %4d cancelled\n", k.name, t.succeeded, t.failed, t.cancelled)
		if t.succeeded == 0 {
			faults = append(faults, fmt.Sprintf("%s never succeeded; its last reply: %.400s", k.name, t.lastFailure))
		}
	}
	fmt.Printf("start: %+v, %d goroutines\nend:   %+v, %d goroutines\n", start, startGoroutines, end, endGoroutines)
	fmt.Printf("MB after each round\n  server:   %v\n  children: %v\n  browser:  %v\n", own, children, browser)
	fmt.Printf("most MB seen, together: %d; most renderers: %d\n", s.mostMegabytes, slices.Max(renderers))
	if end != start || endGoroutines > startGoroutines {
		faults = append(faults, "something leaked")
	}
	// They are judged apart, because the workers are large enough to hide a leak in the server. The collector makes
	// single readings jump, so the lowest counts. But a cancel may just have killed the workers, so theirs start from
	// the median.
	if grew(slices.Min(own[1:half]), slices.Min(own[half:])) {
		faults = append(faults, "the server's memory grew")
	}
	if grew(median(children[1:half]), slices.Min(children[half:])) {
		faults = append(faults, "its children's memory grew")
	}
	const late = rounds * 3 / 4
	if grew(slices.Max(browser[:late]), slices.Min(browser[late:])) || slices.Max(renderers) > mostRenderers {
		faults = append(faults, "the browser's memory or its tabs grew")
	}
	if s.browserKills == 0 {
		faults = append(faults, "the browser was never killed")
	}
	return append(faults, s.faults...)
}

func grew(earlyMegabytes, lateMegabytes int) bool { return lateMegabytes > earlyMegabytes*5/4+16 }

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
