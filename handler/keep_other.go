//go:build !windows

package handler

import "os"

// createPrivate makes a new file that only the user can read.
func createPrivate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
