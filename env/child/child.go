// Package child runs other programs so that none outlives its use or the server, and confines those that parse files.
package child

import (
	"context"
	"errors"
	"os/exec"
	"time"
)

// Cmd is a program that is killed, with all that it started, when its context ends or the server dies.
type Cmd struct {
	*exec.Cmd

	limits   *Limits // nil if it has the user's rights
	untie    func()
	endWatch func() error
}

// Command is for a program that the user configured, which keeps the user's rights.
func Command(ctx context.Context, argv ...string) *Cmd {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.SysProcAttr = attributes()
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
	cmd.WaitDelay = time.Second // what it left running may hold its pipes open
	return &Cmd{Cmd: cmd, endWatch: func() error { return nil }}
}

// Start starts the program. End it with [Cmd.Wait].
func (c *Cmd) Start() error {
	if c.limits != nil {
		confine(c.Cmd, *c.limits)
	}
	if err := c.Cmd.Start(); err != nil {
		return err
	}
	c.untie = tie(c.Process)
	if c.limits != nil && c.limits.Memory > 0 {
		c.endWatch = watchMemory(c.Process, c.limits.Memory)
	}
	return nil
}

// Wait waits for the program, and kills what it left running.
func (c *Cmd) Wait() error {
	err := c.Cmd.Wait()
	_ = killGroup(c.Process) // most often nothing is left
	c.untie()
	if overLimit := c.endWatch(); overLimit != nil {
		return overLimit
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// Run starts the program, and waits for it.
func (c *Cmd) Run() error {
	if err := c.Start(); err != nil {
		return err
	}
	return c.Wait()
}
