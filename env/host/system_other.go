//go:build !linux && !darwin && !windows

package host

func describeProcess(int) (line commandLine, parent int) { return nil, 0 }
