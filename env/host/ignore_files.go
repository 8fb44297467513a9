package host

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
)

// ignoreFiles are a host's files in the syntax of .gitignore, at the top of each of its folders.
type ignoreFiles struct {
	names    []string
	global   func(Place) string // a file whose lines come before those of each project
	defaults []string           // the lines that hold when the first name and the global file give none
	include  string             // the start of a line that names another file
}

func windsurfGlobal(p Place) string { return join(p.Home, ".codeium", ".codeiumignore") }

func gooseGlobal(p Place) string {
	if runtime.GOOS == "windows" {
		return join(p.variable("APPDATA"), "Block", "goose", "config", ".gooseignore")
	}
	return join(p.configHome(), "goose", ".gooseignore")
}

func (p Place) configHome() string {
	return cmp.Or(p.variable("XDG_CONFIG_HOME"), join(p.Home, ".config"))
}

func (f ignoreFiles) rules(r *reader) (all Rules) {
	var global []pattern
	if f.global != nil {
		global = f.patterns(r, "", f.global(r.Place))
	}
	for _, folder := range r.folders() {
		for i, name := range distinct(f.names...) {
			patterns := f.patterns(r, folder, r.resolve(folder, name))
			if i == 0 {
				patterns = append(slices.Clip(global), patterns...)
			}
			if i == 0 && len(patterns) == 0 {
				patterns = parsePatterns(f.defaults)
			}
			if len(patterns) > 0 {
				all = append(all, newPatternList(folder, Deny, patterns))
			}
		}
	}
	return all
}

func (f ignoreFiles) patterns(r *reader, folder, file string) (all []pattern) {
	for _, line := range strings.FieldsFunc(r.text(file), func(c rune) bool { return c == '\n' || c == '\r' }) {
		trimmed := strings.TrimSpace(line)
		if strings.HasSuffix(trimmed, `\`) && strings.Contains(line, trimmed+" ") {
			trimmed += " "
		}
		switch {
		case trimmed == "" || trimmed[0] == '#':
		case !utf8.ValidString(trimmed):
			r.fail(file, "a pattern is not UTF-8; save the file as UTF-8")
		case f.include != "" && strings.HasPrefix(trimmed, f.include):
			included := r.resolve(folder, strings.TrimSpace(trimmed[len(f.include):]))
			all = append(all, ignoreFiles{}.patterns(r, folder, included)...) // which includes no more
		default:
			all = append(all, parsePattern(escapeBraces.Replace(trimmed)))
		}
		if len(all) > maxPatterns {
			r.fail(file, "it has more than %d patterns", maxPatterns)
			break
		}
	}
	return all
}

// maxPatterns bounds the work for each entry of a listing.
const maxPatterns = 10_000
