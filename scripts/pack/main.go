// Command pack compiles the server once for each system, and wraps it as an
// archive, an MCP bundle and an npm package. scripts/package.sh runs it from
// the top of the clone.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// system is a target, in Go's words.
type system struct{ os, arch string }

var allSystems = []system{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// release is what all the packages share.
type release struct {
	project
	output string
	legal  []file // goes wherever a binary goes
	manual []file
}

func main() {
	log.SetFlags(0)
	thisSystem := flag.Bool("this-system", false, "build only the npm packages and the bundle that this machine runs")
	output := flag.String("output", "dist", "the `folder` to write to")
	notices := flag.String("notices", "", "the `file` that notices.sh wrote")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("package.sh: unknown argument %q; see --help", flag.Arg(0))
	}
	r, err := newRelease(*output, *notices)
	if err == nil {
		err = r.build(*thisSystem)
	}
	if err != nil {
		log.Fatalln("package.sh:", err)
	}
}

func newRelease(output, notices string) (r release, err error) {
	r.output = output
	if r.project, err = readProject(); err != nil {
		return r, err
	}
	if r.manual, err = readFiles("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs"); err != nil {
		return r, err
	}
	if r.legal, err = readFiles("LICENSE"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return r, err
	}
	text, err := os.ReadFile(notices)
	r.legal = append(r.legal, file{"THIRD-PARTY-NOTICES.txt", text, plain})
	return r, err
}

func (r release) build(thisSystem bool) error {
	if err := r.clean(); err != nil {
		return err
	}
	systems := allSystems
	if thisSystem {
		systems = []system{{runtime.GOOS, runtime.GOARCH}}
	}
	var packing errgroup.Group
	packing.Go(func() error { return r.writeLauncherPackage(systems) })
	for _, s := range systems {
		binary, err := r.compile(s)
		if err != nil {
			return errors.Join(err, packing.Wait())
		}
		packing.Go(func() error { return r.writeBinaryPackage(s, binary) })
		packing.Go(func() error { return r.writeBundle(s, binary) })
		if !thisSystem {
			packing.Go(func() error { return r.writeArchive(s, binary) })
		}
	}
	if err := packing.Wait(); err != nil {
		return err
	}
	return r.writeChecksums()
}

// products lists the packages in the output folder, which may hold other files too.
func (r release) products() (names []string) {
	patterns := []string{"npm/" + r.Name + "-[0-9]*.tgz"}
	for _, s := range allSystems {
		stem := filepath.Base(r.path(s, ""))
		patterns = append(patterns, stem+".mcpb", stem+".tar.gz", stem+".zip", "npm/"+r.binaryPackage(s)+"-*.tgz")
	}
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(r.output), pattern) // the patterns are valid
		names = append(names, found...)
	}
	slices.Sort(names)
	return names
}

// clean keeps an earlier version from being installed or published with this one.
func (r release) clean() error {
	for _, name := range r.products() {
		if err := os.Remove(filepath.Join(r.output, name)); err != nil {
			return err
		}
	}
	return os.MkdirAll(filepath.Join(r.output, "npm"), 0o755)
}

func (r release) compile(s system) (file, error) {
	binary := file{name: r.Name, mode: executable}
	if s.os == "windows" {
		binary.name += ".exe"
	}
	path := r.path(s, ".tmp")
	defer os.Remove(path)
	// Without the tag, the HEIC and AVIF modules link the binary dynamically.
	cmd := exec.Command("go", "build", "-trimpath", "-tags", "nodynamic",
		"-ldflags", "-s -w -X main.version="+r.Version, "-o", path, "./cmd/viewimage-server")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+s.os, "GOARCH="+s.arch)
	cmd.Stderr = os.Stderr
	err := cmd.Run()
	if err != nil {
		return binary, fmt.Errorf("compiling for %s/%s: %w", s.os, s.arch, err)
	}
	binary.data, err = os.ReadFile(path)
	return binary, err
}

func (r release) path(s system, ending string) string {
	return filepath.Join(r.output, r.Name+"_"+s.os+"_"+s.arch+ending)
}

func (r release) writeArchive(s system, binary file) error {
	files := slices.Concat([]file{binary}, r.legal, r.manual)
	if s.os == "windows" {
		return writeZip(r.path(s, ".zip"), files)
	}
	return writeTarball(r.path(s, ".tar.gz"), "", files)
}

func (r release) writeChecksums() error {
	var lines []byte
	for _, name := range r.products() {
		path := filepath.Join(r.output, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		lines = fmt.Appendf(lines, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(r.output, "checksums.txt"), lines, plain)
}
