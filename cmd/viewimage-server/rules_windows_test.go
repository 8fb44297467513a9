package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWindowsSpellings(t *testing.T) {
	t.Parallel()
	top := openAndSecret(t)
	lower, rooted := strings.ToLower(filepath.ToSlash(top)), top[len("C:"):]
	for _, args := range [][]string{
		{"--cwd", top, "--root", top, "--deny", top + `\secret`},
		{"--root", ".", "--cwd", lower, "--deny", `\\?\` + top + `\secret`},
		{"--cwd", "/" + lower, "--root", rooted, "--deny", rooted + `\secret`},
	} {
		cmd := exec.Command(binary, args...)
		cmd.Dir = top
		c := startCommand(t, cmd)
		for _, folder := range []string{".", lower, rooted, "/" + lower, `\\.\` + top, "file:///" + lower} {
			wantQuarters(t, c.view(folder+"/a.png").picture(t))
			c.view(folder + "/secret/s.png").wantDenied(t)
		}
	}
}
