package worker

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestCacheIsSoundOnlyAsItWasWritten(t *testing.T) {
	cache := compileCache(t.TempDir())
	cache.recordChecksum()
	if cache.sound() {
		t.Error("an empty cache is sound")
	}
	testkit.Must(0, os.Mkdir(cache.codeFolder(), 0o700))
	code := filepath.Join(cache.codeFolder(), "entry")
	testkit.Must(0, os.WriteFile(code, []byte("machine code"), 0o600))
	cache.recordChecksum()
	for content, want := range map[string]bool{"machine code": true, "machine": false, "machine coda": false} {
		testkit.Must(0, os.WriteFile(code, []byte(content), 0o600))
		if cache.sound() != want {
			t.Errorf("with %q, sound is not %v", content, want)
		}
	}
}

func TestOnlyFontsAreMounted(t *testing.T) {
	parent := fontsParent{fstest.MapFS{"a/b.ttf": {}}}
	for name, want := range map[string]bool{".": true, "fonts/..": true, "fonts/a/b.ttf": true, "a/b.ttf": false} {
		if _, err := fs.Stat(parent, name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTrapIsACrash(t *testing.T) {
	trap := errors.New("wasm error: out of bounds memory access\nwasm stack trace:\n\t.$1(i32)")
	f, _ := errors.AsType[*failure](explain(trap, badStructure))
	if err := f.asRasterError(); !errors.Is(err, raster.ErrCrashed) {
		t.Errorf("got %v", err)
	}
}
