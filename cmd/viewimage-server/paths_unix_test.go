//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestPathsAsPeopleGiveThem(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	c := startKinds(t, top, `deny = ["*.private.png"]`)
	for _, kind := range kinds {
		dir := filepath.Join(top, kind)
		writeQuarters(t, dir, "a b.png", "it's (1).png", "Shot 9.41.07\u202fPM.png",
			"cafe\u0301/re\u0301sume\u0301.png", "two\u00a0x.png", "two\u202fx.png",
			"diagram.png", "diagram.private.png", "only\u00a0x.private.png", "exact\u00a0x.png", "literal.png")
		for _, given := range []string{
			"file://" + dir + "/a%20b.png", `"a b.png"`, "'" + dir + "/a b.png' ", `a\ b.png`, `it\'s\ \(1\).png`,
			`'it'\''s (1).png'`,
		} {
			wantQuarters(t, c.viewIn(kind, given).picture(t))
		}
		for _, given := range []string{
			"Shot 9.41.07 PM.png", `Shot\ 9.41.07\ PM.png`, "caf\u00e9/r\u00e9sum\u00e9.png",
		} {
			wantParts(t, c.viewIn(kind, given).notes(), "no file has exactly that name")
		}
		for _, name := range []string{"exact x.png", `"literal.png"`, "~/a.png"} {
			write(t, filepath.Join(dir, name), plain(3, 3, red))
			c.viewIn(kind, name).wantSize(t, 3, 3)
		}
		c.viewIn(kind, "two x.png").wantFailure(t, "unable to locate", `two\u00a0x.png`, `two\u202fx.png`)
		c.viewIn(kind, "diagarm.png").
			wantFailure(t, "unable to locate", "environment `"+kind+"`", "start from `"+dir+"`", dir+"/diagram.png")
		c.viewIn(kind, `C:\shots\a.png`).wantFailure(t, "unable to resolve", "Windows path")
		c.viewIn(kind, `"diagram.private.png"`).wantDenied(t)
		for _, given := range []string{"diagram.privat.png", "only x.private.pn"} {
			if text := c.viewIn(kind, given).text(); strings.Contains(text, ".private.png") {
				t.Errorf("a denied name is suggested: %s", text)
			}
		}
	}
}

func TestHomeAndWSL(t *testing.T) {
	needProgram(t, "sh")
	t.Parallel()
	needProgram(t, "env")
	bin := tempDir(t)
	cmd := exec.Command(binary, "--cwd", "/", "--config",
		configFile(t, "[[environments]]\nid = 'far'\nexec = ['env', 'HOME=%s', 'PATH=%s']", repo, os.Getenv("PATH")))
	cmd.Env = append(os.Environ(), "HOME="+testdata, "WSL_DISTRO_NAME=Debian", "PATH="+bin+":"+os.Getenv("PATH"))
	c := startCommand(t, cmd)
	wantQuarters(t, c.view("~/quarters.png").picture(t))
	wantQuarters(t, c.viewIn("far", "~/testdata/quarters.png").picture(t))
	c.view(`Q:\my shots\a.png`).wantFailure(t, "unable to locate image at `/mnt/q/my shots/a.png`")
	script(t, filepath.Join(bin, "wslpath"), `[ "$2" = 'Q:\a.png' ] && echo `+testdata+"/quarters.png")
	wantQuarters(t, c.view(`Q:\a.png`).picture(t))
}

func TestHooksSeeTheRepairedPath(t *testing.T) {
	t.Parallel()
	c := startHooks(t, hookConfig(t, "Pre", `if grep -q '"path":"quarters.png"'; then echo no >&2; exit 2; fi`, ""))
	c.view("'quarters.png'").wantFailure(t, "blocked by PreToolUse hook: no.")
	wantQuarters(t, c.view("'quarters.gif'").picture(t))
}
