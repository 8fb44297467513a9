package env

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openWithoutLinks refuses a link that was put anywhere in the path after the policy's check.
func openWithoutLinks(path string, flags int) (*os.File, error) {
	file, err := os.OpenFile(path, flags|unix.O_NOFOLLOW_ANY, 0)
	if errors.Is(err, unix.ELOOP) {
		return nil, errSwapped
	}
	return file, err
}
