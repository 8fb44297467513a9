package host

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// nestedIgnores are files of one name in any folder of a project, which count as Git counts its own.
type nestedIgnores struct {
	name, top   string
	tops        []string  // its spellings
	first, last []pattern // these start from the top, and count before and after those of the files
	byFolder    sync.Map  // of []pattern, read when a path first passes the folder
}

func newNestedIgnores(name, top string, first, last []pattern) *nestedIgnores {
	return &nestedIgnores{name: name, top: top, tops: spellings(top), first: first, last: last}
}

func (n *nestedIgnores) judge(path string, isFolder bool) Verdict {
	names := strings.Split(strings.TrimSuffix(filepath.ToSlash(path), "/"), "/")
	for _, top := range n.tops {
		rest, ok := below(plain(top), plain(path))
		if !ok {
			continue
		}
		inside := names[len(names)-strings.Count(rest, "/"):]
		for i := range inside {
			if n.covers(inside[:i+1], isFolder || i < len(inside)-1) {
				return Deny
			}
		}
	}
	return Allow
}

// covers goes by the last line that matches, in the deepest file that has one.
func (n *nestedIgnores) covers(names []string, isFolder bool) (isCovered bool) {
	apply := func(patterns []pattern, depth int) {
		path := fold(strings.Join(names[depth:], "/"))
		for _, p := range slices.Backward(patterns) {
			if p.matches(path, isFolder) {
				isCovered = !p.negated
				return
			}
		}
	}
	apply(n.first, 0)
	for depth := range names {
		apply(n.patternsIn(join(n.top, names[:depth]...)), depth)
	}
	apply(n.last, 0)
	return isCovered
}

// patternsIn takes what it can from a bad file, as Git does.
func (n *nestedIgnores) patternsIn(folder string) []pattern {
	kept, ok := n.byFolder.Load(folder)
	if !ok {
		kept = ignoreFiles{}.patterns(&reader{}, folder, join(folder, n.name))
		n.byFolder.Store(folder, kept)
	}
	patterns, _ := kept.([]pattern)
	return patterns
}
