//go:build unix

package env

// longNames has nothing to do, since only Windows has short names.
func longNames(p string) string { return p }
