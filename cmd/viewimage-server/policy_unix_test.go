//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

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
