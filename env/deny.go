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
func (s syntax) denials(cwd, home, glob string) (all []denial, err error) {
	alternatives := choices(glob)
	for i, choice := range alternatives {
		denials, err := s.choiceDenials(cwd, s.expand(home, choice))
		// As a whole, {C:/a,D:/b} is no path, though each of its choices is.
		if err != nil && (i > 0 || len(alternatives) == 1) {
			return nil, err
		}
		all = append(all, denials...)
	}
	return all, nil
}

func (s syntax) choiceDenials(cwd, glob string) (all []denial, err error) {
	trimmed := strings.TrimRight(s.toSlash(glob), "/")
	isName := strings.Trim(trimmed, ".") != "" && !strings.Contains(trimmed, "/")
	anywhere := isName || strings.HasPrefix(trimmed, "**/")
	if s.windows {
		var names []string
		if cwd, names, err = s.parseWindows(cwd, glob); err != nil {
			return nil, err
		}
		anywhere = anywhere && !driveFirst().MatchString(glob)
		glob = path.Join(".", path.Join(names...))
	}
	if anywhere {
		for _, reading := range readings(path.Clean(glob)) {
			all = append(all, denial{pattern: "**/" + reading})
		}
	} else {
		if literal := strings.TrimSuffix(glob, "/**"); !s.windows || !strings.ContainsAny(literal, "*?") {
			all = append(all, denial{base: s.from(cwd, literal)})
		}
		for _, reading := range readings(path.Clean(glob)) {
			base, pattern := doublestar.SplitPattern(reading)
			all = append(all, denial{s.from(cwd, base), pattern})
		}
	}
	if s.windows {
		err = s.checkWindowsDenials(all)
	}
	return all, err
}

// checkWindowsDenials refuses what would match no path in the one form.
func (s syntax) checkWindowsDenials(all []denial) error {
	for _, d := range all {
		if _, err := s.form("", d.base); err != nil && d.base != "" {
			return err
		}
		if strings.ContainsAny(d.base+d.pattern, `"<>|`) {
			return errBadName
		}
		isPlainName := d.base != "" && !strings.ContainsAny(d.pattern, "/*?[{")
		// A short name is expanded only in a folder of this machine that the glob names outright.
		if s.remote && hasShortName(d.base) || hasShortName(d.pattern) && !isPlainName {
			return errShort
		}
	}
	return nil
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
		folded := s.foldPath(spelling)
		for _, d := range p.deny {
			rest, ok := strings.TrimLeft(folded, "/"), true
			if d.base != "" {
				rest, ok = posix.below(s.foldPath(d.base), folded)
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

// foldPath is a path as denials compare it.
func (s syntax) foldPath(p string) string {
	if s.windows {
		p = asDrive(forwardSlashes(p))
	}
	return fold(p)
}

// fold makes equal the names that a disk may take for one file.
func fold(name string) string { return norm.NFC.String(cases.Fold().String(norm.NFD.String(name))) }
