// Package needs finds what an installed program needs in order to run on Linux, leaving out the user's own data.
package needs

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxScript   = 64 << 10
	maxPath     = 4096
	maxPrograms = 64
)

// Programs lists a program and, if it is a wrapper script, the programs that it names, and so on.
func Programs(path string) []string {
	programs := []string{path}
	for i := 0; i < len(programs) && i < maxPrograms; i++ {
		script, _ := filepath.EvalSymlinks(programs[i])
		for _, word := range scriptWords(script) {
			if named := programNamed(word, filepath.Dir(script)); named != "" && !slices.Contains(programs, named) {
				programs = append(programs, named)
			}
		}
	}
	return programs
}

// IsSnapOrFlatpak goes by where those put their commands, and by the programs that run them.
func IsSnapOrFlatpak(program string) bool {
	target, _ := os.Readlink(program)
	return slices.ContainsFunc([]string{program, target}, func(path string) bool {
		folder, name := filepath.Split(path)
		return name == "snap" || name == "flatpak" ||
			strings.HasSuffix(folder, "/snap/bin/") || strings.HasSuffix(folder, "/flatpak/exports/bin/")
	})
}

// scriptWords lists what could be a path in a script, with its variables filled in. It is nil for any other file.
func scriptWords(path string) (words []string) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, maxScript)) // what cannot be read names nothing
	text, isScript := strings.CutPrefix(string(head), "#!")
	if !isScript {
		return nil
	}
	assigned := map[string]string{}
	value := func(name string) string {
		if value, ok := assigned[name]; ok {
			return value
		}
		return os.Getenv(name)
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			continue
		}
		line = strings.ReplaceAll(os.Expand(line, value), "~/", os.Getenv("HOME")+"/")
		if name, rest, ok := strings.Cut(strings.TrimPrefix(line, "export "), "="); ok {
			assigned[name] = strings.Trim(rest[:min(len(rest), maxPath)], `"'`)
		}
		// A quoted path may hold spaces, and a bare one may be quoted in part.
		words = append(words, splitAt(line, `"'`)...)
		words = append(words, splitAt(strings.ReplaceAll(line, `"`, ""), " \t'`;&|()<>=")...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// programNamed finds a word as a shell would, or else beside the script. It leaves out the system's own commands.
func programNamed(word, scriptFolder string) string {
	for _, name := range []string{word, filepath.Join(scriptFolder, word)} {
		path, err := exec.LookPath(name)
		if err != nil || !filepath.IsAbs(path) {
			continue
		}
		folder := filepath.Dir(path)
		if word != path && (folder == "/usr/bin" || folder == "/bin") && !IsSnapOrFlatpak(path) {
			return ""
		}
		return path
	}
	return ""
}
