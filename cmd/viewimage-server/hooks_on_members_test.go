//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestThePolicyAndTheHooksJudgeTheOuterFile(t *testing.T) {
	t.Parallel()
	dir := writeRun(t)
	member := filepath.Join(dir, "run.zip", "shots", "a.png")
	start(t, "--deny", "run.zip").view(member).wantFailure(t, "read policy")

	h := (&agentHost{action: "accept"}).connect(start(t))
	h.look(member).picture(t)
	h.wantQuestions("folder `" + dir + "`")

	blocksZips := hookConfig(t, "Pre", `if grep -q 'run.zip"'; then echo no zips >&2; exit 2; fi`, "")
	startHooks(t, blocksZips).view(member).wantFailure(t, "blocked by PreToolUse hook: no zips")
}

func TestAFileThatIsDeletedDuringACallIsNotDamaged(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	write(t, filepath.Join(dir, "a.png"), fixture("quarters.png"))
	deletes := hookConfig(t, "Pre", `if grep -q 'a.png"'; then rm `+dir+`/a.png; fi`, "")
	startHooks(t, deletes).call("inspect_image", object{"path": dir}).wantFailure(t, "a.png`: no such file")
}

func TestAHookWithholdsADocumentFromASearch(t *testing.T) {
	t.Parallel()
	blocks := hookConfig(t, "Pre", `if grep -q private; then exit 2; fi`, "")
	got := startHooks(t, blocks).findText(documentsFolder(t), "fee").text()
	if wantParts(t, got, "2 matches", "1 file that a hook"); strings.Contains(got, "private") {
		t.Errorf("got %q, want no word of the withheld file", got)
	}
}

func TestAPasswordReachesNoHookLogOrReply(t *testing.T) {
	t.Parallel()
	echoes := hookConfig(t, "Pre", `if grep -q sesame; then exit 2; fi`, "")
	c := startHooks(t, echoes)
	for _, tool := range []string{"view_image", "inspect_image"} {
		r := c.call(tool, object{"path": "pages.tif", "password": "sesame", "page": 1})
		if r.picture(t); strings.Contains(r.Line+c.stderr.String(), "sesame") {
			t.Errorf("%s repeats the password in %s", tool, r.notes())
		}
	}
}
