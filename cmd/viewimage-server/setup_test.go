//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
)

func TestEachSnippetStartsTheServer(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	odd := filepath.Join(dir, `it's a "#1" \ place`)
	output(t, exec.Command(needProgram(t, "cp"), binary, odd))
	check(t, os.Symlink(odd, dir+"/link"))
	for host, table := range map[string]string{
		"claude-code": "mcpServers", "claude-desktop": "mcpServers", "cursor": "mcpServers", "gemini": "mcpServers",
		"vscode": "servers", "opencode": "mcp", "codex": "mcp_servers", "goose": "extensions",
		"qwen": "mcpServers", "copilot": "mcpServers", "cline": "mcpServers", "windsurf": "mcpServers",
	} {
		cmd := exec.Command(dir+"/link", "config", host, "--root", ".", "--deny", "*.gif", "--deny", "*.jpg",
			"--original-detail=false")
		cmd.Dir = testdata
		unmarshal := map[string]func([]byte, any) error{"codex": toml.Unmarshal, "goose": yaml.Unmarshal}[host]
		if unmarshal == nil {
			unmarshal = json.Unmarshal
		}
		var snippet map[string]map[string]object
		check(t, unmarshal([]byte(output(t, cmd)), &snippet))
		var argv []string
		for _, key := range []string{"cmd", "command", "args"} {
			switch v := snippet[table]["viewimage"][key].(type) {
			case string:
				argv = append(argv, v)
			case []any:
				for _, arg := range v {
					argv = append(argv, strings.ReplaceAll(arg.(string), "${workspaceFolder}", testdata))
				}
			}
		}
		if argv[0] != odd || slices.Contains(argv, "--cwd") != (host == "cursor" || host == "vscode") {
			t.Errorf("%s runs %q", host, argv)
		}
		server := exec.Command(argv[0], argv[1:]...)
		server.Dir = dir
		c := startCommand(t, server)
		c.call("view_image", object{"path": testdata + "/hello.png", "detail": "original"}).wantSize(t, 2048, 768)
		c.view(testdata + "/quarters.jpg").wantDenied(t)
	}
}

func TestCodexSnippetWorksInCodex(t *testing.T) {
	t.Parallel()
	program := write(t, filepath.Join(tempDir(t), "run.py"), []byte(`import json, sys, codex_host as h
h.isolate_network()
snippet, ws = sys.argv[1:]
# The mock model calls at once, so Codex must wait for the server.
model = h.run_exec([h.function_call({"path": "hello.png"}, "mcp__viewimage")],
                   h.Setup(config=snippet + "required = true\n", flags=["-C", ws]))
print(json.dumps(h.outcome(model, 0)))`))
	wantParts(t, output(t, codex(t, program, output(t, exec.Command(binary, "config", "codex")), testdata)),
		`"width": 2048, "height": 768`)
}

func TestInspector(t *testing.T) {
	heavy(t) // it reads a PDF, and the Inspector waits only a minute
	t.Parallel()
	inspector, node := peer(t, ".bin/mcp-inspector"), needProgram(t, "node")
	if output(t, exec.Command(node, "--version")) < "v22.19" {
		t.Skip("needs Node 22.19 or later")
	}
	ask := func(args ...string) (r reply) {
		cmd := exec.Command(node, append([]string{inspector, "--cli", binary, "--method"}, args...)...)
		cmd.Dir, cmd.Env = testdata, append(os.Environ(), "HOME="+tempDir(t))
		check(t, json.Unmarshal([]byte(output(t, cmd)), &r.Result))
		return r
	}
	arguments := map[string][]string{
		"view_image": {"path=quarters.png"}, "inspect_image": {
			"path=quarters.png", `region={"x":8,"y":4,"width":48,"height":40}`,
		},
		"compare_images": {"before=quarters.png", "after=quarters.jpg", "threshold=10"},
		"read_document":  {"path=pages.pdf"},
	}
	for _, tool := range ask("tools/list").Result.Tools {
		r := ask(slices.Concat([]string{
			"tools/call", "--tool-name", tool.Name, "--tool-arg",
		}, arguments[tool.Name])...)
		if tool.Name == "read_document" {
			wantParts(t, r.text(), "--- page 1 of")
		} else {
			r.picture(t)
		}
		delete(arguments, tool.Name)
	}
	if len(arguments) > 0 {
		t.Errorf("not listed: %v", arguments)
	}
}

func TestProgressOnlyWithAToken(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	c := startHooks(t,
		hookConfig(t, "Pre", "until [ -e "+dir+"/go ]; do sleep 0.01; done", "timeout = '1h'")).initialize("test")
	c.postView(object{"path": "quarters.png"})
	c.post("tools/call", object{
		"name": "view_image", "arguments": object{"path": "quarters.png"}, "_meta": object{"progressToken": "t"},
	})
	for _, want := range []string{`"progress":0.5`, `"progress":1`} {
		r, _ := c.read()
		wantParts(t, r.Line, "notifications/progress", `"progressToken":"t"`, want)
	}
	write(t, dir+"/go", nil)
	answered := false
	for _, r := range c.finish() {
		if answered = answered || string(r.ID) == "3"; answered && r.Method == "notifications/progress" {
			t.Errorf("after the reply came %s", r.Line)
		}
	}
}

func TestConfigSavedOnWindows(t *testing.T) {
	t.Parallel()
	saved := func(lines ...string) string { return configFile(t, "\ufeff%s\r\n", strings.Join(lines, "\r\n")) }
	start(t, "--config", saved("# mine", `deny = ["*.png"]`)).view("quarters.png").wantDenied(t)
	for mistake, want := range map[string]string{
		`profile = "claude"`:  "must be one of",
		`cwd = "C:\Users\me"`: "single quotes",
		`deny = ["C:\temp"]`:  "single quotes",
		`deny = ["["]`:        "invalid glob",
		`Deny = ["a"]`:        "lower case",
		`timeout = 30`:        "text in quotes",
		`notices = true`:      "text in quotes",
		`no_local = "yes"`:    "true or false",
		`roots = "/tmp"`:      "a list",
		`max_pixel = 5`:       "unknown key",
		`hooks = [{event = "PreToolUse", command = [""]}]`: "must name a program",
		`environments = [{id = "a", ssh = "", cwd = "/"}]`: "ssh must be",
		`environments = [{id = "a", CWD = "/"}]`:           "lower case",
	} {
		said, _ := exec.Command(binary, "--deny", "x", "--config", saved("# mine", "", mistake)).CombinedOutput()
		wantParts(t, string(said), "line 3:", want)
	}
}

func TestOneLineCommandsKeepEachArgumentWhole(t *testing.T) {
	t.Parallel()
	const odd = `it's $(a) "b"*`
	programs := tempDir(t)
	for host, want := range map[string]string{
		"codex":  "mcp|add|viewimage|--|" + binary + "|",
		"gemini": "mcp|add|viewimage|" + binary + "|--|",
	} {
		script(t, filepath.Join(programs, host), `printf '%s|' "$@"`)
		printed := must(exec.Command(binary, "config", host, "--deny", odd).CombinedOutput())
		_, line, _ := strings.Cut(string(printed), "run: ")
		line, _, _ = strings.Cut(line, "\n")
		cmd := exec.Command(needProgram(t, "sh"), "-c", line)
		cmd.Env = []string{"PATH=" + programs}
		wantParts(t, output(t, cmd), want, "|--deny|"+odd+"|")
	}
}

func TestConfigWarnsOfARuleThatRefusesEveryRead(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]bool{
		"--deny=*.key,*.pem": true, "--root=$HOME/pictures": true,
		"--deny=*.key": false, "--root=${workspaceFolder}": false, "--root=" + testdata: false,
	} {
		said := string(must(exec.Command(binary, "config", "vscode", flag).CombinedOutput()))
		if got := strings.Contains(said, "cannot be understood"); got != want {
			t.Errorf("%s: got a warning: %v, want %v, in:\n%s", flag, got, want, said)
		}
	}
}

func TestConfigCopiesTheBinaryOutOfAMovedGoCache(t *testing.T) {
	t.Parallel()
	home := tempDir(t)
	cached := filepath.Join(home, "cache", "ab", strings.Repeat("ab", 32)+"-d", "viewimage-server")
	check(t, os.MkdirAll(filepath.Dir(cached), 0o755))
	output(t, exec.Command(needProgram(t, "cp"), binary, cached))
	cmd := exec.Command(cached, "config", "codex")
	cmd.Env = []string{"HOME=" + home}
	wantParts(t, output(t, cmd), home+"/.viewimage/bin/viewimage-server")
}

func TestServeInStartsFromItsFirstFolder(t *testing.T) {
	t.Parallel()
	first, second := tempDir(t), tempDir(t)
	write(t, first+"/a.png", fixture("quarters.png"))
	write(t, second+"/a.png", fixture("hello.png"))
	outside := write(t, tempDir(t)+"/a.png", fixture("quarters.png"))
	c := start(t, "serve-in", first, second).initialize("claude-ai")
	c.view("a.png").wantSize(t, 64, 48)
	c.view(second + "/a.png").picture(t)
	c.view(outside).wantDenied(t)
	for _, flag := range []string{"--cwd=" + second, "--config=" + configFile(t, "cwd = %q", second)} {
		start(t, "serve-in", flag, first, second).view("a.png").wantSize(t, 2048, 768)
	}
	start(t, "serve-in", first+"/gone", second).initialize("claude-ai").view(second + "/a.png").picture(t)
}
