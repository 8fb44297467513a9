//go:build unix

package convert

import (
	"os"

	"golang.org/x/sys/unix"
)

// duplicate gives a descriptor of our own for a file, or nil. A cancelled call closes its files at once, and a program
// that was just starting could then inherit whatever file took the number.
func duplicate(file *os.File) (own *os.File) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // it fails for a file that is closed
			if copied, err := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0); err == nil {
				own = os.NewFile(uintptr(copied), file.Name())
			}
		})
	}
	return own
}
