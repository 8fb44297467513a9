package sandbox

import (
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// Rules are all that a program may touch, besides the files that it inherits. Paths that do not exist are ignored.
type Rules struct {
	Read, Write     []string
	SocketInTmp     bool
	NestsNamespaces bool // for which it writes to /proc
}

const (
	self = "/proc/self/exe" // it holds even once the binary has been replaced

	allNamespaces = unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWIPC
)

// Wrap changes a command that is about to start so that it runs confined.
func Wrap(cmd *exec.Cmd, rules Rules) {
	throughLauncher(cmd, plan{Rules: rules, Program: cmd.Path, ExtraFiles: len(cmd.ExtraFiles)}, namespaces())
}

func throughLauncher(cmd *exec.Cmd, p plan, flags uintptr) {
	p.NewRoot = flags != 0
	cmd.Path = self
	cmd.Env = append(cmd.Env, p.variables()...)
	attributes := cmd.SysProcAttr
	attributes.Cloneflags = flags
	if flags&unix.CLONE_NEWUSER != 0 {
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
		attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN} // for the launcher's mounts
	}
}

// provenNamespaces is set only by a success, so that a passing lack of resources does not weaken later runs.
var provenNamespaces atomic.Uintptr

// namespaces finds the flags that the kernel accepts, or 0. It takes a trial, since a system may grant namespaces and
// refuse the mounts in them. Root needs no user namespace, and in one it could not read other users' files.
func namespaces() uintptr {
	if flags := provenNamespaces.Load(); flags != 0 {
		return flags
	}
	for _, flags := range []uintptr{allNamespaces, allNamespaces | unix.CLONE_NEWUSER} {
		trial := &exec.Cmd{SysProcAttr: &syscall.SysProcAttr{}}
		if throughLauncher(trial, plan{Rules: Rules{Read: []string{"/usr"}}}, flags); trial.Run() == nil {
			provenNamespaces.Store(flags)
			return flags
		}
	}
	return 0
}

// Support is what the kernel offers.
type Support struct {
	Namespaces bool
	Landlock   int // its version, or 0
	Seccomp    bool
}

// Available asks the kernel.
func Available() Support { return Support{namespaces() != 0, landlockVersion(), hasSeccomp()} }

func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}
