package host

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// describeProcess gives nothing for a process that has ended or is hidden.
func describeProcess(id int) (line commandLine, parent int) {
	if info, err := unix.SysctlKinfoProc("kern.proc.pid", id); err == nil {
		parent = int(info.Eproc.Ppid)
	}
	// There is a count, the program's path, padding, the arguments and the environment.
	data, err := unix.SysctlRaw("kern.procargs2", id)
	if err != nil || len(data) < 4 {
		return nil, parent
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	line = strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return line[:min(len(line), int(binary.NativeEndian.Uint32(data)))], parent
}
