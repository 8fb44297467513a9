//go:build unix && !linux

package tiles

func preferHugePages([]byte) {}
