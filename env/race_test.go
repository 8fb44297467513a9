//go:build unix

package env

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestSwappedFolderRevealsNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("too heavy for -short")
	}
	top := must(filepath.EvalSymlinks(t.TempDir()))
	at := func(name string) string { return filepath.Join(top, name) }
	for name, content := range map[string]string{
		"root/plain": "allowed", "root/secret": "denied", "outside": "outside",
	} {
		if err := errors.Join(os.MkdirAll(at(name), 0o755),
			os.WriteFile(at(name+"/a"), []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("secret", at("root/inward")),
		os.Symlink("../outside", at("root/outward"))); err != nil {
		t.Fatal(err)
	}
	var stop atomic.Bool
	var swapper sync.WaitGroup
	swapper.Go(func() {
		for !stop.Load() {
			for _, name := range []string{"root/plain", "root/inward", "root/plain", "root/outward"} {
				_ = os.Rename(at(name), at("root/swapped"))
				runtime.Gosched()
				_ = os.Rename(at("root/swapped"), at(name))
			}
		}
	})
	e := New(Config{Cwd: top, Rules: []Rules{{Roots: []string{"root"}, Deny: []string{"secret"}}}})
	seen := map[string]int{}
	for range 100_000 {
		data, err := readFile(t.Context(), e, at("root/swapped/a"), 100)
		if errors.Is(err, ErrDenied) {
			data = []byte("refused")
		}
		seen[string(data)]++
	}
	stop.Store(true)
	swapper.Wait()
	if seen["denied"]+seen["outside"] > 0 || seen["allowed"] == 0 || seen["refused"] == 0 {
		t.Errorf("want only allowed reads and refusals, and some of each: %v", seen)
	}
}

func FuzzSandbox(f *testing.F) {
	f.Add(`{"sandboxCwd":"file:///ws","permissionProfile":{"type":"managed",`+
		`"file_system":{"type":"restricted","entries":[`+
		`{"path":{"type":"glob_pattern","pattern":"/ws/**/*.png"},"access":"deny"},{"path":{"type":"path",`+
		`"path":"/"},"access":"read"}]}}}`, "/ws/../secret/a")
	e := New(Config{Cwd: "/ws", HostCwd: true, Rules: []Rules{{Deny: []string{"/secret"}}}})
	f.Fuzz(func(t *testing.T, meta, path string) {
		narrowed := e.Within(ParseSandbox([]byte(meta)), nil)
		resolved, err := narrowed.Resolve(t.Context(), path)
		if err != nil {
			return
		}
		_, _, before := e.authorize(t.Context(), resolved)
		if _, _, after := narrowed.authorize(t.Context(), resolved); before != nil && after == nil {
			t.Errorf("the sandbox opened up %s", resolved)
		}
	})
}
