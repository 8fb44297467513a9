package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"viewimage/env"
	agenthost "viewimage/env/host"
)

// readableBy says what the agent of a host can read in the local environment. With no name, it speaks of any host.
func readableBy(name string, environments []env.Config) (lines []string) {
	i := slices.IndexFunc(environments, func(c env.Config) bool { return c.Scoped })
	if i < 0 {
		return nil
	}
	local, h := environments[i], agenthost.ByName(name)
	switch {
	case local.HasRoots():
		lines = append(lines, "The agent can read only in "+strings.Join(local.Rules[0].Roots, ", ")+".")
		if len(local.Allow) > 0 {
			lines = append(lines, "--allow has no effect beside --root.")
		}
	case name == "codex":
		lines = append(lines, "The agent can read what Codex's sandbox allows.")
	default:
		folders := []string{"the host's project folders"}
		if name == "" {
			folders = append(folders, "its scratch folder")
		} else if h.Scratch() != "" {
			folders = append(folders, h.Scratch())
		}
		lines = append(lines, "The agent can read "+strings.Join(append(folders, local.Allow...), ", ")+".",
			"For anything else you are asked, if the host can ask; --allow FOLDER adds a folder.")
	}
	if name == "" {
		lines = append(lines, "The host's own denials hold too; `config HOST` names them.")
	} else if h.Guarded() != "" {
		lines = append(lines, "These denials hold too: "+h.Guarded()+".")
	}
	return lines
}

// warnOfUnclearRules spares the user a server that starts and then refuses every read. It reaches no remote.
func warnOfUnclearRules(ctx context.Context, environments []env.Config) {
	for _, c := range environments {
		if !c.Local() {
			continue
		}
		if err := env.New(c).Unclear(ctx); err != nil {
			fmt.Fprintf(os.Stderr, "Warning: in %s, %s.\n", c.ID, printable(err.Error()))
		}
	}
}

// printReadable is doctor's part.
func printReadable(environments []env.Config) {
	lines := readableBy("", environments)
	if lines == nil {
		return
	}
	local := environments[slices.IndexFunc(environments, func(c env.Config) bool { return c.Scoped })]
	switch project := env.New(local).Project(); {
	case local.HasRoots():
	case project == "":
		lines = append(lines, "A host that names no folders would have none here, since cwd holds too much.")
	default:
		lines = append(lines, "A host that names no folders would have "+project+".")
	}
	fmt.Fprintln(stdout, "\nReadable through a host")
	printEach("  ", lines)
}
