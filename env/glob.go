package env

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// glob has a pattern for each name of a path. A position is the index of the pattern that the next name must match.
type glob []string

const anyFolders = "**"

// globReading is a pattern, cut into the folder that it starts from and the rest.
type globReading struct {
	fixed string
	glob  glob
}

// globReadings gives the longest fixed part first, in case a folder is really named like "[id]".
func globReadings(pattern string) (all []globReading) {
	names := strings.Split(pattern, "/")
	for i, name := range names {
		isDevicePrefix := i == 2 && strings.HasPrefix(pattern, "//?/")
		if !strings.ContainsAny(name, "*?[{") || isDevicePrefix {
			continue
		}
		fixed := "."
		if i > 0 {
			fixed = strings.Join(names[:i], "/") + "/"
		}
		rest := slices.DeleteFunc(slices.Clone(names[i:]), func(n string) bool { return cmp.Or(n, ".") == "." })
		all = append(all, globReading{fixed, rest})
		if strings.ContainsAny(name, "*?") {
			break
		}
	}
	slices.Reverse(all)
	return all
}

// from returns the positions that hold at one, since ** may stand for no folder at all.
func (g glob) from(position int) []int {
	positions := []int{position}
	for ; g[position] == anyFolders && position+1 < len(g); position++ {
		positions = append(positions, position+1)
	}
	return positions
}

// enter returns the positions that hold inside a folder. With none, nothing in it can match.
func (g glob) enter(positions []int, folder string) (inside []int) {
	for _, at := range positions {
		switch {
		case !matchesName(g[at], folder):
		case g[at] == anyFolders:
			inside = append(inside, g.from(at)...)
		case at+1 < len(g):
			inside = append(inside, g.from(at+1)...)
		}
	}
	slices.Sort(inside)
	return slices.Compact(inside)
}

func (g glob) matchesFile(positions []int, name string) bool {
	last := len(g) - 1
	return slices.Contains(positions, last) && matchesName(g[last], name)
}

func matchesName(pattern, name string) bool {
	if isHidden(name) && !isHidden(pattern) {
		return false
	}
	matches, _ := doublestar.Match(pattern, name) // a bad pattern can still be the name itself
	return matches || pattern == name
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
