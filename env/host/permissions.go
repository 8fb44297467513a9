package host

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// permissions are rules such as "Read(./secrets/**)", as Claude Code and Qwen Code write them.
type permissions struct {
	Deny []string `json:"deny"`
	Ask  []string `json:"ask"`
}

// dialect says how to read the permissions of one settings file.
type dialect struct {
	file   string
	tools  []string // the names of the read tool
	slash  []string // the folders that /path starts from
	dot    []string // and those for ./path and path
	isQwen bool     // whose patterns have {a,b} for a choice, and no exceptions
}

func (d dialect) rules(r *reader, p permissions) Rules {
	return append(d.list(r, Deny, p.Deny), d.list(r, Ask, p.Ask)...)
}

func (d dialect) list(r *reader, v Verdict, rules []string) (all Rules) {
	byFolder := map[string]*patternList{}
	for i, rule := range rules {
		tool, rest, hasPath := strings.Cut(strings.TrimSpace(rule), "(")
		if !slices.ContainsFunc(d.tools, func(name string) bool { return wildcard(strings.TrimSpace(tool), name) }) {
			continue
		}
		spec, isClosed := strings.CutSuffix(rest, ")")
		if hasPath && !isClosed {
			r.fail(d.file, "rule %d under permissions.%v lacks its closing bracket", i+1, v)
		}
		if d.isQwen && strings.Count(spec, "{") > 2 && strings.Count(spec, ",") > 12 { // choices multiply the work
			r.fail(d.file, "rule %d under permissions.%v has too many choices; split it", i+1, v)
		}
		if spec = strings.TrimSpace(spec); spec == "" || spec == "*" {
			return Rules{everywhere(v)}
		}
		spec, negated := strings.CutPrefix(spec, "!")
		if negated && d.isQwen {
			continue
		}
		folders, line := d.anchor(r.Home, spec)
		for _, folder := range distinct(folders...) {
			if byFolder[folder] == nil {
				byFolder[folder] = newPatternList(folder, v, nil)
				all = append(all, byFolder[folder])
			}
			d.add(byFolder[folder], folder, line, negated)
		}
	}
	return all
}

// anchor returns the folders that a rule's path starts from, and the rest as a line of .gitignore.
func (d dialect) anchor(home, spec string) (folders []string, line string) {
	if hasDrive(spec) {
		spec = "/" + plain(spec)
	}
	switch {
	case strings.HasPrefix(spec, "//"):
		folders, line = []string{"/"}, spec[1:]
	case spec == "~" || strings.HasPrefix(spec, "~/"):
		folders, line = []string{home}, "/"+spec[1:]
	case strings.HasPrefix(spec, "/"):
		folders, line = slices.Clone(d.slash), spec
	default:
		folders, line = slices.Clone(d.dot), spec
	}
	isAnchored := strings.HasPrefix(line, "/")
	line = path.Clean("./" + line)
	for ; line == ".." || strings.HasPrefix(line, "../"); line = path.Clean("./" + line[2:]) {
		isAnchored = true
		for i := range folders {
			folders[i] = join(folders[i], "..")
		}
	}
	if isAnchored {
		line = path.Clean("/" + line)
	}
	return folders, line
}

func (d dialect) add(l *patternList, folder, line string, negated bool) {
	// Claude Code takes secrets/** for the name alone, which then holds at any depth.
	if line = strings.TrimSuffix(line, "/**"); line == "" || line == "/" || line == "." {
		line = "*"
	}
	if fixed := strings.TrimPrefix(fixedPart(line), "/"); fixed != "" && !negated {
		named := filepath.Join(folder, fixed)
		if drive, rest, _ := strings.Cut(fixed, "/"); runtime.GOOS == "windows" && folder == "/" && len(drive) == 1 {
			named = filepath.Join(drive+`:\`, rest)
		}
		if target := followed(named); target != "" && target != named {
			l.entries = append(l.entries, entry{outside: plain(target), inside: fold(fixed) + "/"})
		}
	}
	if !d.isQwen {
		line = escapeBraces.Replace(line)
	}
	p := parsePattern(line)
	p.negated = negated
	l.patterns = append(l.patterns, p)
}

// wildcard matches with * for any text, slashes too, and ? for one character.
func wildcard(pattern, text string) bool {
	unslashed := func(s string) string { return strings.ReplaceAll(s, "/", "\x00") }
	matches, _ := path.Match(escapeGlob.Replace(unslashed(pattern)), unslashed(text)) // escaped, it is valid
	return matches
}
