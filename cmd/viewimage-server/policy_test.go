//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func (r reply) wantDenied(t testing.TB) {
	t.Helper()
	r.wantFailure(t, "unable to locate image", "the read policy does not allow")
	if len(r.Before) > 0 {
		t.Errorf("a refusal notified %s", r.Before[0].Line)
	}
}

func writeQuarters(t testing.TB, dir string, names ...string) {
	for _, name := range names {
		write(t, filepath.Join(dir, name), fixture("quarters.png"))
	}
}

func TestPolicyInEachKind(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	c := startKinds(t, top, `roots = ["."]
deny = ["*.private.png", "**/vault/**", "docs/secret", "linked/*", "caf\u00e9", "app/[id]/**"]`)
	writeQuarters(t, top, "outside/a.png")
	for _, kind := range kinds {
		dir := filepath.Join(top, kind)
		denied := []string{
			"deep/b.private.png", "B.PRIVATE.PNG", "x/vault/y/a.png", "docs/secret/a.png", "behind/a.png",
			"cafe\u0301/a.png", "app/[id]/a.png", "../" + kind + "2/a.png",
		}
		writeQuarters(t, dir, append(denied, "a.png", "x/docs/secret/a.png", "docs/secrets.png")...)
		for link, target := range map[string]string{
			"out": "../outside", "out.png": top + "/outside/a.png", "dangling": top + "/outside/gone",
			"in": "docs/secret", "linked": "behind",
			"fine": "x/../a.png", "loop": "loop", "alias.private.png": "a.png", "../way-in-" + kind: kind,
		} {
			check(t, os.Symlink(target, filepath.Join(dir, link)))
		}
		for _, path := range []string{
			"a.png", "fine", "x/docs/secret/a.png", "docs/secrets.png", "../" + kind + "/a.png",
		} {
			wantQuarters(t, c.viewIn(kind, path).picture(t))
		}
		want := strings.ReplaceAll(c.viewIn(kind, top+"/outside/a.png").text(), top+"/outside/a.png", "")
		for _, path := range append(denied, "../outside/a.png", "../outside/gone", "out/a.png", "out/gone",
			"out/a.png/x", "out.png", "dangling",
			"in/a.png", "in/gone", "in", "linked/a.png", "loop", "alias.private.png", "../way-in-"+kind+"/a.png") {
			r := c.viewIn(kind, path)
			r.wantDenied(t)
			if got := strings.ReplaceAll(r.text(), filepath.Join(dir, path), ""); got != want {
				t.Errorf("%s: the refusal of %s reads differently: %s", kind, path, got)
			}
		}
	}
}

func TestGlobsDenyWhatTheyAreMeantTo(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "ws/p[1]/secret/a.png", "open.png")
	for _, glob := range []string{".", "./", "../ws", "p[1]", "**/p[1]/secret/*.png", top + "/ws/p[1]/secret/[ab].png",
		"p[1]/**/*.png",
		"{/x," + top + "/ws}/**", "{a.png,x/y}", "{~/ws,/x}/**", `p\[1\]/*`} {
		cmd := exec.Command(binary, "--cwd", top+"/ws", "--deny", glob)
		cmd.Env = append(os.Environ(), "HOME="+top)
		t.Run(glob, func(t *testing.T) {
			c := startCommand(t, cmd)
			c.view("p[1]/secret/a.png").wantDenied(t)
			wantQuarters(t, c.view("../open.png").picture(t))
		})
	}
}

func TestMachineRulesBindEveryLocalFolder(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "ws/a.png", "ws/secret/a.png", "ws/sub/b.png", "ws/sub/c.key", "elsewhere/a.png")
	check(t, os.Symlink("ws", top+"/link"))
	c := start(t, "--cwd", top+"/link", "--root", top+"/ws", "--deny", "secret/**", "--config",
		configFile(t, "deny = ['*.key']\nroots = ['/']"),
		"--env", "inner="+top+"/ws/secret", "--env", "sub="+top+"/ws/sub", "--env", "other="+top+"/elsewhere")
	wantQuarters(t, c.view("a.png").picture(t))
	wantQuarters(t, c.viewIn("sub", "b.png").picture(t))
	for _, asked := range [][2]string{
		{"local", "secret/a.png"}, {"inner", "a.png"}, {"sub", "c.key"}, {"sub", "../a.png"}, {"other", "a.png"},
	} {
		c.viewIn(asked[0], asked[1]).wantDenied(t)
	}
}

func TestRootReplacedByALinkGainsNothing(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "root/a.png", "outside/a.png")
	c := start(t, "--root", top+"/root").initialize("test")
	check(t, os.RemoveAll(top+"/root"))
	check(t, os.Symlink("outside", top+"/root"))
	c.view(top + "/root/a.png").wantDenied(t)
}

func TestSandboxRulesOnlyNarrow(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "my ws/a.png", "my ws/ours.png", "my ws/secret/a.png", "my ws/x/b.private.png",
		"outside/a.png")
	c := start(t, "--deny", "ours.png", "--env", "second="+top)
	wsURL := "file://" + top + "/my%20ws"
	view := func(environment, path string, entries ...object) reply {
		state := object{
			"sandboxCwd": wsURL, "permissionProfile": object{
				"type": "managed", "file_system": object{"type": "restricted", "entries": entries},
			},
		}
		return c.request("tools/call", object{
			"name": "view_image", "arguments": object{"path": path, "environment_id": environment},
			"_meta": object{"codex/sandbox-state-meta": state},
		})
	}
	entry := func(access, kind, key string, value any) object {
		return object{"access": access, "path": object{"type": kind, key: value}}
	}
	all, workspace := entry("read", "special", "value", object{"kind": "root"}), entry("write", "path", "path", wsURL)
	secret, glob := entry("deny", "path", "path", top+"/my ws/secret"),
		entry("deny", "glob_pattern", "pattern", top+"/**/*.private.png")

	wantQuarters(t, view("local", "a.png", workspace, secret, glob, entry("read", "novel", "path", "/")).picture(t))
	wantQuarters(t, view("local", "../outside/a.png", all, secret).picture(t))
	view("local", "../outside/a.png", workspace).wantDenied(t)
	view("local", "a.png").wantDenied(t)
	view("local", "a.png", entry("deny", "special", "value", object{"kind": "root"}), all).wantDenied(t)
	check(t, os.Symlink("../outside", top+"/my ws/out"))
	view("local", "out/a.png", workspace, entry("read", "path", "path", top+"/my ws/out")).wantDenied(t)
	view("local", "ours.png", all).wantDenied(t)
	view("local", "x/b.private.png", all, glob).wantDenied(t)
	view("second", "my ws/secret/a.png", all, secret).wantDenied(t)
	view("local", "a.png", all, entry("deny", "novel", "path", "/x")).wantFailure(t, "does not understand", "novel")
	view("local", "a.png", all, entry("peek", "path", "path", "/x")).wantFailure(t, "does not understand", "peek")
}

func TestCodexDenialHoldsHere(t *testing.T) {
	t.Parallel()
	ws := tempDir(t)
	writeQuarters(t, ws, "a.png", "secret/a.png", "x/b.private.png")
	program := write(t, filepath.Join(tempDir(t), "run.py"), []byte(`import json, sys, codex_host as h
h.isolate_network()
server, ws, *paths = sys.argv[1:]
config = f'default_permissions = "p"\n[permissions.p.filesystem]\n":root" = "read"\n'
config += f'"{ws}/secret" = "deny"\n"{ws}/**/*.private.png" = "deny"\n'
model = h.run_exec([h.function_call({"path": p}, "mcp__sut") for p in paths],
                   h.Setup(config=config + h.mcp_config([server]), flags=["-C", ws]))
for n in range(len(paths)):
    print(json.dumps(h.outcome(model, n)))`))
	lines := strings.Split(output(t, codex(t, program, binary, ws, "a.png", "secret/a.png", "x/b.private.png")), "\n")
	wantParts(t, lines[0], `"width": 64`)
	wantParts(t, lines[1], "the read policy does not allow")
	wantParts(t, lines[2], "the read policy does not allow")
}

func TestReviewerSession(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]int{
		"": 0, "--root .": 1, "--root . --env a=.": 1, "--no-local --env a=.": 1, "--root . --env a=docker://box/": 0,
		"--root . --tools none": 0,
	} {
		c := start(t, append(strings.Fields(flags), "--session", "reviewer")...)
		tools := c.request("tools/list", nil).Result.Tools
		if len(tools) != want || (c.view("quarters.png").Error == nil) != (want == 1) {
			t.Errorf("%q gives the tools %v", flags, tools)
		}
	}
}

func TestRemoteThatHidesItsLinks(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "root/a.png", "outside/a.png")
	check(t, os.Symlink("../outside", top+"/root/out"))
	c := start(t, "--config",
		configFile(t, "[[environments]]\nid = 'far'\ncwd = %q\nroots = ['.']\nsftp = [%q, '-P', 'readlink']",
			top+"/root", sftpServer(t)))
	wantQuarters(t, c.viewIn("far", "a.png").picture(t))
	c.viewIn("far", "out/a.png").wantDenied(t)
}
