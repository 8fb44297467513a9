package host

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line in the syntax of .gitignore. Case never matters, as in most hosts.
type pattern struct {
	glob        string
	anyDepth    bool // the glob is for a name, not for a path
	negated     bool
	foldersOnly bool
}

var (
	escapeBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)
	escapeGlob   = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)
	spellClasses = strings.NewReplacer("[:digit:]", "0-9", "[:alpha:]", "a-z", "[:lower:]", "a-z", "[:upper:]", "a-z",
		"[:alnum:]", "a-z0-9", "[:xdigit:]", "a-f0-9", "[:space:]", " \t", "[:blank:]", " \t")
)

// parsePattern takes {a,b} for a choice, so callers whose hosts do not must escape braces.
func parsePattern(line string) (p pattern) {
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.foldersOnly = strings.CutSuffix(line, "/")
	p.anyDepth = !strings.Contains(line, "/")
	p.glob = spellClasses.Replace(fold(strings.TrimPrefix(line, "/")))
	if strings.HasSuffix(p.glob, "/**") { // what is inside, but not the folder itself
		p.glob += "/*"
	}
	if !doublestar.ValidatePattern(p.glob) {
		p.glob = escapeGlob.Replace(p.glob)
	}
	return p
}

func parsePatterns(lines []string) (all []pattern) {
	for _, line := range lines {
		all = append(all, parsePattern(line))
	}
	return all
}

func (p pattern) matches(path string, isFolder bool) bool {
	if p.anyDepth {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	return (isFolder || !p.foldersOnly) && doublestar.MatchUnvalidated(p.glob, path)
}

// patternList is the lines of one file that start from one folder.
type patternList struct {
	verdict  Verdict
	patterns []pattern
	entries  []entry
}

// entry is a way into the folder of a [patternList]: the path outside is the same as the one inside.
type entry struct{ outside, inside string }

func newPatternList(folder string, v Verdict, patterns []pattern) *patternList {
	l := &patternList{verdict: v, patterns: patterns}
	for _, spelling := range spellings(folder) {
		l.entries = append(l.entries, entry{outside: plain(spelling)})
	}
	return l
}

func (l *patternList) judge(path string, isFolder bool) Verdict {
	path = plain(path)
	for _, e := range l.entries {
		if rest, ok := below(e.outside, path); ok && l.covers(e.inside+rest, isFolder) {
			return l.verdict
		}
	}
	return Allow
}

// covers takes a path with a slash after each name. As in Git, the last line
// that matches decides, and nothing is let out of a folder that is covered.
func (l *patternList) covers(path string, isFolder bool) bool {
	for end := range len(path) {
		if path[end] != '/' {
			continue
		}
		for _, p := range slices.Backward(l.patterns) {
			if !p.matches(path[:end], isFolder || end < len(path)-1) {
				continue
			}
			if !p.negated {
				return true
			}
			break
		}
	}
	return false
}

// fixedPart returns the names at the start of a glob that have no wildcard.
func fixedPart(glob string) string {
	if i := strings.IndexAny(glob, `*?[{\`); i >= 0 {
		glob = glob[:strings.LastIndexByte(glob[:i], '/')+1]
	}
	return strings.TrimSuffix(glob, "/")
}
