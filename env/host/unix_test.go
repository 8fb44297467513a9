//go:build unix

package host

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func link(t *testing.T, p Place, name, target string) string {
	t.Helper()
	if err := os.Symlink(join(p.Home, target), join(p.Home, name)); err != nil {
		t.Fatal(err)
	}
	return join(p.Home, name)
}

func TestRulesHoldThroughLinks(t *testing.T) {
	for _, f := range ruleFiles {
		p := newPlace(t, files{f.name: f.text})
		p.Cwd, p.Roots = link(t, p, "linked", "ws"), nil
		wantVerdicts(t, f.host, p, "ws/a linked/a", "", "ws/d/a linked/d/a")
	}
	for _, f := range ruleFiles[:3] {
		p := newPlace(t, files{f.name: f.text, "ws/real/a": ""})
		link(t, p, "ws/d", "ws/real")
		wantVerdicts(t, f.host, p, "ws/a", "", "ws/d/a ws/real/a")
	}
}

func TestLinkInAScratchFoldersPlaceOpensNothing(t *testing.T) {
	p := newPlace(t, files{"private/tmp/x": "", "papers/a": ""})
	link(t, p, "tmp", "private/tmp")
	link(t, p, "tmp/opencode", "papers")
	for path, want := range map[string]bool{"private/tmp/opencode/a": true, "papers/a": false} {
		if got := ByName("opencode").InScratch(p, join(p.Home, path)); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestNamedPipesDoNotHang(t *testing.T) {
	p := newPlace(t, files{".gemini/x": ""})
	for _, name := range []string{"ws/.geminiignore", ".gemini/policies"} {
		if err := syscall.Mkfifo(join(p.Home, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := ByName("gemini").Rules(p); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v, want that it is not a regular file", err)
	}
}
