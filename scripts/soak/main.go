//go:build linux

// Command soak sends a server many mixed calls, with damaged files, cancels, a
// slow reader and a remote that keeps dying. It fails if a reply is lost or
// doubled, if a kind of call never succeeds, or if anything leaks. Run it from
// the repository's top folder. It needs ffmpeg, and a program that draws SVG.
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

const rounds = 20

func soak(work string) (faults []string) {
	r := rand.New(rand.NewPCG(1, 1))
	m := &mix{random: r, kinds: makeKinds(makeFiles(r, work))}
	fresh := startServer(work)
	fresh.ping()
	start := fresh.usage()
	startGoroutines := fresh.goroutines()

	s := startServer(work)
	var own, children []int
	for range rounds {
		s.round(m, *calls/rounds)
		now := s.memory()
		own, children = append(own, now.own), append(children, now.children)
	}
	s.killRemote()
	end := s.usage()
	deadline := time.Now().Add(time.Minute)
	for ; end != start && time.Now().Before(deadline); end = s.usage() {
		time.Sleep(200 * time.Millisecond) // until the idle decoders have gone
	}
	s.ping()
	endGoroutines := s.goroutines()

	fmt.Printf("calls: %d; remote killed: %d times\n", s.lastID, s.kills)
	for _, k := range m.kinds {
		t := s.tallies[k]
		fmt.Printf("%-18s %5d succeeded %5d failed %4d cancelled\n", k.name, t.succeeded, t.failed, t.cancelled)
		if t.succeeded == 0 {
			faults = append(faults, fmt.Sprintf("%s never succeeded; its last reply: %.400s", k.name, t.lastFailure))
		}
	}
	fmt.Printf("start: %+v, %d goroutines\nend:   %+v, %d goroutines\n", start, startGoroutines, end, endGoroutines)
	fmt.Printf("MB after each round\n  server:   %v\n  children: %v\nmost MB seen, together: %d\n",
		own, children, s.mostMegabytes)
	if end != start || endGoroutines > startGoroutines {
		faults = append(faults, "something leaked")
	}
	// They are judged apart, because the workers are large enough to hide a leak in the server. The collector makes
	// single readings jump, so the lowest counts. But a cancel may just have killed the workers, so theirs start from
	// the median.
	const half = rounds / 2
	if grew(slices.Min(own[1:half]), slices.Min(own[half:])) {
		faults = append(faults, "the server's memory grew")
	}
	if grew(median(children[1:half]), slices.Min(children[half:])) {
		faults = append(faults, "its children's memory grew")
	}
	return append(faults, s.faults...)
}

func grew(earlyMegabytes, lateMegabytes int) bool { return lateMegabytes > earlyMegabytes*5/4+16 }

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
