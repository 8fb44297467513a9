package convert

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/fault"
)

// Installed reports whether any program converts a format.
func Installed(format string) bool {
	return slices.ContainsFunc(Programs, func(p Program) bool {
		return slices.Contains(p.Formats, format) && p.Path() != ""
	})
}

// Sandboxed reports whether the system keeps the program for a format from the user's files and from the network.
func Sandboxed(format string) bool {
	held := programFor(format).Protection()
	return held.Files && held.Network
}

// Path is where the program is installed, or "".
func (p Program) Path() string {
	if paths := p.paths(); len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// paths are the installed programs to try.
func (p Program) paths() []string {
	var paths []string
	for _, name := range slices.Concat(p.Names, newestFirst(p.newestIn)) {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		paths = append(paths, path)
		if !p.tryEach {
			break
		}
	}
	return paths
}

// newestFirst orders the paths that match a pattern by the numbers in them, so that 24.2 comes before 7.6.
func newestFirst(pattern string) []string {
	numbers := func(path string) (all []int) {
		for digits := range strings.FieldsFuncSeq(path, func(r rune) bool { return r < '0' || r > '9' }) {
			number, _ := strconv.Atoi(digits) // one that is too large counts as the largest
			all = append(all, number)
		}
		return all
	}
	paths, _ := filepath.Glob(pattern) // only a malformed pattern fails
	slices.SortFunc(paths, func(a, b string) int { return slices.Compare(numbers(b), numbers(a)) })
	return paths
}

// Missing is the error for a format that no installed program converts.
func Missing(format string) error {
	var choices []string
	for _, p := range Programs {
		if slices.Contains(p.Formats, format) {
			choices = append(choices, fmt.Sprintf("`%s` from %s", p.Names[0], p.Package))
		}
	}
	return fault.NoProgram.Errorf("%s", strings.Join(choices, ", or "))
}
