//go:build unix && !linux

package child

import (
	"os"
	"os/exec"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// tie adds a shell to a process's group, which kills the group when its input ends, as it does when the server dies.
func tie(p *os.Process) (untie func()) {
	watcher := exec.Command("/bin/sh", "-c", "read -r line; kill -s KILL 0")
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.Pid}
	input, err := watcher.StdinPipe()
	if err != nil || watcher.Start() != nil { // the group may have ended already
		return func() {}
	}
	return func() {
		_ = input.Close()
		_ = watcher.Wait() // it always ends killed
	}
}
