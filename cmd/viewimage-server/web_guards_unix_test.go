//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPagesFilesAreJudgedWithLinksFollowed(t *testing.T) {
	needBrowser(t)
	dir := tempDir(t)
	writeNamed(t, dir, "outside.js", "project/.git/a.js", "project/.env", "project/key.txt", "project/key.json",
		"project/a.private.js", "project/lib/real.js", "project/site/own.js")
	links := map[string]string{
		"good.js": "../lib/real.js", "env.js": "../.env", "text.js": "../key.txt", "above.json": "../key.json",
		"above.js": "../key.json", "denied.js": "../a.private.js", "out.js": "../../outside.js", "up": "../..",
		"git": "../.git", "whole.js": filepath.Join(dir, "outside.js"), "loop.js": "loop.js", "env.html": "../.env",
	}
	addresses := []string{"up/outside.js", "git/a.js"}
	for name, target := range links {
		check(t, os.Symlink(target, filepath.Join(dir, "project/site", name)))
		addresses = append(addresses, name)
	}
	c := start(t, "--deny", "*.private.*")
	c.readText(writePage(t, dir, "project/site/page.html", probe(addresses...)), 1).wantGot(t, "project/lib/real.js")
	c.view(filepath.Join(dir, "project/site/env.html")).wantFailure(t, "link to another kind of file")
}

func TestAHookBlocksAPagesFileAlsoOnceItIsKept(t *testing.T) {
	needBrowser(t)
	dir := tempDir(t)
	writeNamed(t, dir, "open.js", "guarded.js")
	page := writePage(t, dir, "page.html", probe("open.js", "guarded.js"))
	c := startHooks(t, hookConfig(t, "Pre", "if grep -q guarded.js && test -e '"+dir+"/on'; then exit 2; fi", ""))
	c.readText(page, 1).wantGot(t, "open.js", "guarded.js")
	writeNamed(t, dir, "on")
	c.readText(page, 1).wantGot(t, "open.js")
}
