package sandbox

import (
	"errors"
	"fmt"
	"math"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// These exit statuses are a shell's.
const (
	cannotRun  = 126
	signalBase = 128
)

const firstExtraFile = 3

// init turns any binary that holds this package into the launcher. It runs locked to the main thread, which matters:
// rights are dropped for one thread, and the program inherits those of the thread that starts it.
func init() {
	if os.Getenv(planVariable(0)) == "" {
		return
	}
	status, err := launch()
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot confine the program:", err)
		status = cannotRun
	}
	syscall.Exit(status)
}

func launch() (status int, err error) {
	p, err := takePlan()
	if err != nil {
		return 0, err
	}
	if p.NewRoot {
		if err := enterNewRoot(p.Rules); err != nil {
			return 0, err
		}
	}
	if err := dropPrivileges(); err != nil || p.Program == "" {
		return 0, err
	}
	if err := restrict(p); err != nil {
		return 0, err
	}
	// The host may have left files open in the server. Kernels before 5.11 lack this call.
	_ = unix.CloseRange(uint(firstExtraFile+p.ExtraFiles), math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	if p.NewRoot {
		return supervise(p)
	}
	if hasSeccomp() {
		if err := refuseSockets(); err != nil {
			return 0, err
		}
	}
	return 0, syscall.Exec(p.Program, os.Args, os.Environ())
}

// dropPrivileges leaves root only its right to other users' files, which may be the program or its input.
func dropPrivileges() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, kept [2]unix.CapUserData
	if err := unix.Capget(&header, &held[0]); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		kept[0].Permitted = held[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
		kept[0].Effective = kept[0].Permitted
	}
	return unix.Capset(&header, &kept[0])
}

// supervise stays as the first process of the namespace. When that ends, the kernel kills all the others.
func supervise(p plan) (status int, err error) {
	// The launcher's other threads are not confined, so the program must not be able to trace it.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return 0, err
	}
	var files []uintptr
	for file := range uintptr(firstExtraFile + p.ExtraFiles) {
		files = append(files, file)
	}
	pid, err := syscall.ForkExec(p.Program, os.Args, &syscall.ProcAttr{Env: os.Environ(), Files: files})
	for err == nil || errors.Is(err, syscall.EINTR) {
		var state syscall.WaitStatus
		var ended int
		if ended, err = syscall.Wait4(-1, &state, 0, nil); ended != pid {
			continue // an orphan
		}
		if state.Signaled() {
			return signalBase + int(state.Signal()), nil
		}
		return state.ExitStatus(), nil
	}
	return 0, err
}
