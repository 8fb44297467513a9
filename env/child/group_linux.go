package child

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Pdeathsig covers the moment before [tie], and the first process of a namespace, which ignores the signal of a pipe.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// tie has the kernel kill a process's group when the server dies. The server alone holds both ends of a pipe. Whichever
// closes first makes the other signal its owner, and here the owner is the group and the signal is SIGKILL.
func tie(p *os.Process) (untie func()) {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return func() {}
	}
	for _, end := range ends { // if these fail, Pdeathsig is what is left
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -p.Pid)
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
	}
	return func() {
		_ = unix.Close(ends[0])
		_ = unix.Close(ends[1])
	}
}
