package host

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestScratchFolders(t *testing.T) {
	p := newPlace(t, files{".gemini/tmp/ws/.project_root": "@/other/ws"})
	put(t, join(p.Home, ".gemini/tmp/ws-1/.project_root"), p.Cwd)
	t.Setenv("CLAUDE_CODE_SESSION_ID", "s1")
	claude := fmt.Sprint("tmp/claude-", os.Getuid())
	for name, c := range map[string]struct{ in, out string }{
		"": {"", "tmp/a tmp/opencode/a"},
		"claude-code": {
			claude + "/p/s1 " + claude + "/p/s1/images/a .claude/projects/p/s1/tool-results/a",
			claude + "/p " + claude + "/p/s2/a tmp/x/p/s1 .claude/projects/p/s1/a .claude/projects/p/s2/tool-results/a",
		},
		"codex":    {"tmp/codex-clipboard-a.png", "tmp tmp/a.png tmp/x/codex-clipboard-a.png"},
		"opencode": {"tmp/opencode tmp/opencode/s/a", "tmp/opencode2/a opencode/a"},
		"gemini":   {".gemini/tmp/ws-1/images/a", ".gemini/tmp .gemini/tmp/ws/a .gemini/tmp/new/a .gemini/a"},
		"qwen":     {".qwen/tmp/clipboard .qwen/tmp/" + projectHash(p.Cwd) + "/a", ".qwen/tmp/" + projectHash("x")},
	} {
		for want, paths := range map[bool]string{true: c.in, false: c.out} {
			for path := range strings.FieldsSeq(paths) {
				if got := ByName(name).InScratch(p, join(p.Home, path)); got != want {
					t.Errorf("%s in the scratch folder of %q: got %v, want %v", path, name, got, want)
				}
			}
		}
	}
}
