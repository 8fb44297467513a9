package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

func writeRun(t *testing.T) (dir string) {
	dir = tempDir(t)
	write(t, filepath.Join(dir, "report.pdf"), fixture("pages.pdf"))
	png := string(fixture("quarters.png"))
	write(t, filepath.Join(dir, "run.zip"), []byte(zipOfMembers(
		"docs/report.pdf", string(fixture("pages.pdf")), "docs/cafe\u0301.png", png, "shots/a.png", png,
		"shots/b.gif", string(fixture("quarters.gif")), "inner.zip", zipOfMembers("deep.png", png),
	)))
	return dir
}

func TestAPathLeadsIntoAZip(t *testing.T) {
	heavy(t)
	t.Parallel()
	for _, kind := range []string{"local", "exec", "sftp"} {
		t.Run(kind, func(t *testing.T) {
			dir, reach := writeRun(t), ""
			switch kind {
			case "exec":
				needProgram(t, "sh")
				reach = "exec = " + quoted([]string{needProgram(t, "env")})
			case "sftp":
				reach = "sftp = " + quoted([]string{needFile(t, "/usr/lib/openssh/sftp-server", "it serves SFTP")})
			}
			c := start(t, "--no-local", "--config",
				configFile(t, "[[environments]]\nid = 'there'\ncwd = %s\n%s", quoted(dir), reach))
			const member = "run.zip/docs/report.pdf"
			region := object{"x": 10, "y": 10, "width": 60, "height": 40}
			got := c.call("inspect_image", object{"path": member, "page": 2, "region": region})
			want := c.call("inspect_image", object{"path": "report.pdf", "page": 2, "region": region})
			if !bytes.Equal(got.imageData(t), want.imageData(t)) || got.info().Source != want.info().Source {
				t.Errorf("the member gives %+v, want the file's %+v", got.info(), want.info())
			}
			read := func(path string) string { return c.readText(path, 1).text() }
			wantParts(t, read(member), read("report.pdf")[:20])
			wantParts(t, c.call("compare_images", object{"before": member, "after": "report.pdf"}).text(), "identical")

			wantQuarters(t, c.view("run.zip/docs/café.png").picture(t))
			wantQuarters(t, c.view("run.zip/inner.zip/deep.png").picture(t))
			for path, want := range map[string]int{"run.zip/shots": 2, "run.zip/**/*.png": 2} {
				if got := c.call("inspect_image", object{"path": path}).info().Source.Pages; got != want {
					t.Errorf("%s has %d pages, want %d", path, got, want)
				}
			}
			wantParts(t, c.call("inspect_image", object{"path": "run.zip", "page": 2}).notes(), member+`","page":2`)
			c.view("run.zip/report.pdf").wantFailure(t, "unable to locate image at", "run.zip", "`docs/report.pdf`")
			c.view("report.pdf/a.png").wantFailure(t, "unable to locate image at")
		})
	}
}

func TestSmallerPicturesAndAFillerTile(t *testing.T) {
	t.Parallel()
	c := start(t)
	wantParts(t, c.call("view_image", object{"path": "quarters.png", "max_width": 20}).notes(), "`max_side`")
	c.call("view_image", object{"path": "quarters.png", "detail": "low"}).wantFailure(t, "`max_side`")
	region := object{"x": 0, "y": 0, "width": 16, "height": 12}
	want := c.call("inspect_image", object{"path": "quarters.png", "region": region}).info().Sent
	c.call("inspect_image", object{"path": "quarters.png", "region": region, "tile": 1}).
		wantSize(t, want.Width, want.Height)
}

func TestAComparisonOfFoldersThatRunsOutOfTimeGoesOn(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		write(t, filepath.Join(dir, "before", name), fixture("quarters.png"))
		write(t, filepath.Join(dir, "after", name), fixture("hello.png"))
	}
	c := start(t, "--cwd", dir)
	rest := c.call("compare_images", object{"before": "before", "after": "after", "cursor": "2.0.0"})
	wantParts(t, rest.text(), "The remaining pages are different")
	for _, change := range rest.Result.Meta.Diff.Changes {
		if change.Label != "c.png" {
			t.Errorf("a change is in %s, want c.png alone", change.Label)
		}
	}
	c.call("compare_images", object{"before": "before", "after": "after", "cursor": "x"}).wantFailure(t, "`cursor`")
}

func TestAGlobInAZipLeadsToItsMembers(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	write(t, filepath.Join(dir, "run.zip"), []byte(zipOfMembers(
		"v1.0/a.svg", svgSaying("first"), "v1.0/b.svg", svgSaying("second"), "other/c.svg", svgSaying("second"))))
	c := start(t, "--cwd", dir)
	for _, glob := range []string{"run.zip/v1.0/?.*", filepath.Join(dir, "run.zip", "v*.0", "*.{png,svg}")} {
		r := c.findText(glob, "second")
		wantParts(t, r.text(), "1 match in 2 documents")
		next := r.suggestedCall("inspect_image")
		wantParts(t, filepath.ToSlash(c.call("inspect_image", next).info().Path), "/run.zip/v1.0/b.svg")
	}
	c.call("inspect_image", object{"path": "run.zip/*.d/*.png"}).wantFailure(t, "no such member")
}

func TestDenyRulesHoldInsideAZip(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	for name, code := range map[string]string{"a.zip": "code 1234", "b.zip": "code 5678"} {
		open, secret := svgSaying("no code"), svgSaying(code)
		inner := zipOfMembers("one.svg", open, "two.svg", open, "secrets/x.svg", secret, "own.svg", secret)
		write(t, filepath.Join(dir, "runs", name), []byte(zipOfMembers("one.svg", open, "two.svg", open,
			"secrets/x.svg", secret, `in\Secrets\y.svg`, secret, "in/../secrets/z.svg", secret, "inner.zip", inner)))
	}
	c := start(t, "--cwd", dir, "--deny", "**/secrets/**", "--deny", "runs/*.zip/inner.zip/own.svg")
	for _, path := range []string{"a.zip", "a.zip/**/*.svg", "a.zip/inner.zip", "a.zip/inner.zip/*"} {
		if got := c.call("inspect_image", object{"path": "runs/" + path}).info().Source.Pages; got != 2 {
			t.Errorf("%s has %d pages, want 2", path, got)
		}
	}
	for _, member := range []string{"secrets/x.svg", "secrets", "in", "s*/x.svg", "inner.zip/own.svg"} {
		c.call("inspect_image", object{"path": "runs/a.zip/" + member}).wantFailure(t, "unable to locate")
	}
	if got := c.view("runs/a.zip/x.svg").text(); strings.Contains(got, "secrets/") {
		t.Errorf("got %q, want no denied member among the near names", got)
	}
	for path, want := range map[string]string{"runs/a.zip": "4", "runs": "8", "runs/*.zip": "8"} {
		wantParts(t, c.findText(path, "1234").text(), "no match in "+want+" documents")
	}
	compare := object{"before": "runs/a.zip/**/*.svg", "after": "runs/b.zip/**/*.svg"}
	wantParts(t, c.call("compare_images", compare).text(), "identical")
	wantParts(t, start(t, "--cwd", dir).call("compare_images", compare).text(), "5678")
}

func TestTheHostsRulesHoldInsideAZipFromTheNextCall(t *testing.T) {
	t.Parallel()
	c, home := startAtHome(t, "ws")
	h := (&agentHost{name: "claude-code", action: "accept"}).connect(c)
	png := string(fixture("quarters.png"))
	const member = "private/v1.0/c.png"
	write(t, filepath.Join(home, "ws/a.zip"), []byte(zipOfMembers("a.png", png, "b.png", png, member, png)))
	look := func(kind string, want int) reply {
		t.Helper()
		write(t, filepath.Join(home, "ws/.claude/settings.json"),
			[]byte(`{"permissions": {"`+kind+`": ["Read(**/private/**)"]}}`))
		r := h.look("a.zip")
		if got := r.info().Source.Pages; got != want {
			t.Errorf("under %q the zip has %d pages, want %d", kind, got, want)
		}
		return r
	}
	look("allow", 3)
	look("deny", 2)
	wantParts(t, look("ask", 2).notes(), "need the user's consent are left out")
	h.look("a.zip/" + member).picture(t)
	h.wantQuestions("settings say to ask")
	look("ask", 3)
}

func TestDenyRulesHoldForNamesInACodePage(t *testing.T) {
	t.Parallel()
	dir, open, secret := tempDir(t), svgSaying("no code"), svgSaying("code 1234")
	const shiftJIS, gbk, russian = "\x94\xe9\x96\xa7", "\xc3\xd8\xc3\xdc", "\xe2\xa0\xa9\xad\xa0"
	write(t, filepath.Join(dir, "a.zip"), []byte(zipOfMembers("\x82\xa0.svg", open,
		shiftJIS+"/a.svg", secret, gbk+"/a.svg", secret,
		russian+".zip", zipOfMembers("own.svg", secret, "open.svg", open))))
	c := start(t, "--cwd", dir, "--deny", "秘密", "--deny", "**/тайна.zip/own.svg")
	wantParts(t, c.findText("a.zip", "1234").text(), "no match in 2 documents")
}

func TestNamesInACodePageAreToldOf(t *testing.T) {
	t.Parallel()
	dir, drawing := tempDir(t), svgSaying("code 1234")
	zipped := zipOfMembers("\x82\xa0.svg", drawing, "é.svg", drawing, "b.svg", drawing)
	write(t, filepath.Join(dir, "a.zip"), []byte(zipped))
	write(t, filepath.Join(dir, "b.zip"), []byte(zipOfMembers("b.svg", svgSaying("code 5678"), "é.svg", drawing)))
	for deny, want := range map[string]bool{"other": true, "あ.svg": false} {
		c := start(t, "--cwd", dir, "--deny", deny)
		for _, got := range []string{
			c.view("a.zip").notes(), c.findText("a.zip", "1234").text(), c.compareWords("a.zip", "b.zip").notes(),
		} {
			if strings.Contains(got, "may be garbled") != want {
				t.Errorf("denying %s: got %q, want a note on names: %v", deny, got, want)
			}
		}
	}
}
