//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestALinkIsJudgedByWhereItLeads(t *testing.T) {
	c, home := startAtHome(t, "ws")
	check(t, os.Symlink("../other", filepath.Join(home, "ws", "out")))
	check(t, os.Symlink("../other/a.png", filepath.Join(home, "ws", "out.png")))
	h := (&agentHost{action: "decline"}).connect(c)
	for _, path := range []string{"out/a.png", "out.png", "out"} {
		h.look(path).wantFailure(t, "has not agreed")
		h.wantQuestions("folder `" + filepath.Join(home, "other") + "`")
	}
	if pages := h.look(".").info().Source.Pages; pages != 1 {
		t.Errorf("the folder has %d pictures, want 1", pages)
	}
}

func TestAParentFolderNeedNotBeReadable(t *testing.T) {
	parent := must(os.MkdirTemp("", "searchable")) //nolint:usetesting // another user must get in
	t.Cleanup(func() { _, _ = os.Chmod(parent, 0o700), os.RemoveAll(parent) })
	write(t, filepath.Join(parent, "ws", "a.png"), fixture("quarters.png"))
	server := filepath.Join(parent, "server")
	output(t, exec.Command(needProgram(t, "cp"), binary, server))
	cmd := exec.Command(server, "--config", write(t, filepath.Join(parent, "config.toml"), nil))
	cmd.Dir = filepath.Join(parent, "ws")
	if os.Getuid() == 0 { // who can read any folder
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	check(t, os.Chmod(parent, 0o111))
	h := (&agentHost{}).connect(startCommand(t, cmd))
	h.look("a.png").picture(t)
	h.look(".").picture(t)
}
