//go:build unix

package scratch

import (
	"os"
	"syscall"
)

func openFolder(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
}

// hold locks the folder. The system drops the lock however the process ends.
func hold(path string) (*os.File, error) {
	folder, err := openFolder(path)
	if err != nil {
		return nil, err
	}
	_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_SH) // where there are no locks, no sweep gets one either
	if _, err := os.Stat(path); err != nil {
		_ = folder.Close()
		return nil, err
	}
	return folder, nil
}

func removeIfAbandoned(path string) {
	folder, err := openFolder(path)
	if err != nil {
		return
	}
	defer folder.Close()
	var status syscall.Stat_t
	if fd := int(folder.Fd()); syscall.Fstat(fd, &status) == nil && int(status.Uid) == os.Geteuid() &&
		syscall.Flock(fd, syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		_ = os.RemoveAll(path) // the next sweep tries again
	}
}
