package env

import (
	"path/filepath"
	"strings"
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// longNames spells out the short names in as much of a path as exists. It follows no link.
func longNames(p string) string {
	folder := filepath.Dir(p)
	short, err := windows.UTF16PtrFromString(p)
	if err != nil || folder == p || !strings.Contains(p, "~") {
		return p
	}
	long := make([]uint16, windows.MAX_LONG_PATH)
	if n, err := windows.GetLongPathName(short, &long[0], uint32(len(long))); err == nil && int(n) < len(long) {
		return string(utf16.Decode(long[:n]))
	}
	return filepath.Join(longNames(folder), filepath.Base(p))
}
