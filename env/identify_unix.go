//go:build unix

package env

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// identify returns what tells a file from all others on this machine, and when it last changed in any way.
func identify(file *os.File) (id string, changed time.Time, err error) {
	var stat unix.Stat_t
	if err := unix.Fstat(int(file.Fd()), &stat); err != nil {
		return "", time.Time{}, err
	}
	return fmt.Sprintf("%d:%d", stat.Dev, stat.Ino), time.Unix(stat.Ctim.Unix()), nil
}
