package web

import (
	"context"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/document"
)

var pagesInProject = []string{"page.html", "a/page.html", "a/b/index.html", ".a/page.html", "a/.b/c/page.html"}

// checkAddress states the rules anew, for each file that an address makes a site read. It gives their number.
func checkAddress(t *testing.T, page, address string) (reads int) {
	folder := strings.Split(page, "/")
	folder = folder[:len(folder)-1]
	read := func(_ context.Context, name string, _ int64, _ func(string) bool) ([]byte, error) {
		reads++
		parts := strings.Split(name, "/")
		inFolder := func(depth int) bool {
			return depth <= len(folder) && depth < len(parts) && slices.Equal(parts[:depth], folder[:depth])
		}
		kind := strings.ToLower(name[strings.LastIndex(name, ".")+1:])
		ok := servedTypes[kind] != "" && !strings.ContainsAny(name, "\\:\x00") &&
			(kind != "json" && kind != "csv" || inFolder(len(folder)))
		for i, part := range parts {
			ok = ok && part != "" && (part[0] != '.' || inFolder(i+1))
		}
		if !ok {
			t.Errorf("%q in %s: got a read of %q, want none", address, page, name)
		}
		return nil, fs.ErrNotExist
	}
	s := newSite(&document.Project{File: page, Read: read}, html, nil)
	s.fileAt(t.Context(), address)
	s.asWritten(address)
	return reads
}

func TestNoAddressLeadsPastTheRules(t *testing.T) {
	pieces := []string{
		"/", "/", "/", "a/", "b/", "c/", "../", "./", ".a/", ".b/", "~/", "..", ".", `\`, `..\`, "C:", "\x00", "%2e",
		" ", ".env", "x", "x.js", "x.json", "x.CSV", "x.txt", ".png", "::$DATA",
	}
	random, reads := rand.New(rand.NewPCG(1, 2)), 0
	for range 50000 {
		address := []string{"", "/", projectPath}[random.IntN(3)]
		for range random.IntN(7) {
			address += pieces[random.IntN(len(pieces))]
		}
		reads += checkAddress(t, pagesInProject[random.IntN(len(pagesInProject))], address)
	}
	if reads < 1000 {
		t.Errorf("got %d reads, want enough to test the rules", reads)
	}
}

func FuzzAddress(f *testing.F) {
	for _, address := range []string{"", "/a.js", projectPath + "a/../x.json", "/../.a/x.js", projectPath + "../x.js"} {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		for _, page := range pagesInProject {
			checkAddress(t, page, address)
		}
	})
}

func TestAnAddressAboveTheProjectIsNoFileWithinIt(t *testing.T) {
	for _, written := range []string{"../../x.js", "../../../lib/x.js", "../../../../../x.js"} {
		address := path.Join(projectPath, "a", written)
		if reads := checkAddress(t, "a/page.html", address); reads > 0 {
			t.Errorf("%s: got %d reads, want none", written, reads)
		}
		if got := (&site{project: &document.Project{File: "a/page.html"}}).asWritten(address); got != written {
			t.Errorf("got %s, want %s", got, written)
		}
	}
}

// Such a file would be shown from the kept tab without ever being checked again.
func TestAFileThatComesAfterTheLoadIsNotServed(t *testing.T) {
	var r *recorder
	read := func(context.Context, string, int64, func(string) bool) ([]byte, error) {
		r.finish(&browser.Tab{})
		return []byte("late"), nil
	}
	r = newRecorder(newSite(&document.Project{File: "page.html", Read: read}, html, nil))
	if file := r.serve(t.Context(), "/a.png"); file != nil {
		t.Errorf("got %q, want no file", file.Data)
	}
}
