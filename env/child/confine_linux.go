package child

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"viewimage/env/child/internal/needs"
	"viewimage/env/child/internal/sandbox"
)

func confine(cmd *exec.Cmd, limits Limits) {
	programs := needs.Programs(cmd.Path)
	if exemption(programs, limits) != "" {
		return
	}
	read := slices.Concat(needs.Software(programs), limits.Read)
	if limits.Fonts {
		read = append(read, needs.Fonts()...)
	}
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool { return !needs.Variable(variable) })
	sandbox.Wrap(cmd, sandbox.Rules{
		Read: read, Write: limits.Write, SocketInTmp: limits.SocketInTmp, NestsNamespaces: nestsSandbox(limits),
	})
}

// nestsSandbox does not hold for root, for whom a browser has no sandbox.
func nestsSandbox(limits Limits) bool { return limits.OwnSandbox && os.Geteuid() != 0 }

// exemption says why a program cannot run in our sandbox, or is "". Those that cannot need a setuid helper.
func exemption(programs []string, limits Limits) string {
	switch {
	case slices.ContainsFunc(programs, needs.IsSnapOrFlatpak):
		return "a snap or a flatpak runs in its own confinement"
	case nestsSandbox(limits) && !sandbox.Available().Namespaces:
		return "without user namespaces it runs in its own sandbox alone"
	}
	return ""
}

// Holds says what this machine enforces for a program.
func Holds(program string, limits Limits) Protection {
	if why := exemption(needs.Programs(program), limits); why != "" {
		return Protection{Memory: true, Means: why}
	}
	has := sandbox.Available()
	means := []string{"no Landlock", "no namespaces"}
	if has.Landlock > 0 {
		means[0] = fmt.Sprint("Landlock ", has.Landlock)
	}
	if has.Namespaces {
		means[1] = "namespaces"
	} else if has.Seccomp {
		means = append(means, "seccomp")
	}
	if limits.SocketInTmp && !has.Namespaces && has.Landlock > 0 {
		means = append(means, "may remove files in /tmp")
	}
	return Protection{
		Files:   has.Namespaces || has.Landlock > 0,
		Network: has.Namespaces || has.Seccomp,
		Memory:  true,
		Means:   strings.Join(means, ", "),
	}
}
