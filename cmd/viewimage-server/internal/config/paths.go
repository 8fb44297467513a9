package config

import (
	"os"
	"path/filepath"
	"strings"
)

// anchor makes the file's relative paths relative to the file itself, since a
// host may start the server anywhere.
func (o *options) anchor(folder string) {
	anchor := func(path *string) {
		if *path != "" {
			*path = absolute(folder, *path)
		}
	}
	anchorProgram := func(argv []string) {
		if len(argv) > 0 && argv[0] != filepath.Base(argv[0]) {
			anchor(&argv[0])
		}
	}
	anchor(&o.Cwd)
	anchor(&o.Keep)
	for i := range o.Roots {
		anchor(&o.Roots[i])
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
