package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCommandLine runs testdata/cli. "status N ARGS" runs the server, and
// checks its exit status.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "cli"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("REPO", repo)
			env.Setenv("BIN", filepath.Dir(binary))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return os.CopyFS(filepath.Join(env.WorkDir, "testdata"), os.DirFS(testdata))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("viewimage-server", args[1:]...)); ok {
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("exit status %d, want %s", got, args[0])
				}
			},
		},
	})
}

func TestTerminalIsToldWhatTheServerWaitsFor(t *testing.T) {
	t.Parallel()
	const onTerminal = `import os, pty, subprocess, sys
leader, follower = pty.openpty()
os.write(leader, b"\x04")
print(subprocess.run(sys.argv[1:], stdin=follower, capture_output=True, check=True).stderr)`
	wantParts(t, output(t, exec.Command(needProgram(t, "python3"), "-c", onTerminal, binary)), "waiting for JSON-RPC")
}
