//go:build !linux

package child

import "os/exec"

func confine(*exec.Cmd, Limits) {}

// Holds says what this machine enforces for a program.
func Holds(string, Limits) Protection { return Protection{Means: "only Linux has our sandbox"} }
