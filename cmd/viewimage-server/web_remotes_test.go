//go:build unix

package main

import (
	"path/filepath"
	"testing"
)

func TestAPageInEachKindOfEnvironmentGetsItsFiles(t *testing.T) {
	t.Parallel()
	heavy(t)
	needProgram(t, "chromium")
	top := tempDir(t)
	c := startKinds(t, top, "")
	for _, kind := range kinds {
		for name, content := range map[string]string{
			".git/HEAD":    "",
			"pages/a.html": `<link rel=stylesheet href=../a.css><img src=/red.png width=99 height=99>` + kind,
			"a.css":        "html { background: lime }", "red.png": string(plain(4, 4, pureRed)),
		} {
			write(t, filepath.Join(top, kind, name), []byte(content))
		}
		r := c.viewIn(kind, "pages/a.html")
		r.wantColourAt(t, 50, 50, pureRed)
		r.wantColourAt(t, 500, 500, pureGreen)
		wantParts(t, c.call("read_document", object{"path": "pages/a.html", "environment_id": kind}).text(), kind)
	}
}
