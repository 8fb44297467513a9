//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// latin1Folder holds two pictures, 11 and 12 pixels wide, whose names differ in one byte that is not UTF-8.
func latin1Folder(t *testing.T) string {
	dir := filepath.Join(tempDir(t), "d\xfc")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Skip("needs a file system that takes any bytes in a name")
	}
	write(t, dir+"/caf\xe9.png", plain(11, 5, red))
	write(t, dir+"/caf\xe8.png", plain(12, 5, red))
	return dir
}

func TestLatin1NameOnTheCommandLine(t *testing.T) {
	t.Parallel()
	dir := latin1Folder(t)
	write(t, dir+"/caf\ufffd.png", plain(13, 5, red))
	run := func(args ...string) string {
		cmd := exec.Command(binary, args...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	wantParts(t, run("view", "caf\xe9.png"), "11x5", `d\xfc/caf\xe9.png`)
	wantParts(t, run("view", dir+"/caf\xe8.png", "--root", dir), "12x5")
	wantParts(t, run("view", "caf\xe7.png"), "no such file")
	wantParts(t, run("compare", "caf\xe9.png", "caf\xe8.png"), "11x5", "12x5")
	wantParts(t, run("view", "caf\xe9.png", "--deny", "caf*"), "policy")
}

func TestModelCanGiveALatin1Name(t *testing.T) {
	t.Parallel()
	dir := latin1Folder(t)
	write(t, dir+"/\xfcber.png", plain(13, 5, red))
	c := start(t, "--cwd", filepath.Dir(dir))
	c.view(`d\xfc/caf\xe9.png`).wantSize(t, 11, 5)
	c.view("dü/cafè.png").wantSize(t, 12, 5)
	c.view("d\ufffd/\ufffdber.png").wantSize(t, 13, 5)
	c.view("file://"+filepath.Dir(dir)+"/d%FC/caf%E8.png").wantSize(t, 12, 5)
	c.view("dü/caf\ufffd.png").wantFailure(t, "xe8.png", "xe9.png")
}

func TestJSONHoldsNoRawControls(t *testing.T) {
	t.Parallel()
	const controls = "\x1b\x7f\u0085\u009b\u061c\u200f\u202e\u2066"
	path := write(t, filepath.Join(tempDir(t), "a\n"+controls+".png"), plain(4, 4, red))
	c := start(t)
	shown := c.view(path)
	if shown.info().Path != path {
		t.Errorf("the path came back as %q", shown.info().Path)
	}
	for _, text := range []string{
		shown.Line,
		shown.Before[0].Line,
		c.view(path + "x").Line,
		output(t, exec.Command(binary, "view", "--json", path)),
		output(t, exec.Command(binary, "config", "codex", "--root", path)),
	} {
		if strings.ContainsAny(text, controls) {
			t.Errorf("a raw control in %q", text)
		}
	}
}

func TestFullStdoutIsAFailure(t *testing.T) {
	t.Parallel()
	full := must(os.OpenFile(needFile(t, "/dev/full", "it stands for a full disk"), os.O_WRONLY, 0))
	defer full.Close()
	for _, line := range []string{
		"", "--help", "--version", "schema", "doctor", "config codex", "config cursor",
		"view quarters.png", "view --json quarters.png", "compare quarters.png quarters.png",
	} {
		var stderr strings.Builder
		cmd := exec.Command(binary, strings.Fields(line)...)
		cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = testdata, strings.NewReader(ping+"\n"), full, &stderr
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%q ended with %v", line, err)
		}
		wantParts(t, stderr.String(), "no space left")
	}
}
