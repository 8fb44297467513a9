package host

import (
	"bytes"
	"fmt"
	"os"
	"strings"
)

// describeProcess gives nothing for a process that has ended or is hidden.
func describeProcess(id int) (line commandLine, parent int) {
	arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id))
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
	var state string
	_, _ = fmt.Sscan(string(status[bytes.LastIndexByte(status, ')')+1:]), &state, &parent) // these follow its name
	return strings.Split(strings.TrimSuffix(string(arguments), "\x00"), "\x00"), parent
}
