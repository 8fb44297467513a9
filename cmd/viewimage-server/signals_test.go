//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestHangupEndsACommandAndItsHook(t *testing.T) {
	t.Parallel()
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // under nohup, the child would inherit that
	}
	pidFile := filepath.Join(tempDir(t), "pid")
	cmd := exec.Command(binary, "view", "a.png", "--config",
		configFile(t, "%s", hookConfig(t, "Pre", "sleep 600 & echo $! >"+pidFile+"; wait", "timeout = '1h'")))
	check(t, cmd.Start())
	pid := pidIn(t, pidFile)
	check(t, cmd.Process.Signal(syscall.SIGHUP))
	_ = cmd.Wait()
	wantGone(t, pid)
}

func TestSignalEndsAServerWhoseLogIsUnread(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(binary, "--log-level", "info")
	in, log := must(cmd.StdinPipe()), must(cmd.StderrPipe())
	check(t, cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	fmt.Fprintf(in, `{"jsonrpc":"2.0","id":"%s","method":"tools/call","params":{"name":"view_image"}}`+"\n",
		strings.Repeat("x", 1<<20))
	must(log.Read(make([]byte, 1))) // the rest of this line fills the pipe
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", err)
	}
}
