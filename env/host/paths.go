package host

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// distinct drops what is empty or repeated.
func distinct(all ...string) (kept []string) {
	for _, s := range all {
		if s != "" && !slices.Contains(kept, s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// join is [filepath.Join], except that there is nothing in a folder that is not known.
func join(folder string, names ...string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, filepath.Join(names...))
}

// resolve reads a path from a variable or a setting.
func (p Place) resolve(folder, path string) string {
	switch {
	case path == "" || filepath.IsAbs(path):
		return join(path)
	case path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/"):
		return join(p.Home, path[1:])
	}
	return join(folder, path)
}

// variable returns the path in a variable, if it is set.
func (p Place) variable(name string) string { return p.resolve(p.Cwd, os.Getenv(name)) }

// followed returns a path with its links followed, or "" if it leads nowhere.
func followed(path string) string {
	if _, err := os.Stat(path); err != nil { // one system call for most paths that rules name
		return ""
	}
	target, _ := filepath.EvalSymlinks(path)
	return target
}

// spellings returns a folder as given and with its links followed.
func spellings(folder string) []string { return distinct(folder, followed(folder)) }

// below returns what a path has after a folder. Both have forward slashes.
func below(folder, path string) (rest string, ok bool) {
	return strings.CutPrefix(strings.TrimSuffix(path, "/")+"/", strings.TrimSuffix(folder, "/")+"/")
}

// fold makes equal the names that a disk may take for one file.
func fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > '~' }) {
		return strings.ToLower(name)
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// plain is a path as denials compare it: folded, with forward slashes, and with C: as /c.
func plain(path string) string {
	if hasDrive(path) {
		path = "/" + path[:1] + path[2:]
	}
	return fold(filepath.ToSlash(path))
}

func hasDrive(path string) bool { return len(filepath.VolumeName(path)) == len("C:") && path[1] == ':' }

// bySystem picks a folder of the whole machine.
func bySystem(linux, mac, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return mac
	case "windows":
		return windows
	}
	return linux
}

// upToRepository lists a folder and those above it, up to the top of its Git work tree or else of the disk.
func upToRepository(folder string) (folders []string, found bool) {
	for ; folder != "" && !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folders, true
		}
	}
	return folders, false
}
