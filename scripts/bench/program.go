package main

import (
	"fmt"
	"os"
	"os/exec"
	"time"
)

// program is a peer that runs as a whole process for each picture.
type program struct {
	argv   []string
	output string
	status int // with which it ends when all is well
	total  outcome
}

// startProgram watches the memory of one untimed run. What the system reports after a run would include our own.
func startProgram(output string, status int, argv ...string) *program {
	p := &program{argv: argv, output: output, status: status}
	cmd := exec.Command(argv[0], argv[1:]...)
	must(p, cmd.Start())
	for peak := 1.0; peak > 0; time.Sleep(time.Millisecond) {
		peak = usageOf(cmd.Process.Pid).peakMB
		p.total.peakMB = max(p.total.peakMB, peak)
	}
	p.check(cmd, cmd.Wait())
	return p
}

func (p *program) check(cmd *exec.Cmd, err error) {
	if cmd.ProcessState.ExitCode() != p.status {
		must(p, fmt.Errorf("%q did not end with status %d: %w", p.argv, p.status, err))
	}
}

func (p *program) turn() time.Duration {
	cmd := exec.Command(p.argv[0], p.argv[1:]...)
	started := time.Now()
	err := cmd.Run()
	wall := time.Since(started)
	p.check(cmd, err)
	p.total.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return wall
}

func (p *program) finish() outcome {
	p.total.picture = must(os.ReadFile(p.output))
	return p.total
}

// run is for a program that prepares a row, untimed.
func run(argv ...string) {
	if said, err := exec.Command(argv[0], argv[1:]...).CombinedOutput(); err != nil {
		must(said, fmt.Errorf("%q: %w: %s", argv, err, said))
	}
}
