//go:build !linux

package child

// groupMemory is known only on Linux.
func groupMemory(int) int64 { return 0 }
