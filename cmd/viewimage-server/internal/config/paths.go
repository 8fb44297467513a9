package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// anchor makes the file's relative paths relative to the file itself, since a
// host may start the server anywhere.
func (o *options) anchor(folder string) {
	anchor := func(path *string) {
		if *path != "" {
			*path = absoluteFolder(folder, *path)
		}
	}
	anchorProgram := func(argv []string) {
		if namesProgram(argv) && argv[0] != filepath.Base(argv[0]) {
			argv[0] = absolute(folder, argv[0])
		}
	}
	anchor(&o.Cwd)
	anchor(&o.Keep)
	for i := range o.Roots {
		anchor(&o.Roots[i])
	}
	for i := range o.Allow {
		anchor(&o.Allow[i])
	}
	for i, e := range o.Environments {
		anchorProgram(e.SFTP)
		anchorProgram(e.Exec)
		if e.local() {
			anchor(&o.Environments[i].Cwd)
		}
	}
	for _, h := range o.Hooks {
		anchorProgram(h.Command)
	}
}

// notPlainlyRelative matches the start of a URL, a drive, a rooted path, a home, a variable, a quote or a space.
var notPlainlyRelative = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|[/\\~$%!"'“‘\x60\s])`)

// absoluteFolder is absolute for a root or a cwd. It leaves as it is one that joining would disguise, for package env
// to read or to refuse.
func absoluteFolder(base, path string) string {
	path = expandHome(path)
	if !notPlainlyRelative.MatchString(path) {
		return absolute(base, path)
	}
	if _, err := os.Stat(filepath.Join(base, path)); err == nil && filepath.IsLocal(path) { // it is really named so
		return absolute(base, path)
	}
	return path
}

// absolute expands ~, which no shell has seen, and joins a relative path to base.
func absolute(base, path string) string {
	path = expandHome(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		return home + path[1:]
	}
	return path
}
