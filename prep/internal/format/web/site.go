package web

import (
	"context"
	"crypto/sha256"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"viewimage/env/lazy"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/document"
)

const (
	// The project lies below this path, so that an address that starts with a slash can be told from one with "../".
	// Each level of it lets one more "../" lead out of the project, and not to a file of the same name within it.
	projectPath = "/~/~/~/~/~/"
	level       = "/~"

	maxFileBytes = 64 << 20 // a browser takes no more in one message
)

// site is a page and the files that it may have.
type site struct {
	project *document.Project
	format  string
	page    *browser.File // as HTML
	address string        // the page's
}

var scriptFromTop = lazy.Regexp(`(?i)<script[^>]*\ssrc=["']?/[^/]`)

func newSite(project *document.Project, format string, page []byte) *site {
	s := &site{project: project, format: format, page: fileOf("page.html", page), address: projectPath + project.File}
	// A built app expects to stand at the top of its server, and its router finds nothing anywhere else.
	if path.Base(project.File) == "index.html" && scriptFromTop().Match(page) {
		s.address = "/"
	}
	return s
}

// fileOf says that text is UTF-8 if it is, as a browser assumes only of files that it opens by itself.
func fileOf(name string, data []byte) *browser.File {
	file := &browser.File{Type: servedTypes[extension(name)], Data: data}
	if strings.HasPrefix(file.Type, "text/") && utf8.Valid(data) {
		file.Type += "; charset=utf-8"
	}
	return file
}

// fileAt is a [browser.Server]. A file that is refused is as one that is missing.
func (s *site) fileAt(ctx context.Context, address string) *browser.File {
	switch {
	case address == s.address:
		return s.page
	case address == mermaidAddress && s.format != html:
		return s.mermaid(ctx)
	}
	for _, name := range s.placesOf(address) {
		allows := func(file string) bool { return mayUse(s.project.File, file) }
		if !isPlainPath(name) || !allows(name) {
			continue
		}
		if data, err := s.project.Read(ctx, name, maxFileBytes, allows); err == nil {
			return fileOf(name, data)
		}
	}
	return nil
}

// isPlainPath also refuses what only Windows would take for a folder's end, a drive or a stream.
func isPlainPath(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\x00")
}

// placesOf lists the files that an address may mean, the likeliest first.
func (s *site) placesOf(address string) []string {
	if strings.HasSuffix(address, "/") {
		address += "index.html"
	}
	if name, ok := strings.CutPrefix(address, projectPath); ok {
		return []string{path.Clean(name)}
	}
	if strings.HasPrefix(address, level+"/") {
		return nil
	}
	return s.upwards(path.Clean(address)[1:])
}

// upwards lists a name in the page's folder, and in each parent within the project.
func (s *site) upwards(name string) (places []string) {
	for folder := s.project.File; folder != "."; {
		folder = path.Dir(folder)
		places = append(places, path.Join(folder, name))
	}
	return places
}

// asWritten is an address much as the page has it.
func (s *site) asWritten(address string) string {
	up := ""
	for folder := path.Dir(projectPath + s.project.File); folder != "/"; folder, up = path.Dir(folder), up+"../" {
		if below, ok := strings.CutPrefix(address, folder+"/"); ok {
			return up + below
		}
	}
	return address
}

// digest is zero for a file that is missing.
type digest [sha256.Size]byte

func digestOf(file *browser.File) digest {
	if file == nil {
		return digest{}
	}
	return sha256.Sum256(file.Data)
}
