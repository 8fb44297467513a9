package main

import (
	"bytes"
	"path/filepath"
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
