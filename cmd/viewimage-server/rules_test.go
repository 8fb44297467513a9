package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// openAndSecret returns a folder that holds a.png and secret/s.png.
func openAndSecret(t *testing.T) string {
	top := filepath.Join(tempDir(t), "my pics")
	writeQuarters(t, top, "a.png", "secret/s.png")
	return top
}

func TestFileURLsAsRules(t *testing.T) {
	t.Parallel()
	top := openAndSecret(t)
	writeQuarters(t, top, "../outside.png")
	url := fileURL(top)
	for _, args := range [][]string{
		{"--cwd", url, "--root", url, "--deny", url + "/secret"},
		{"--config", configFile(t, "cwd = %q\nroots = [%[1]q]\ndeny = [%q]", url, url+"/*/s.png")},
	} {
		c := start(t, args...)
		wantQuarters(t, c.view("a.png").picture(t))
		c.view("secret/s.png").wantDenied(t)
		c.view("../outside.png").wantDenied(t)
	}
}

func TestUnclearRulesRefuseReadsAndFailDoctor(t *testing.T) {
	t.Parallel()
	top := openAndSecret(t)
	for rule, args := range map[string][]string{
		"$HOME/secret":       {"--deny", "$HOME/secret"},
		"${workspaceFolder}": {"--root", top, "--root", "${workspaceFolder}"},
		"~bob/pics":          {"--config", configFile(t, "roots = ['~bob/pics']")},
	} {
		want := "`" + rule + "` cannot be understood"
		start(t, args...).view(filepath.Join(top, "a.png")).wantFailure(t, want)
		report, err := exec.Command(binary, append([]string{"doctor"}, args...)...).Output()
		if err == nil {
			t.Errorf("doctor passes %s", rule)
		}
		wantParts(t, string(report), want)
	}
	snippet := output(t, exec.Command(binary, "config", "vscode", "--root", "${workspaceFolder}"))
	wantParts(t, strings.Join(strings.Fields(snippet), ""), `"--root","${workspaceFolder}"`)
}
