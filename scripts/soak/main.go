//go:build linux

// Command soak sends a server many mixed calls, with damaged files, cancels, a
// slow reader and a remote that keeps dying. It fails if a reply is lost or
// doubled, or if anything leaks. Run it from the repository's top folder.
//
//	go run ./scripts/soak [-calls N] SERVER
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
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
	work := must(os.MkdirTemp("", "soak"))
	faults := soak(work)
	must(0, os.RemoveAll(work))
	if len(faults) > 0 {
		log.Fatal(faults)
	}
}

const rounds = 20

func soak(work string) (faults []string) {
	r := rand.New(rand.NewPCG(1, 1))
	files := makeFiles(r, work)
	fresh := startServer(work)
	fresh.ping()
	start := fresh.usage()
	startGoroutines := fresh.goroutines()

	s := startServer(work)
	var memory []int
	for range rounds {
		s.round(r, files, *calls/rounds)
		memory = append(memory, s.usage().megabytes)
	}
	s.killRemote()
	end := s.usage()
	deadline := time.Now().Add(time.Minute)
	for ; end.held != start.held && time.Now().Before(deadline); end = s.usage() {
		time.Sleep(200 * time.Millisecond) // until the idle decoders have gone
	}
	s.ping()
	endGoroutines := s.goroutines()

	fmt.Printf("calls: %d; pictures or summaries: %d; errors: %d; cancelled: %d; remote killed: %d times\n", s.lastID,
		s.succeeded, s.failed, len(s.cancelled), s.kills)
	fmt.Printf("start: %+v, %d goroutines\nend:   %+v, %d goroutines\nMB after each round: %v\n", start.held,
		startGoroutines, end.held, endGoroutines, memory)
	if end.held != start.held || endGoroutines > startGoroutines {
		faults = append(faults, "something leaked")
	}
	// The collector makes single readings jump, so the lowest of each half counts.
	if early, late := slices.Min(memory[1:rounds/2]), slices.Min(memory[rounds/2:]); late > early*5/4+16 {
		faults = append(faults, "memory grew")
	}
	return append(faults, s.faults...)
}

// makeFiles copies the fixtures, and adds damaged copies of each.
func makeFiles(r *rand.Rand, work string) (names []string) {
	for _, path := range must(filepath.Glob("testdata/*.*")) {
		sound := must(os.ReadFile(path))
		flipped := slices.Clone(sound)
		for range 3 {
			flipped[r.IntN(len(flipped))] ^= byte(1 + r.IntN(255))
		}
		for i, data := range [][]byte{sound, sound, sound, flipped, sound[:r.IntN(len(sound))]} {
			names = append(names, fmt.Sprint(i, filepath.Base(path)))
			must(0, os.WriteFile(filepath.Join(work, names[len(names)-1]), data, 0o644))
		}
	}
	return append(names, "missing.png", ".", "../outside.png")
}
