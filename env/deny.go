package env

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// denial forbids what matches pattern below base, and all below that.
type denial struct {
	base    string // "" for anywhere
	pattern string // "" for base itself
}

// denials reads a glob in each way that it may be meant.
func (s syntax) denials(cwd, home, glob string) (all []denial) {
	for _, choice := range choices(s.toSlash(glob)) {
		choice = s.toSlash(s.expandHome(home, choice))
		trimmed := strings.TrimRight(choice, "/")
		isName := strings.Trim(trimmed, ".") != "" && !strings.Contains(trimmed, "/")
		if isName || strings.HasPrefix(trimmed, "**/") {
			for _, reading := range readings(trimmed) {
				all = append(all, denial{pattern: "**/" + reading})
			}
			continue
		}
		all = append(all, denial{base: s.from(cwd, strings.TrimSuffix(choice, "/**"))})
		for _, reading := range readings(path.Clean(choice)) {
			base, pattern := doublestar.SplitPattern(reading)
			all = append(all, denial{s.from(cwd, base), pattern})
		}
	}
	return all
}

// choices adds the alternatives of a leading {a,b}, since a glob's start says
// where it holds.
func choices(glob string) []string {
	all := []string{glob}
	group, rest, _ := strings.Cut(glob, "}")
	if strings.LastIndex(group, "{") == 0 {
		for choice := range strings.SplitSeq(group[1:], ",") {
			if choice+rest != "" {
				all = append(all, choice+rest)
			}
		}
	}
	return all
}

// escapeBrackets keeps the escapes that are there already.
var escapeBrackets = strings.NewReplacer(
	`\[`, `\[`, `\]`, `\]`, "[", `\[`, "]", `\]`,
	`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
)

// readings adds the glob with the brackets in its first names taken as text, in
// case a folder is really named like "[id]".
func readings(glob string) []string {
	all, names := []string{glob}, strings.Split(glob, "/")
	for i, name := range names {
		if names[i] = escapeBrackets.Replace(name); names[i] != name {
			all = append(all, strings.Join(names, "/"))
		}
	}
	return all
}

func (p policy) denies(s syntax, spellings ...string) bool {
	for _, spelling := range spellings {
		folded := fold(s.toSlash(spelling))
		for _, d := range p.deny {
			rest, ok := strings.TrimPrefix(folded, "/"), true
			if d.base != "" {
				rest, ok = below(fold(s.toSlash(d.base)), folded)
			}
			if ok && (d.pattern == "" || matchesOrIsBelow(fold(d.pattern), rest)) {
				return true
			}
		}
	}
	return false
}

func matchesOrIsBelow(pattern, p string) bool {
	for ; p != "." && p != "/"; p = path.Dir(p) {
		if doublestar.MatchUnvalidated(pattern, p) {
			return true
		}
	}
	return false
}

// fold makes equal the names that a disk may take for one file.
func fold(name string) string { return norm.NFC.String(cases.Fold().String(norm.NFD.String(name))) }
