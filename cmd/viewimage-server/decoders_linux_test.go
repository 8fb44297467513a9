package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func (c *client) children() (pids []int) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", c.cmd.Process.Pid))) {
		text, _ := os.ReadFile(path) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			pids = append(pids, must(strconv.Atoi(field)))
		}
	}
	return pids
}

func TestKilledOrHungDecoderFailsOneCall(t *testing.T) {
	heavy(t)
	t.Parallel()
	c := start(t, "--cache-bytes", "0")
	if c.view("quarters.png"); c.children() != nil {
		t.Error("a decoder started before it was needed")
	}
	hang := func() (id, pid int) {
		wantQuarters(t, c.view("quarters.heic").picture(t))
		pid = c.children()[0]
		check(t, syscall.Kill(pid, syscall.SIGSTOP))
		id = c.postView(object{"path": "quarters.heic"})
		wantQuarters(t, c.view("quarters.png").picture(t))
		return id, pid
	}
	_, pid := hang()
	check(t, syscall.Kill(pid, syscall.SIGKILL))
	c.next().wantFailure(t, "could not be processed", "killed")
	id, pid := hang()
	c.cancel(id)
	c.next().wantFailure(t, "aborted")
	wantGone(t, pid)
	wantQuarters(t, c.view("quarters.heic").picture(t))
	eventually(t, "the idle decoder, and its memory, have gone", func() bool { return c.children() == nil })
}

func TestHungConverterIsHeldToTheTimeLimit(t *testing.T) {
	t.Parallel()
	dir, temporary := tempDir(t), tempDir(t)
	script(t, filepath.Join(dir, "djxl"), `echo "$@" >`+dir+`/arguments; echo $$ >`+dir+`/pid; exec /bin/sleep 600`)
	cmd := exec.Command(binary, "--timeout", "3s")
	cmd.Env = append(os.Environ(), "PATH="+dir, "TMPDIR="+temporary)
	c := startCommand(t, cmd)
	c.view("quarters.jxl").wantFailure(t, "could not be processed", "ran out of time")
	c.finish()
	wantGone(t, pidIn(t, dir+"/pid"))
	if given, left := string(must(os.ReadFile(dir+"/arguments"))), must(os.ReadDir(temporary)); strings.Contains(given, "quarters") || len(left) > 0 {
		t.Errorf("it was given %q, and left %v", given, left)
	}
}
