//go:build !linux

package convert

// groupMemory is known only on Linux.
func groupMemory(int) int64 { return 0 }
