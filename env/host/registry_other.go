//go:build !windows

package host

func (*reader) registryTexts(_, _ string) []string { return nil }
