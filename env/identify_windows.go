package env

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// identify returns what tells a file from all others on this machine, and when it was last written.
func identify(file *os.File) (id string, changed time.Time, err error) {
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info); err != nil {
		return "", time.Time{}, err
	}
	id = fmt.Sprintf("%d:%d:%d", info.VolumeSerialNumber, info.FileIndexHigh, info.FileIndexLow)
	return id, time.Unix(0, info.LastWriteTime.Nanoseconds()), nil
}
