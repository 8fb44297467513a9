package pdf

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"viewimage/env/fault"
)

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
	if err := explain(trap, badStructure); !errors.Is(err, fault.Crashed) {
		t.Errorf("got %v", err)
	}
}
