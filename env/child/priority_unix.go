//go:build unix

package child

import "syscall"

// LowerPriority makes a program that has started give way to others, if the system allows it.
func (c *Cmd) LowerPriority() {
	const niceness = 10
	_ = syscall.Setpriority(syscall.PRIO_PGRP, c.Process.Pid, niceness) // on Linux only a group covers every thread
}
