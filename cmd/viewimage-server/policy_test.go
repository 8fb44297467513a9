package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

func (c *client) viewIn(environment, path string) reply {
	c.t.Helper()
	return c.call("view_image", object{"path": path, "environment_id": environment})
}

func writeQuarters(t testing.TB, dir string, names ...string) {
	for _, name := range names {
		write(t, filepath.Join(dir, name), fixture("quarters.png"))
	}
}

func TestGlobsDenyWhatTheyAreMeantTo(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "ws/p[1]/secret/a.png", "open.png")
	for _, glob := range []string{".", "./", "../ws", "p[1]", "**/p[1]/secret/*.png", top + "/ws/p[1]/secret/[ab].png",
		"p[1]/**/*.png",
		"{/x," + top + "/ws}/**", "{a.png,x/y}", "{~/ws,/x}/**", `p\[1\]/*`} {
		if runtime.GOOS == "windows" && strings.Contains(glob, `\[`) { // a backslash is no escape there
			continue
		}
		cmd := exec.Command(binary, "--cwd", top+"/ws", "--deny", glob)
		cmd.Env = append(os.Environ(), "HOME="+top, "USERPROFILE="+top)
		t.Run(glob, func(t *testing.T) {
			c := startCommand(t, cmd)
			c.view("p[1]/secret/a.png").wantDenied(t)
			wantQuarters(t, c.view("../open.png").picture(t))
		})
	}
}

func TestARefusalNamesTheRootsThatWork(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "one/secret/a.png", "two/a.png", "shut/a.png", "out/a.png")
	write(t, filepath.Join(top, "one", "a.zip"), []byte(zipOfMembers("secret/a.png", string(fixture("quarters.png")))))
	one, two := filepath.Join(top, "one"), filepath.Join(top, "two")
	c := start(t, "--cwd", top, "--root", one, "--root", top+"/shut", "--root", two, "--deny", "{secret,shut}")
	want := "It is outside the allowed folders, or a deny rule covers it. Give a path in `" + one + "`, `" + two +
		"`, or ask the user to add a root (`--root FOLDER`, key `roots`)."
	for _, path := range []string{
		"out/a.png", "out/missing.png", "out", "out/*.png", "one/secret/a.png", "one/secret/missing.png", "shut/a.png",
		"one/a.zip/secret/a.png", "one/missing.zip/secret/a.png",
	} {
		for _, r := range []reply{
			c.view(path), c.inspect(path, nil), c.readText(path, 1), c.compare("two/a.png", path, nil),
		} {
			if r.wantDenied(t); !strings.HasSuffix(r.text(), want) {
				t.Errorf("%s: got %q, want it to end in %q", path, r.text(), want)
			}
		}
	}
}

func TestSandboxRulesOnlyNarrow(t *testing.T) {
	t.Parallel()
	top := tempDir(t)
	writeQuarters(t, top, "my ws/a.png", "my ws/ours.png", "my ws/secret/a.png", "my ws/x/b.private.png",
		"outside/a.png")
	c := start(t, "--deny", "ours.png", "--env", "second="+top)
	wsURL := fileURL(top + "/my ws")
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
	if runtime.GOOS != "windows" { // where making a link takes a privilege
		check(t, os.Symlink("../outside", top+"/my ws/out"))
		view("local", "out/a.png", workspace, entry("read", "path", "path", top+"/my ws/out")).wantDenied(t)
	}
	view("local", "ours.png", all).wantDenied(t)
	view("local", "x/b.private.png", all, glob).wantDenied(t)
	view("second", "my ws/secret/a.png", all, secret).wantDenied(t)
	view("local", "a.png", all, entry("deny", "novel", "path", "/x")).wantFailure(t, "does not understand", "novel")
	view("local", "a.png", all, entry("peek", "path", "path", "/x")).wantFailure(t, "does not understand", "peek")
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
