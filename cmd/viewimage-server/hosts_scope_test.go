//go:build linux

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	claudeSession = "11111111-2222-4333-8444-555555555555"
	documentWords = "Lorem ipsum dolor"
)

var (
	refusal         = regexp.MustCompile(`does not allow|--allow`)
	notAlphanumeric = regexp.MustCompile(`[^a-zA-Z0-9]`)
)

// scopeCall is a call that a host's model makes, and whether it must get what it asks for.
type scopeCall struct {
	tool      string
	arguments object
	allowed   bool
}

// scopeCalls reads from a folder in each way that there is.
func scopeCalls(folder string, allowed bool) []scopeCall {
	return []scopeCall{
		{"view_image", object{"path": folder + "/a.png"}, allowed},
		{"inspect_image", object{"path": folder}, allowed},
		{"compare_images", object{"before": "open/b.png", "after": folder + "/a.png"}, allowed},
		{"read_document", object{"path": folder + "/a.pdf"}, allowed},
	}
}

// scopeFiles makes a home folder whose ws is the project, with pictures and a document in each place.
func scopeFiles(t *testing.T, more ...string) string {
	top := tempDir(t)
	document := must(os.ReadFile(textPDF(t, []writtenPage{{content: linesAt(72, 700, documentWords)}})))
	for _, folder := range append(more, "ws/open", "ws/ignored", "ws/secret", "outside") {
		write(t, filepath.Join(top, folder, "a.png"), fixture("quarters.png"))
		write(t, filepath.Join(top, folder, "b.png"), pngOf(noise(64, 48)))
		write(t, filepath.Join(top, folder, "a.pdf"), document)
	}
	write(t, top+"/ws/.gitignore", []byte("ignored/\n"))
	check(t, os.Mkdir(top+"/ws/.git", 0o755))
	check(t, os.Symlink("../outside", top+"/ws/link"))
	return top
}

func (c scopeCall) judge(t *testing.T, pictures int, text string) {
	t.Helper()
	got := pictures > 0 || strings.Contains(text, documentWords)
	if got != c.allowed || !got && !refusal.MatchString(text) {
		t.Errorf("%s %v: got %d pictures and %q, want allowed: %v", c.tool, c.arguments, pictures, text, c.allowed)
	}
}

func TestHostsReadOnlyWhatTheyWould(t *testing.T) {
	heavy(t)
	needPrograms(t, "python3", "node", "unshare", "ip")
	const denial = `{"permissions": {"deny": ["Read(./secret/**)"]}}`
	for _, h := range realHosts {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			home := tempDir(t) + "/home" // the driver makes it the temp folder too
			own := map[string]struct{ scratch, ruleFile, rule, readTool, pathKey string }{
				"claude-code": {
					fmt.Sprintf("claude-%d/%s/%s/images", os.Getuid(),
						notAlphanumeric.ReplaceAllString(home+"/ws", "-"), claudeSession),
					"ws/.claude/settings.json", denial, "Read", "file_path",
				},
				"gemini": {".gemini/tmp/ws/images", "ws/.geminiignore", "secret/\n", "read_file", "file_path"},
				"opencode": {
					"opencode", "ws/opencode.json", `{"permission": {"read": {"*secret/*": "deny"}}}`,
					"read", "filePath",
				},
				"qwen": {
					fmt.Sprintf(".qwen/tmp/%x", sha256.Sum256([]byte(home+"/ws"))),
					"ws/.qwen/settings.json", denial, "read_file", "file_path",
				},
			}[h.name]
			files := scopeFiles(t, own.scratch)
			write(t, filepath.Join(files, own.ruleFile), []byte(own.rule))

			obeysGit := h.name == "gemini"
			calls := scopeCalls("ignored", !obeysGit)
			for _, folder := range []string{"open", home + "/" + own.scratch} {
				calls = append(calls, scopeCalls(folder, true)...)
			}
			for _, folder := range []string{home + "/outside", "link", "secret"} {
				calls = append(calls, scopeCalls(folder, false)...)
			}
			args := []string{"--files", files, "--home", home}
			if h.name == "claude-code" {
				args = append(args, "--flag=--session-id="+claudeSession)
			}
			for _, c := range calls {
				args = append(args, "--tool", c.tool, "--arguments", quoted(c.arguments))
			}
			args = append(args, "--tool", "inspect_image", "--arguments", quoted(object{"path": "**/a.png"}))
			// The host's own tool shows that the rule and the scratch folder are really the host's.
			for _, folder := range []string{own.scratch, "ws/secret", "ws/ignored"} {
				args = append(args, "--tool", own.readTool,
					"--arguments", quoted(object{own.pathKey: filepath.Join(home, folder, "a.png")}))
			}

			got := h.run(t, args...).Calls
			for i, c := range calls {
				c.judge(t, len(got[i].Images), strings.Join(got[i].Texts, "\n"))
			}
			sheet, ownScratch, ownSecret := got[len(calls)], got[len(calls)+1], got[len(calls)+2]
			want := map[bool]string{false: "1 to 2 of 2", true: "page 1 of 1"}[obeysGit]
			if len(sheet.Images) != 1 || !strings.Contains(strings.Join(sheet.Texts, "\n"), want) {
				t.Errorf("the project's sheet is %v, want %q, the pictures that are allowed", sheet, want)
			}
			if ownIgnored := got[len(calls)+3]; (len(ownIgnored.Images) == 0) != obeysGit {
				t.Errorf("the host's own tool got %v for what Git ignores, want it refused: %v", ownIgnored, obeysGit)
			}
			if len(ownScratch.Images) != 1 || len(ownSecret.Images) != 0 {
				t.Errorf("the host's own tool got %v from its scratch folder and %v from under its rule, "+
					"want a picture and none", ownScratch, ownSecret)
			}
		})
	}
}

func TestRulesOnAHostsCommandLineHold(t *testing.T) {
	heavy(t)
	t.Parallel()
	needPrograms(t, "python3", "node", "unshare", "ip")
	calls := []scopeCall{scopeCalls("open", true)[0], scopeCalls("secret", false)[0]}
	args := []string{"--files", scopeFiles(t), "--flag=--disallowedTools", "--flag=Edit,Read(./secret/**)"}
	for _, c := range calls {
		args = append(args, "--tool", c.tool, "--arguments", quoted(c.arguments))
	}
	for i, got := range realHosts[0].run(t, args...).Calls[:len(calls)] {
		calls[i].judge(t, len(got.Images), strings.Join(got.Texts, "\n"))
	}
}

func TestCodexGetsWhatItsSandboxAllows(t *testing.T) {
	t.Parallel()
	top := scopeFiles(t)
	var calls []scopeCall
	for _, folder := range []string{"open", "ignored", top + "/outside", "link", "secret"} {
		calls = append(calls, scopeCalls(folder, folder != "secret")...)
	}
	args := []string{write(t, top+"/run.py", []byte(`import json, sys, codex_host as h
h.isolate_network()
server, ws, *calls = sys.argv[1:]
config = f'default_permissions = "p"\n[permissions.p.filesystem]\n":root" = "read"\n"{ws}/secret" = "deny"\n'
script = [h.function_call(arguments, "mcp__sut", tool) for tool, arguments in zip(calls[::2], calls[1::2])]
model = h.run_exec(script, h.Setup(config=config + h.mcp_config([server]), flags=["-C", ws]))
print(json.dumps([h.outcome(model, n)["items"] for n in range(len(script))]))`)), binary, top + "/ws"}
	for _, c := range calls {
		args = append(args, c.tool, quoted(c.arguments))
	}
	var got []json.RawMessage
	check(t, json.Unmarshal([]byte(output(t, codex(t, args...))), &got))
	for i, c := range calls {
		c.judge(t, strings.Count(string(got[i]), `"input_image"`), string(got[i]))
	}
}
