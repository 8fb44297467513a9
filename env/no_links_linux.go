package env

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openWithoutLinks goes one name at a time, since a plain open would follow a link that was put in place after the
// policy's check. O_PATH passes through a folder that may be searched but not read.
func openWithoutLinks(path string, flags int) (*os.File, error) {
	top, names := native.split(path)
	names = append([]string{top}, names...)
	fd := unix.AT_FDCWD
	for i, name := range names {
		how := unix.O_PATH | unix.O_DIRECTORY
		if i == len(names)-1 {
			how = flags
		}
		next, err := unix.Openat(fd, name, how|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		for errors.Is(err, unix.EINTR) { // as on a network's disk
			next, err = unix.Openat(fd, name, how|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		}
		if i > 0 {
			unix.Close(fd)
		}
		if errors.Is(err, unix.ELOOP) {
			return nil, errSwapped
		} else if err != nil {
			return nil, err
		}
		fd = next
	}
	return os.NewFile(uintptr(fd), path), nil
}
