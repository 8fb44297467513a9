//go:build linux

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// onDesktop is a command that can reach no desktop but the one that the variables name.
func onDesktop(variables []string, argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY="), variables...)
	return cmd
}

func startInBackground(t *testing.T, cmd *exec.Cmd) {
	check(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait() })
}

func TestClipboardOnX11(t *testing.T) {
	needPrograms(t, "Xvfb", "xclip")
	t.Parallel()
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "64x64x24")
	announced := bufio.NewReader(must(xvfb.StdoutPipe()))
	startInBackground(t, xvfb)
	desktop := []string{"DISPLAY=:" + strings.TrimSpace(must(announced.ReadString('\n')))}
	put := func(mime string, data []byte) {
		owner := onDesktop(desktop, "xclip", "-quiet", "-selection", "clipboard", "-target", mime)
		owner.Stdin = bytes.NewReader(data)
		startInBackground(t, owner)
		eventually(t, "the clipboard is set", func() bool {
			types, _ := onDesktop(desktop, "xclip", "-selection", "clipboard", "-out", "-target", "TARGETS").Output()
			return strings.Contains(string(types), mime)
		})
	}
	serve := func(args ...string) *client {
		return startCommand(t, onDesktop(desktop, append([]string{binary}, args...)...))
	}
	c := serve("--clipboard", "--env", "other="+testdata)
	c.view("clipboard:").wantFailure(t, "the clipboard holds no picture")
	put("text/plain", []byte("a password"))
	c.view("clipboard:").wantFailure(t, "the clipboard holds no picture")
	put("image/png", fixture("quarters.png"))
	wantQuarters(t, c.view("clipboard:").picture(t))
	c.compare("clipboard:", "quarters.png", nil).wantDiff(t, 0)
	wantQuarters(t, serve("--config", configFile(t, "clipboard = true")).view("clipboard:").picture(t))

	c.viewIn("other", "clipboard:").wantFailure(t, "only in the environment `local`")
	serve().view("clipboard:").wantFailure(t, "unable to locate image", "--clipboard")
	serve("--clipboard", "--session", "reviewer", "--root", testdata).view("clipboard:").wantFailure(t, "reviewer")
	serve("--clipboard", "--max-file-bytes", "20").view("clipboard:").wantFailure(t, "--max-file-bytes")
	wantParts(t, output(t, onDesktop(desktop, binary, "doctor", "--clipboard")), "Clipboard", "xclip")
}

func TestClipboardPrograms(t *testing.T) {
	cat := needProgram(t, "cat")
	t.Parallel()
	view := func(variables ...string) reply {
		return startCommand(t, onDesktop(variables, binary, "--clipboard")).view("clipboard:")
	}
	dir := tempDir(t) // no real program is on this PATH, so the displays are only names
	view("PATH="+dir).wantFailure(t, "neither DISPLAY nor WAYLAND_DISPLAY")
	view("PATH="+dir, "DISPLAY=none").wantFailure(t, "`xclip` is missing", "install the package xclip")
	view("PATH="+dir, "WAYLAND_DISPLAY=none").wantFailure(t, "`wl-paste` is missing", "wl-clipboard")
	script(t, dir+"/wl-paste", `case "$*" in --list-types) echo text/html; echo image/bmp; echo image/png ;; `+
		`*" image/png") `+cat+` quarters.png ;; esac`)
	wantQuarters(t, view("PATH="+dir, "WAYLAND_DISPLAY=none").picture(t))
	script(t, dir+"/xclip", `echo "Cannot open display" >&2; exit 1`)
	view("PATH="+dir, "DISPLAY=none").wantFailure(t, "unable to read the clipboard", "Cannot open display")
}

func TestConfigPassesTheDesktopOn(t *testing.T) {
	t.Parallel()
	wantParts(t, output(t, exec.Command(binary, "config", "codex", "--clipboard")),
		`"DISPLAY"`, "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")
	if snippet := output(t, exec.Command(binary, "config", "codex")); strings.Contains(snippet, "DISPLAY") {
		t.Errorf("without --clipboard: %s", snippet)
	}
}
