package env

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"
)

func TestNoSpellingPassesOnWindows(t *testing.T) {
	top := longNames(t.TempDir())
	for _, file := range []string{top + `\open\a.png`, top + `\secret files\s.png`} {
		err := os.Mkdir(filepath.Dir(file), 0o700)
		if err = errors.Join(err, os.WriteFile(file, []byte("/"+filepath.ToSlash(file)), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	buffer := make([]uint16, windows.MAX_LONG_PATH)
	long := windows.StringToUTF16Ptr(top + `\secret files`)
	if _, err := windows.GetShortPathName(long, &buffer[0], uint32(len(buffer))); err != nil {
		t.Fatal(err)
	}
	short := windows.UTF16ToString(buffer)
	t.Log("the short name is", short)
	configure := func(rules Rules) Config { return Config{Cwd: top, Rules: []Rules{rules}} }
	checkRespellings(t, top, short, configure)

	e := New(configure(Rules{Roots: []string{filepath.Dir(short)}, Deny: []string{short}}))
	if _, err := readAsGiven(t, e, `secret files\s.png`); !errors.Is(err, ErrDenied) {
		t.Errorf("a denial by the short name gave: %v", err)
	}
	if _, err := readAsGiven(t, e, `open\a.png`); err != nil {
		t.Errorf("a root by its short name gave: %v", err)
	}
}
