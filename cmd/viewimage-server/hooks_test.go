//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func hookConfig(t testing.TB, event, shell, extra string) string {
	return fmt.Sprintf("[[hooks]]\nevent = '%sToolUse'\ncommand = %s\n%s\n", event,
		quoted([]string{needProgram(t, "sh"), "-c", shell}), extra)
}

func startHooks(t testing.TB, config string, args ...string) *client {
	return start(t, append(args, "--config", configFile(t, "%s", config))...)
}

func rewriteTo(arguments string) string {
	return `echo '{"hookSpecificOutput":{"permissionDecision":"allow","updatedInput":` + arguments + `}}'`
}

func TestBlockingHookPreventsAllAccess(t *testing.T) {
	t.Parallel()
	touched := filepath.Join(tempDir(t), "touched")
	for shell, reason := range map[string]string{
		`echo not now >&2; exit 2`:                       "not now",
		`echo '{"decision":"block","reason":"not now"}'`: "not now",
		`echo '{"hookSpecificOutput":{"permissionDecision":"deny","permissionDecisionReason":"not now"}}'`: "not now",
		`echo '{"permissionDecision":"deny"}'`: "the hook sh printed something that is not a hook's JSON answer",
		`exit 1`:                               "the hook sh failed (exit status 1)",
		`echo nonsense`:                        "the hook sh printed something that is not a hook's JSON answer",
		`echo '{"hookSpecificOutput":{"permissionDecision":"ask"}}'`: `the hook sh gave the unknown decision "ask"`,
	} {
		c := startHooks(t,
			hookConfig(t, "Pre", shell, "")+fmt.Sprintf("[[environments]]\nid = 'far'\nsftp = ['touch', %q]", touched))
		r := c.viewIn("far", "a.png")
		want := "Tool call blocked by PreToolUse hook: " + reason + ". Tool: view_image"
		if r.text() != want || !r.Result.IsError || len(r.Before) > 0 {
			t.Errorf("%s: %s", shell, r.Line)
		}
	}
	if _, err := os.Stat(touched); err == nil {
		t.Error("the environment was reached")
	}
}

func TestFailingHooks(t *testing.T) {
	needProgram(t, "sh")
	t.Parallel()
	startHooks(t, hookConfig(t, "Pre", "sleep 600", "timeout = '50ms'")).view("quarters.png").
		wantFailure(t, "timed out after 50ms")
	startHooks(t, hookConfig(t, "Pre", "yes", "")).view("quarters.png").
		wantFailure(t, "blocked by PreToolUse", "printed over 1 MiB")
	lenient := hookConfig(t, "Pre", "sleep 600", "timeout = '50ms'\non_error = 'allow'") +
		hookConfig(t, "Post", "exit 1", "on_error = 'allow'")
	wantQuarters(t, startHooks(t, lenient).view("quarters.png").picture(t))
}

func TestRewrittenArgumentsAreChecked(t *testing.T) {
	t.Parallel()
	seen := filepath.Join(tempDir(t), "seen")
	config := hookConfig(t, "Pre", rewriteTo(`{"path":"quarters.png"}`), "") + hookConfig(t, "Pre", "cat >"+seen, "")
	wantQuarters(t, startHooks(t, config).view("other.png").picture(t))
	want := `{"hook_event_name":"PreToolUse","tool_name":"view_image","tool_input":{"path":"quarters.png"},` +
		`"tool_use_id":"1","cwd":` + quoted(testdata) + "}\n"
	if got := string(must(os.ReadFile(seen))); got != want {
		t.Errorf("the second hook got %s", got)
	}
	startHooks(t, config, "--deny", "quarters.*").view("hello.png").wantDenied(t)
	startHooks(t, hookConfig(t, "Pre", rewriteTo(`{"path":7}`), "")).view("hello.png").
		wantFailure(t, "failed to parse function arguments")
}

func TestPostHooks(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	add := func(text string) string { return `echo '{"hookSpecificOutput":{"additionalContext":"` + text + `"}}'` }
	c := startHooks(t,
		hookConfig(t, "Pre", add("before"), "")+hookConfig(t, "Post", "cat >"+dir+"/bare; "+add("after"), "")+
			hookConfig(t, "Post", "cat >"+dir+"/full", "include_image = true"))
	c.view("gone.png").wantFailure(t, "unable to locate")
	if len(must(os.ReadDir(dir))) > 0 {
		t.Error("a hook ran after a failure")
	}
	r := c.view("quarters.png")
	bare, full := string(must(os.ReadFile(dir+"/bare"))), string(must(os.ReadFile(dir+"/full")))
	if r.text() != "before\nafter" || strings.Contains(bare, "base64") || !json.Valid([]byte(bare)) {
		t.Errorf("the texts are %q, and the hook got %s", r.text(), bare)
	}
	wantParts(t, bare, `"tool_response":`, `"width":64`)
	wantParts(t, full, r.Result.Content[0].ImageURL)

	r = startHooks(t, hookConfig(t, "Post", "echo too private >&2; exit 2", "")).view("quarters.png")
	if r.wantFailure(t); r.text() != "too private" || len(r.Before) != 2 {
		t.Errorf("got %q after %d notifications", r.text(), len(r.Before))
	}
	r = startHooks(t, hookConfig(t, "Post", add(strings.Repeat("word ", 9000)), ""), "--max-reply-bytes", "20000").
		view("hello.png")
	if wantParts(t, r.text(), "word word"); len(r.Line) > 20000 {
		t.Errorf("the reply has %d bytes", len(r.Line))
	}
}

func TestCancelStopsAHook(t *testing.T) {
	t.Parallel()
	for _, event := range []string{"Pre", "Post"} {
		pidFile := filepath.Join(tempDir(t), "pid")
		c := startHooks(t,
			hookConfig(t, event, "sleep 600 & echo $! >"+pidFile+"; wait", "timeout = '1h'\non_error = 'allow'"))
		id := c.postView(object{"path": "quarters.png"})
		pid := pidIn(t, pidFile)
		c.cancel(id)
		c.next().wantFailure(t, "aborted")
		wantGone(t, pid)
	}
}

func TestOtherToolsObeyPolicyAndHooks(t *testing.T) {
	t.Parallel()
	c := startHooks(t, hookConfig(t, "Pre", `if grep -q '"[a-z]*":"quarters.gif"'; then echo no >&2; exit 2; fi`, "")+
		hookConfig(t, "Post", `if grep -q 'quarters.bmp'; then echo too late >&2; exit 2; fi`, ""), "--deny", "*.jpg")
	for tool, use := range map[string]func(path string) reply{
		"inspect_image":  func(path string) reply { return c.inspect(path, nil) },
		"compare_images": func(path string) reply { return c.compare("quarters.png", path, nil) },
	} {
		use("quarters.jpg").wantDenied(t)
		use("'quarters.gif'").wantFailure(t, "hook: no. Tool: "+tool)
		r := use("quarters.bmp")
		r.wantFailure(t, "too late")
		wantParts(t, r.Before[len(r.Before)-1].Line, "item/completed", "quarters.bmp")
	}
	c.compare("quarters.jpg", "quarters.png", nil).wantDenied(t)
}

func TestHookOnARepairedPath(t *testing.T) {
	t.Parallel()
	seen := filepath.Join(tempDir(t), "seen")
	onRepair := func(arguments string) *client {
		return startHooks(t, hookConfig(t, "Pre", `if grep -q '"hello.png"'; then `+rewriteTo(arguments)+`; fi`, "")+
			hookConfig(t, "Post", "cat >"+seen, ""))
	}
	wantQuarters(t, onRepair(`{"path":"quarters.png"}`).view("'hello.png'").picture(t))
	wantParts(t, string(must(os.ReadFile(seen))), `"tool_input":{"path":"quarters.png"}`)
	onRepair(`{"path":"quarters.png","environment_id":"other"}`).view("'hello.png'").
		wantFailure(t, "changed more than `path`", "`hello.png`")
}

func TestHooksSeeReadDocument(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, dir := textPDF(t, prose(1)), tempDir(t)
	startHooks(t, hookConfig(t, "Pre", "exit 2", "")).readText(path, 1).wantFailure(t, "Tool: read_document")
	seen := filepath.Join(dir, "seen")
	c := startHooks(t, hookConfig(t, "Post", "cat > "+seen, ""), "--keep", dir, "--result", "code-mode")
	wantParts(t, c.call("read_document", object{"path": path, "pages": 2}).Line,
		`"structuredContent":{"text":"ignored unknown arguments: pages\n\n--- page 1 of 1 ---\nThe tenant`)
	wantParts(t, string(must(os.ReadFile(seen))), "End of sheet 1.", `"viewimage/text":{"pages":1,"matches":[]}`)
	wantParts(t, c.request("tools/list", nil).Line,
		`{"properties":{"text":{"type":"string"}},"type":"object","required":["text"]}`)
}
