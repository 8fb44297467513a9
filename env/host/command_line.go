package host

import (
	"os"
	"slices"
	"strings"
	"sync"

	"viewimage/env/lazy"
)

// commandLine is a process's program and arguments.
type commandLine []string

// ancestors are the command lines of the processes that started this one, since a launcher may stand before the host.
var ancestors = sync.OnceValue(func() (all []commandLine) {
	const most = 8
	for id := os.Getppid(); id > 0 && len(all) < most; {
		var line commandLine
		line, id = describeProcess(id)
		all = append(all, line)
	}
	return all
})

// flagsOf gives the arguments of each ancestor whose program, or the script that it runs, has a word in its path.
func flagsOf(word string) (all commandLine) {
	const leading = 3 // an interpreter, a flag of its own and the script
	for _, line := range ancestors() {
		names := func(argument string) bool { return strings.Contains(strings.ToLower(argument), word) }
		if slices.ContainsFunc(line[:min(len(line), leading)], names) {
			all = append(append(all, line[1:]...), "--")
		}
	}
	return all
}

// each gives the values of a flag, for each time that it is given. They run on to the next flag.
func (c commandLine) each(names ...string) (all [][]string) {
	for i, argument := range c {
		if name, value, isJoined := strings.Cut(argument, "="); slices.Contains(names, name) {
			rest := append(slices.Clone(c[i+1:]), "--")
			values := rest[:slices.IndexFunc(rest, func(next string) bool { return strings.HasPrefix(next, "-") })]
			if isJoined {
				values = slices.Insert(values, 0, value)
			}
			all = append(all, values)
		}
	}
	return all
}

// value is that of a flag that takes one, or "".
func (c commandLine) value(name string) (last string) {
	for _, values := range c.each(name) {
		last = append(values, "")[0]
	}
	return last
}

// list is the items of a flag that takes many. Commas and spaces part them, except within brackets, as in
// "Edit,Read(my files/**)".
func (c commandLine) list(names ...string) (items []string) {
	for _, value := range slices.Concat(c.each(names...)...) {
		items = append(items, listItem().FindAllString(value, -1)...)
	}
	return items
}

var listItem = lazy.Regexp(`(?:[^, (]|\((?:[^()]|\([^()]*\))*\)?)+`)
