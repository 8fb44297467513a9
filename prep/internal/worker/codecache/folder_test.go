package codecache

import (
	"os"
	"path/filepath"
	"testing"

	"viewimage/prep/internal/testkit"
)

func TestCacheIsSoundOnlyAsItWasWritten(t *testing.T) {
	cache := folder(t.TempDir())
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
