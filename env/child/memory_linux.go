package child

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// groupMemory is the bytes that the processes of a group hold. Memory that they share counts for each.
func groupMemory(group int) (total int64) {
	entries, _ := os.ReadDir("/proc") // without it, there is no limit
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, err := syscall.Getpgid(pid); err == nil && its == group {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // it may just have ended
			total += heldMemory(string(status))
		}
	}
	return total
}

// heldMemory reads /proc/PID/status. It leaves out mapped files, such as libraries, which the system can drop.
func heldMemory(status string) (total int64) {
	for line := range strings.Lines(status) {
		switch name, value, _ := strings.Cut(line, ":"); name {
		case "RssAnon", "RssShmem", "VmSwap":
			kibibytes, _ := strconv.ParseInt(strings.Trim(value, " \tkB\n"), 10, 64)
			total += kibibytes << 10
		}
	}
	return total
}
