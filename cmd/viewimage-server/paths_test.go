package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func fileURL(path string) string {
	return "file:///" + strings.ReplaceAll(strings.TrimPrefix(filepath.ToSlash(path), "/"), " ", "%20")
}

func TestLocalPathsAsPeopleGiveThem(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "a b.png", "diagram.png", "diagram.private.png")
	cmd := exec.Command(binary, "--cwd", top, "--deny", "*.private.png")
	cmd.Env = append(os.Environ(), "HOME="+top, "USERPROFILE="+top)
	c := startCommand(t, cmd)
	full := filepath.Join(top, "a b.png")
	for _, given := range []string{fileURL(full), `"a b.png"`, `"` + full + `"`, "'" + full + "' ", "~/a b.png"} {
		wantQuarters(t, c.view(given).picture(t))
	}
	c.view("diagarm.png").wantFailure(t, "unable to locate", "diagram.png")
	c.view(`"diagram.private.png"`).wantDenied(t)
}
