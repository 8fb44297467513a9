package host

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// scratch is where a host keeps pasted pictures and its agent's working files.
type scratch struct {
	about string
	holds func(p Place, path string) bool
}

// Scratch says in a few words where the host's scratch folder is, if it has one.
func (h Host) Scratch() string { return h.scratch.about }

// InScratch says whether a clean, absolute path lies in the host's scratch folder. Ask with the path's links
// followed too: only those that lead to the temp folder or the host's own are followed here, so that one which
// stands in the scratch folder's place opens nothing.
func (h Host) InScratch(p Place, path string) bool {
	return h.scratch.holds != nil && h.scratch.holds(p, path)
}

func inTemp(pattern string) func(Place, string) bool {
	return func(p Place, path string) bool { return within(p.Temp, path, pattern) }
}

// within says whether a path lies below base, and goes on with names that match the patterns.
func within(base, path string, patterns ...string) bool {
	return slices.ContainsFunc(spellings(base), func(base string) bool {
		rest, ok := below(asOnDisk(base), asOnDisk(path))
		names := strings.FieldsFunc(rest, func(c rune) bool { return c == '/' })
		return ok && len(names) >= len(patterns) && slices.EqualFunc(patterns, names[:len(patterns)],
			func(pattern, name string) bool { return wildcard(asOnDisk(pattern), name) })
	})
}

// asOnDisk folds a path only where disks usually ignore case, since it serves to allow.
func asOnDisk(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return fold(filepath.ToSlash(path))
	}
	return path
}

// projectHash is how Qwen Code names a project's folder.
func projectHash(project string) string {
	if runtime.GOOS == "windows" {
		project = strings.ToLower(project)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(project)))
}
