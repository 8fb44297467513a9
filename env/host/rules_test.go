package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

type files map[string]string

// newPlace makes a home folder whose ws is the project. In the files, @ stands for the home folder.
func newPlace(t testing.TB, contents files) Place {
	t.Helper()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for _, prefix := range []string{"CLAUDE_", "OPENCODE_", "GEMINI_", "QWEN_", "XDG_CONFIG_HOME"} {
			if strings.HasPrefix(name, prefix) {
				t.Setenv(name, "")
			}
		}
	}
	actual := ancestors
	ancestors = func() []commandLine { return nil } // a host may be running the tests
	t.Cleanup(func() { ancestors = actual })
	home := followed(t.TempDir())
	p := Place{Cwd: join(home, "ws"), Roots: []string{join(home, "ws")}, Home: home, Temp: join(home, "tmp")}
	put(t, join(p.Cwd, ".git", "HEAD"), "")
	for name, text := range contents {
		put(t, join(home, name), strings.ReplaceAll(text, "@", filepath.ToSlash(home)))
	}
	return p
}

func put(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// wantVerdicts takes paths from the home folder, with spaces between them. Those of folders end in a slash.
func wantVerdicts(t *testing.T, host string, p Place, allow, ask, deny string) {
	t.Helper()
	rules, err := ByName(host).Rules(p)
	if err != nil {
		t.Fatal(err)
	}
	for want, paths := range map[Verdict]string{Allow: allow, Ask: ask, Deny: deny} {
		for path := range strings.FieldsSeq(paths) {
			if got := rules.Judge(join(p.Home, path), strings.HasSuffix(path, "/")); got != want {
				t.Errorf("%s: got %v, want %v", path, got, want)
			}
		}
	}
}

func denying(rules ...string) string {
	return `{"permissions": {"deny": ["` + strings.Join(rules, `", "`) + `"]}}`
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		name, host       string
		files, variables files
		command          commandLine
		allow, ask, deny string
	}{
		{name: "no host", files: files{"ws/.cursorignore": "*"}, allow: "ws/a"},
		{
			name: "another host's files, and Git's", host: "cursor",
			files: files{"ws/.geminiignore": "*", "ws/.gitignore": "*"}, allow: "ws/a",
		},
		{
			name: "what Claude Code's own tool was seen to do", host: "claude-code",
			files: files{".claude/settings.json": denying("Read(/u)"), "ws/.claude/settings.json": denying(
				"Read(./a)", "Read(b)", "Read(d/**)", "Read(./e/**)", "Read(p/q)", "Read(*.k)", "Read(!n2.k)",
				"Read(CASE)", "Read(./{c1,c2})", "Read(/r)", "Read(./g)")},
			allow: "ws/ ws/s/p/q ws/u ws/n2.k out/b ws/c1 ws/s/r",
			deny:  "ws/a ws/s/a ws/s/b ws/d/ ws/d/x ws/s/d/x ws/s/e/x ws/p/q .claude/u ws/n1.k ws/case ws/r ws/g/x",
		},
		{
			name: "anchors", host: "claude-code",
			files: files{"ws/.claude/settings.local.json": `{"permissions": {"ask": ["Read(*.pdf)"], "deny": [
				"Read(~/h/**)", "Read(//**/*.key)", "Read(../up/*.png)", "Read(/f/)", "Edit(e)", "Bash(ls (x)"]}}`},
			allow: "ws/h/a ws/up/a.png up/ ws/e", ask: "ws/s/a.pdf", deny: "h/ h/a.pdf out/a.key up/a.png ws/f/a",
		},
		{name: "no tool", host: "claude-code", files: files{".claude/settings.json": denying("Read")}, deny: "a"},
		{
			name: "the project", host: "claude-code", files: files{".claude/settings.json": denying("Read(./**)")},
			allow: "a", deny: "ws/a ws/s/a",
		},
		{
			name: "another folder for settings", host: "claude-code", variables: files{"CLAUDE_CONFIG_DIR": "~/c"},
			files: files{"c/settings.json": denying("Read(a)"), ".claude/settings.json": denying("Read(b)")},
			allow: "ws/b", deny: "ws/a",
		},
		{
			name: "a project undoes no denial of the user's", host: "claude-code",
			files: files{".claude/settings.json": denying("Read(a)"), "ws/.claude/settings.json": denying("Read(!a)")},
			deny:  "ws/a",
		},
		{
			name: "ignore syntax", host: "cursor",
			files: files{"ws/.cursorignore": "# c\n*.png\n!ok.png\n/top\nd/\n!d/in\ne/**\n!e/in\na/**/z\n\\#h\n[x\n" +
				"{p,q}\nn[[:digit:]]\ncafé  \n"},
			allow: "ws/ ws/ok.png ws/s/top ws/d ws/e/ ws/e/in a.png ws2/a.png ws/p ws/nx",
			deny: "ws/s/A.PNG ws/top/a ws/s/d/ ws/d/in ws/e/x ws/a/z ws/a/b/c/z ws/#h ws/[x ws/{p,q} ws/n1 " +
				"ws/cafe\u0301",
		},
		{
			name: "included file", host: "cline",
			files: files{"ws/.clineignore": "!include more\na", "ws/more": "b\n!include more"}, deny: "ws/a ws/b",
		},
		{
			name: "global file", host: "windsurf",
			files: files{".codeium/.codeiumignore": "a\nb", "ws/.codeiumignore": "!b", "ws/.windsurfignore": "c"},
			allow: "ws/b", deny: "ws/a ws/c",
		},
		{name: "project file", host: "goose", files: files{"ws/.gooseignore": "a"}, allow: "ws/b", deny: "ws/a"},
		{
			name: "settings and ignore files", host: "qwen",
			files: files{"ws/.qwenignore": "a", "ws/.aiignore": "b", "ws/mine": "c", ".qwen/settings.json": `{
				"context": {"fileFiltering": {"customIgnoreFiles": ["mine"]}},
				"permissions": {"deny": ["ReadFile(/*.{x,y})", "Read(!k.x)"], "ask": ["read_file(q)"]}}`},
			allow: "ws/z", ask: "ws/q", deny: "ws/a ws/b ws/c ws/k.x ws/k.y",
		},
		{
			name: "policies and ignore files", host: "gemini",
			files: files{
				"ws/.geminiignore": "a", "ws/mine": "b",
				"ws/.gemini/settings.json": `{"context": {"fileFiltering": {"customIgnoreFilePaths": ["mine"]}}}`,
				".gemini/policies/p.toml": `rule = [
					{toolName = "read_file", argsPattern = 'hidden', decision = "deny", priority = 1},
					{toolName = ["glob", "read_file"], argsPattern = 'fine"', decision = "allow", priority = 2},
					{toolName = "*", argsPattern = '"file_path":"q', decision = "ask_user"},
					{toolName = "*", mcpName = "other", decision = "deny"},
					{toolName = "*", modes = ["plan"], decision = "deny"},
					{toolName = "write_file", argsPattern = '(?!x)', decision = "deny"}]`,
			},
			allow: "ws/z ws/hidden/fine ws/hidden/", ask: "ws/q", deny: "ws/a ws/b ws/hidden/x",
		},
		{
			name: "flags", host: "claude-code", files: files{"c/s.json": denying("Read(d)")},
			command: commandLine{
				"/bin/claude", "--disallowedTools", "Bash(git *) Read(a),Read(my (1) b)", "Read(c)", "-p", "Read(e)",
				"--settings=../c/s.json", "--tools", "Edit,Read",
			},
			allow: "ws/e ws/my", deny: "ws/a ws/c ws/d",
		},
		{
			name: "settings in a flag", host: "claude-code", allow: "ws/b", deny: "ws/a",
			command: commandLine{"node", "/lib/claude-code/cli.js", "--settings", denying("Read(a)")},
		},
		{name: "a list of tools", host: "claude-code", command: commandLine{"claude", "--tools", ""}, deny: "ws/a"},
		{name: "flags", host: "qwen", command: commandLine{"qwen", "--exclude-tools=read_file"}, deny: "ws/a"},
		{
			name: "a list of tools", host: "qwen", deny: "ws/a",
			files: files{".qwen/settings.json": `{"tools": {"core": ["glob"]}}`},
		},
		{
			name: "a list of tools", host: "gemini", deny: "ws/a",
			files: files{".gemini/settings.json": `{"tools": {"core": ["glob"]}}`},
		},
		{
			name: "a list with the tool", host: "gemini", allow: "ws/a",
			files: files{".gemini/settings.json": `{"tools": {"core": ["ReadFileTool"]}}`},
		},
		{
			name: "the tool's other name", host: "gemini", deny: "ws/a",
			files: files{".gemini/settings.json": `{"tools": {"exclude": ["ReadFileTool"]}}`},
		},
		{
			name: "a policy for the mode that it starts in", host: "gemini", allow: "ws/a", deny: "ws/q",
			files:   files{"ws/p.toml": `rule=[{toolName="*",argsPattern='"q',modes=["autoEdit"],decision="deny"}]`},
			command: commandLine{"node", "--flag", "gemini", "--policy", "p.toml", "--approval-mode", "auto_edit"},
		},
		{
			name: "what Git ignores", host: "gemini",
			files: files{
				"ws/.gitignore": "*.png\nout/\nshots/\ncaf\xe9", "ws/Sub/.gitignore": "!ok.png\n/top",
				"ws/.git/info/exclude": "mine", "ws/out/.gitignore": "!a", "ws/.geminiignore": "!shots/",
			},
			allow: "ws/ ws/a ws/Sub/ok.png ws/top ws/Sub/s/top ws/shots/a a.png",
			deny:  "ws/ok.png ws/Sub/s/a.png ws/Sub/top ws/out/ ws/out/a ws/s/mine",
		},
		{
			name: "Git switched off", host: "gemini", allow: "ws/a",
			files: files{
				"ws/.gitignore":         "a",
				".gemini/settings.json": `{"context": {"fileFiltering": {"respectGitIgnore": false}}}`,
			},
		},
		{
			name: "nested files and the global list", host: "cursor", variables: files{"APPDATA": "~/.config"},
			files: files{
				"ws/s/.cursorignore": "a",
				bySystem(".config", "Library/Application Support", ".config") + "/Cursor/User/settings.json": `{
					"cursor.general.globalCursorIgnoreList": ["**/*.key"]}`,
			},
			allow: "ws/a", deny: "ws/s/a ws/b.key",
		},
		{
			name: "the agent that starts", host: "opencode", allow: "ws/b ws/e/ok", deny: "ws/a ws/c ws/d ws/e/f",
			files: files{
				".config/opencode/opencode.json": `{"agent": {"safe": {"permission": {"read": {"a": "deny"}}},
					"build": {"permission": {"read": {"b": "deny"}}}}}`,
				"ws/opencode.json": `{"default_agent": "safe",
					"mode": {"safe": {"permission": {"read": {"c": "deny"}}}},
					"agents": {"safe": {"permissions": [{"action": "read", "resource": "d", "effect": "deny"}]}}}`,
				"ws/.opencode/agents/safe.md": "---\r\nsteps: 5\r\npermission:\r\n  read:\r\n    'e/*': deny\r\n" +
					"    e/ok: allow\r\n---\r\nWords: that: follow",
			},
		},
		{
			name: "an agent with no tools", host: "opencode", command: commandLine{"opencode", "--agent", "bare"},
			files: files{".config/opencode/agent/bare.md": "---\ntools:\n  '*': false\n---"}, deny: "ws/a",
		},
		{
			name: "whichever agent stands in", host: "opencode", allow: "ws/b", deny: "ws/a",
			files: files{
				"ws/opencode.json": `{"agent": {"build": {"disable": true},
					"aide": {"mode": "subagent", "permission": {"read": {"b": "deny"}}}}}`,
				"ws/.opencode/agent/docs.md": "---\ndescription: not: valid\npermission: {read: {a: deny}}\n---",
			},
		},
		{
			name: "the agent that starts", host: "claude-code", allow: "ws/b", deny: "ws/a",
			files: files{
				".claude/settings.json":        `{"agent": "safe"}`,
				"ws/.claude/agents/sub/one.md": "---\nname: safe\ntools: Read, Edit\ndisallowedTools: [Read(a)]\n---",
				"ws/.claude/agents/two.md":     "---\nname: other\ntools: Edit\n---",
			},
		},
		{
			name: "an agent in a flag", host: "claude-code", deny: "ws/a",
			command: commandLine{"claude", "--agent=x", "--agents", `{"x": {"tools": ["Edit"]}}`},
		},
		{
			name: "managed settings in a flag", host: "claude-code", allow: "ws/b", deny: "ws/a",
			command: commandLine{"claude", "--managed-settings", denying("Read(a)")},
		},
		{
			name: "variables", host: "qwen", variables: files{"N": "a"}, allow: "ws/c", deny: "ws/a ws/b ws/$id",
			files: files{".qwen/settings.json": denying("Read($N)", "Read(${UNSET:-b})", "Read($id)", "Bash($UNSET)")},
		},
		{
			name: "disabled", host: "qwen", deny: "ws/a",
			files: files{".qwen/settings.json": `{"tools": {"disabled": ["read_file"]}}`},
		},
		{
			name: "extensions, and rules for other tools", host: "gemini", allow: "ws/b", deny: "ws/q",
			files: files{".gemini/extensions/e/policies/p.toml": `rule = [
				{toolName = "*", toolAnnotations = {readOnlyHint = true}, decision = "allow", priority = 3},
				{toolName = "*", toolAnnotations = {destructiveHint = true}, decision = "deny", priority = 2},
				{toolName = "read_file", argsPattern = '"q', decision = "deny", priority = 1}]`},
		},
		{
			name: "a linked extension", host: "gemini", deny: "ws/a",
			files: files{
				".gemini/extensions/e/.gemini-extension-install.json": `{"type": "link", "source": "@/e"}`,
				"e/gemini-extension.json":                             `{"excludeTools": ["read_file"]}`,
			},
		},
		{name: "defaults", host: "goose", allow: "ws/a", deny: "ws/s/secrets.pdf"},
		{name: "defaults", host: "gemini", allow: "ws/.env.example", deny: "ws/node_modules/ ws/s/.git/a ws/.env.png"},
		{
			name: "a list", host: "opencode", allow: "ws/b", deny: "ws/a",
			files: files{"ws/opencode.json": `{"permissions": [{"action":"read", "resource":"a", "effect":"deny"}]}`},
		},
		{name: "defaults", host: "opencode", allow: "ws/a ws/ ws/.env.example out/a", ask: "ws/.env ws/s/.env.png"},
		{
			name: "the last match", host: "opencode",
			files: files{"ws/opencode.jsonc": `{"permission": {"bash": "deny", "read": { // why
				"d/*": "deny", "d/ok": "allow", "*.pdf": "ask", "~/h/*": "deny", "e/*": "deny",}}}`},
			allow: "ws/d/ok ws/d/ ws/s/d/a", ask: "ws/d/a.pdf", deny: "ws/d/s/a ws/D/a ws/e/ ws/e/s/ h/a",
		},
		{
			name: "a key that is set again keeps its place", host: "opencode",
			files: files{
				".config/opencode/opencode.json": `{"permission": {"read": {"*": "ask", "a": "deny"}}}`,
				"ws/.opencode/opencode.json":     `{"permission": {"read": {"b": "deny", "*": "allow"}}}`,
			},
			allow: "ws/c", deny: "ws/a ws/b",
		},
		{
			name: "variables", host: "opencode",
			files: files{"c.json": `{"permission": {"read": {"{env:N}": "deny"}}}`},
			variables: files{
				"OPENCODE_CONFIG": "~/c.json", "N": "a", "OPENCODE_PERMISSION": `{"read": {"c": "deny"}}`,
				"OPENCODE_CONFIG_CONTENT": `{"permission": {"read": {"b": "deny"}}}`,
			},
			allow: "ws/d", deny: "ws/a ws/b ws/c",
		},
		{name: "one word", host: "opencode", files: files{"ws/opencode.json": `{"permission": "deny"}`}, deny: "ws/ a"},
		{name: "no tool", host: "opencode", files: files{"ws/opencode.json": `{"tools":{"read":false}}`}, deny: "ws/a"},
		{
			name: "outside", host: "opencode",
			files: files{"ws/opencode.json": `{"permission": {"external_directory":
				{"*": "deny", "~/ok/*": "allow", "@/ask/**": "ask"}}}`},
			allow: "ws/a ws/s/ ok/a ok/s/a ask/a", deny: "a out/a",
		},
	} {
		t.Run(c.host+" "+c.name, func(t *testing.T) {
			p := newPlace(t, c.files)
			for name, value := range c.variables {
				t.Setenv(name, value)
			}
			ancestors = func() []commandLine { return []commandLine{{"npx", "--tools", "none"}, c.command} }
			wantVerdicts(t, c.host, p, c.allow, c.ask, c.deny)
		})
	}
}

func TestClaudeCodeInAWorkTreeKeepsTheMainOnesLocalSettings(t *testing.T) {
	p := newPlace(t, files{
		"ws/.claude/settings.local.json": denying("Read(a)"), "tree/.git": "gitdir: @/ws/.git/worktrees/tree\n",
	})
	p.Cwd, p.Roots = join(p.Home, "tree", "sub"), nil
	wantVerdicts(t, "claude-code", p, "tree/sub/b", "", "tree/sub/a")
}

func TestOpencodeOutsideARepository(t *testing.T) {
	p := newPlace(t, files{"opencode.json": `{"permission": {"read": {"d/*": "deny"}}}`})
	p.Cwd, p.Roots = join(p.Home, "plain"), nil
	wantVerdicts(t, "opencode", p, "plain/a", "", "plain/d/a")
}

func TestThisProcessIsDescribed(t *testing.T) {
	line, parent := describeProcess(os.Getpid())
	if len(line) == 0 || !slices.Equal(line[1:], os.Args[1:]) || parent != os.Getppid() {
		t.Errorf("got %q and the parent %d, want %q and %d", line, parent, os.Args, os.Getppid())
	}
}

func TestAPropertyListReadsAsJSON(t *testing.T) {
	p := newPlace(t, files{"a.plist": `<plist><dict><key>permissions</key><dict><key>deny</key>
		<array><string>Read(a)</string></array></dict></dict></plist>`})
	var r reader
	const want = `{"permissions":{"deny":["Read(a)"]}}`
	if got := r.propertyList(join(p.Home, "a.plist")); got != want || r.err != nil {
		t.Errorf("got %s and %v, want %s", got, r.err, want)
	}
}

// ruleFiles deny the project's folder d.
var ruleFiles = []struct{ host, name, text string }{
	{"claude-code", "ws/.claude/settings.json", "// why\n" + denying("Read(./d/**)") + "\n"},
	{"qwen", "ws/.qwen/settings.json", denying("Read(./d/**)") + "\n"},
	{"opencode", "ws/opencode.json", "/* why */\n" + `{"permission": {"read": {"d/*": "deny",}}}`},
	{"opencode", "ws/.opencode/agent/build.md", "---\npermission:\n  read:\n    d/*: deny\n---\n"},
	{"gemini", "ws/.gitignore", "d/\n# why\n"},
	{"cline", "ws/.clineignore", "d/\n# why\n"},
	{"gemini", ".gemini/policies/p.toml", "[[rule]]\ntoolName='read_file'\nargsPattern='\"d.a'\ndecision='deny'\n"},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, f := range ruleFiles {
		var wide []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + f.text)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for _, text := range []string{"\ufeff" + f.text, strings.ReplaceAll(f.text, "\n", "\r\n"), string(wide)} {
			p := newPlace(t, files{f.name: text})
			wantVerdicts(t, f.host, p, "ws/a", "", "ws/d/a")
			put(t, join(p.Home, f.name), "")
			wantVerdicts(t, f.host, p, "ws/a ws/d/a", "", "")
		}
	}
}

func TestBadFilesDenyAndSayWhy(t *testing.T) {
	for _, c := range []struct{ host, name, text, want string }{
		{"claude-code", ".claude/settings.json", "{\n\"key\": hunter2}", "line 2 is not valid JSON"},
		{"claude-code", ".claude/settings.json", `{"permissions": {"deny": "hunter2"}}`, "deny has the wrong type"},
		{"claude-code", ".claude/settings.json", denying("Read(hunter2"), "rule 1 under permissions.deny lacks"},
		{"claude-code", ".claude/settings.json", strings.Repeat("[", maxFileBytes), "not valid JSON"},
		{"qwen", ".qwen/settings.json", denying("Read(" + strings.Repeat("{a,a}", 24) + ")"), "too many choices"},
		{"qwen", ".qwen/settings.json", denying("Read($UNSET/hunter2)"), "did not pass on"},
		{"opencode", "ws/opencode.json", `{"permission": {"read": "hunter2"}}`, `is not "allow"`},
		{"opencode", "ws/.opencode/agent/build.md", "---\npermission: [hunter2\n---", "not valid YAML"},
		{"gemini", ".gemini/policies/p.toml", "\nhunter2", "line 2"},
		{"gemini", ".gemini/policies/p.toml", "rule=[{toolName='*',decision='deny',argsPattern='(?!hunter2)'}]", "RE2"},
		{"cursor", "ws/.cursorignore", "a\x00\n\x00", "not text"},
		{"cursor", "ws/.cursorignore", "caf\xe9", "not UTF-8"},
		{"cursor", "ws/.cursorignore", strings.Repeat("#", maxFileBytes+1), "larger than 1 MiB"},
		{"cursor", "ws/.cursorignore", strings.Repeat("a\n", maxPatterns+1), "more than 10000 patterns"},
	} {
		p := newPlace(t, files{c.name: c.text})
		rules, err := ByName(c.host).Rules(p)
		if err == nil || !strings.HasPrefix(err.Error(), join(p.Home, c.name)) ||
			!strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s and %q, and nothing from the file", err, c.name, c.want)
		}
		if got := rules.Judge(join(p.Cwd, "z"), false); got != Deny {
			t.Errorf("with %q: got %v, want deny", c.want, got)
		}
	}
}

func FuzzRules(f *testing.F) {
	for i, file := range ruleFiles {
		f.Add(uint8(i), file.text, "d/a")
	}
	f.Add(uint8(0), denying("Read(../../**)", "Read(~)", "Read(!/[a)"), "a")
	p := newPlace(f, nil)
	f.Fuzz(func(t *testing.T, kind uint8, text, name string) {
		file := ruleFiles[int(kind)%len(ruleFiles)]
		if strings.Contains(text, "!include") || len(text) > 1000 {
			t.Skip("it might name any file of this machine, or take long")
		}
		put(t, join(p.Home, file.name), text)
		rules, _ := ByName(file.host).Rules(p)
		folder := join(p.Cwd, name)
		if rules.Judge(folder, true) == Deny && rules.Judge(join(folder, "a"), false) != Deny {
			t.Errorf("%q is denied, but not a file in it", folder)
		}
	})
}

func BenchmarkRules(b *testing.B) {
	for _, f := range ruleFiles {
		b.Run(f.host, func(b *testing.B) {
			p := newPlace(b, files{f.name: f.text})
			for b.Loop() {
				rules, _ := ByName(f.host).Rules(p)
				rules.Judge(join(p.Cwd, "a.png"), false)
			}
		})
	}
}
