//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func writeSecrets(t testing.TB, dir string, names ...string) {
	for _, name := range names {
		write(t, filepath.Join(dir, name), plain(64, 64, secretColour))
	}
}

// inEachKind gives each kind of environment its folder, and a way to inspect a path there.
func inEachKind(t *testing.T, extra string, test func(t *testing.T, dir string, inspect func(string, object) reply)) {
	top := tempDir(t)
	c := startKinds(t, top, extra)
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			test(t, filepath.Join(top, kind), func(path string, more object) reply {
				arguments := object{"path": path, "environment_id": kind}
				for name, value := range more {
					arguments[name] = value
				}
				return c.call("inspect_image", arguments)
			})
		})
	}
}

func TestFoldersAndGlobs(t *testing.T) {
	t.Parallel()
	inEachKind(t, "", func(t *testing.T, dir string, inspect func(string, object) reply) {
		writeQuarters(t, dir, "run/s10.png", "run/s2.png", "run/S3.PNG", "run/notes.txt", "run/.hidden.png",
			"run/sub/a.png", "run/sub/deep/b.png", "run/.git/c.png", "other/o.png", "app/[id]/p.png", "app/i/q.png",
			"lit/[ab].png", "lit/a.png", "odd/-n", "odd/\n$(x) '.png", "odd/-rf.png", "none/readme")
		check(t, os.Symlink("../other", dir+"/run/linked"))
		check(t, os.Symlink("../other/o.png", dir+"/run/z.png"))
		check(t, os.Symlink("loop.png", dir+"/run/loop.png"))
		check(t, syscall.Mkfifo(dir+"/run/pipe.png", 0o600))
		for path, want := range map[string][]string{
			"run":              {"s2.png", "S3.PNG", "s10.png", "z.png"},
			"run/s*.png":       {"s2.png", "s10.png"},
			"'run/s?.png'":     {"s2.png"},
			"run/**":           {"s2.png", "S3.PNG", "s10.png", "sub/a.png", "sub/deep/b.png", "z.png"},
			"**/{a,b}.png":     {"lit/a.png", "run/sub/a.png", "run/sub/deep/b.png"},
			dir + "/run/*/*":   {"sub/a.png"},
			"run/.*":           {".hidden.png"},
			"run/.git/*":       {"c.png"},
			"run/linked":       {"o.png"},
			"app/[id]/*.png":   {"p.png"},
			"app/[a-z]/*.png":  {"i/q.png"},
			"odd":              {"\n$(x) '.png", "-rf.png"},
			"run/**/**/deep/*": {"sub/deep/b.png"},
		} {
			inspect(path, nil).wantLabels(t, want...)
		}
		if got := inspect("lit/[ab].png", nil).info().Source.Format; got != "png" {
			t.Errorf("a literal name opened as %s", got)
		}
		page := inspect("run", object{"page": 3})
		page.wantLabels(t, "s10.png")
		wantQuarters(t, page.picture(t))

		for i, name := range []string{"run/s10.png", "other/o.png", "run/S3.PNG", "run/s2.png"} {
			check(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(1e9+int64(i), 0)))
		}
		inspect("run", object{"order": "newest"}).wantLabels(t, "s2.png", "S3.PNG", "z.png", "s10.png")
		check(t, os.Chtimes(dir+"/odd/-rf.png", time.Time{}, time.Unix(1e9, 0)))
		inspect("odd", object{"order": "newest", "page": 1}).wantLabels(t, "\n$(x) '.png")

		inspect("run", object{"order": "oldest"}).wantFailure(t, "`order`")
		inspect("none", nil).wantFailure(t, "unable to process image", "holds no picture")
		inspect("app", nil).wantFailure(t, "holds no picture", dir+"/app/**")
		inspect("run/*.gif", nil).wantFailure(t, "unable to locate image", "No picture matches")
		inspect("gone/*.png", nil).wantFailure(t, "unable to locate image", "no such file")
		writeQuarters(t, dir, "deep/"+strings.Repeat("d/", 33)+"a.png")
		inspect("deep/**", nil).wantFailure(t, "32 levels")
	})
}

func TestFoldersKeepToThePolicy(t *testing.T) {
	t.Parallel()
	policy := "roots = ['ws']\ndeny = ['secret*', 'ws/private', 'ws/absent']"
	inEachKind(t, policy, func(t *testing.T, dir string, inspect func(string, object) reply) {
		writeQuarters(t, dir, "ws/a.png", "ws/sub/b.png")
		writeSecrets(t, dir, "ws/secret.png", "ws/private/p.png", "outside/o.png", "ws/bare/secrets/s.png")
		for link, target := range map[string]string{
			"in.png": "sub/b.png", "out.png": "../outside/o.png", "alias.png": "secret.png", "door": "../outside",
			"through.png": "door/o.png", "secret-link.png": "a.png", "side": "private",
		} {
			check(t, os.Symlink(target, filepath.Join(dir, "ws", link)))
		}
		inspect("ws", nil).wantLabels(t, "a.png", "in.png")
		all := inspect("ws/**", object{"order": "name"})
		all.wantLabels(t, "a.png", "in.png", "sub/b.png")
		if pages := all.info().Source.Pages; pages != 3 {
			t.Errorf("%d pages are counted", pages)
		}
		for _, path := range []string{"outside", "outside/*", "ws/door", "ws/door/*", "ws/side", "ws/side/*", "**",
			"ws/private/**", "ws/secret*", "ws/*/../../outside/*"} {
			inspect(path, nil).wantDenied(t)
		}
		for _, suffix := range []string{"", "/*.png"} {
			present, absent := inspect("ws/private"+suffix, nil).text(), inspect("ws/absent"+suffix, nil).text()
			if strings.ReplaceAll(present, "ws/private", "ws/absent") != absent {
				t.Errorf("a denied folder tells that it exists:\n%s\n%s", present, absent)
			}
		}
		if text := inspect("ws/bare", nil).text(); strings.Contains(text, "**") {
			t.Errorf("a denied subfolder is hinted at: %s", text)
		}
	})
}

func TestListingCostsNoRoundTripForEachFile(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	for i := range 30 {
		writeQuarters(t, dir, fmt.Sprintf("ws/%d/a.png", i))
		check(t, os.Symlink("a.png", fmt.Sprintf("%s/ws/%d/link.png", dir, i)))
	}
	prefix := script(t, dir+"/prefix", `echo >>"$0.runs"; exec "$@"`)
	config := configFile(t, "no_local = true\n[[environments]]\nid = 'far'\ncwd = %q\nexec = [%q]\nroots = ['.']",
		dir+"/ws", prefix)
	r := start(t, "--config", config).inspect("**", object{"page": 60})
	r.wantLabels(t, "29/link.png")
	if runs := len(must(os.ReadFile(prefix + ".runs"))); runs > 15 {
		t.Errorf("60 files took %d commands", runs)
	}
}

func TestHooksSeeEachFileOfAFolder(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	writeQuarters(t, dir, "run/a.png", "run/z.png")
	writeSecrets(t, dir, "run/vetoed.png")
	hook := `input=$(cat); echo "$input" >>` + dir + `/seen; case $input in *vetoed*) echo no >&2; exit 2; esac`
	c := startHooks(t, hookConfig(t, "Pre", hook, ""), "--cwd", dir)
	sheet := c.inspect("run", nil)
	sheet.wantLabels(t, "a.png", "z.png")
	wantParts(t, sheet.notes(), "left out 1 file that a hook")
	if strings.Contains(fmt.Sprint(sheet.Line, sheet.Before), "vetoed") || sheet.info().Shown[1].Page != 3 {
		t.Errorf("the blocked file is named, or has lost its number: %+v", sheet.info())
	}
	seen := string(must(os.ReadFile(dir + "/seen")))
	for _, name := range []string{"a.png", "vetoed.png", "z.png"} {
		if n := strings.Count(seen, quoted(dir+"/run/"+name)); n != 1 {
			t.Errorf("the hook saw %s %d times", name, n)
		}
	}
	const blocked = "Tool call blocked by PreToolUse hook: no. Tool: "
	if got := c.inspect("run", object{"page": 2}).text(); got != blocked+"inspect_image" {
		t.Errorf("the blocked page gives %q", got)
	}
	c.inspect("run/v*", nil).wantFailure(t, blocked)
	c.compare("run/a.png", "run/v*", nil).wantFailure(t, blocked+"compare_images")
	c.compare("run", "run/z*", nil).wantDiff(t, 0)
}

func TestABadFileFailsOnlyItsOwnPage(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	writeQuarters(t, dir, "1.png")
	write(t, dir+"/2.png", fixture("quarters.png")[:60])
	write(t, dir+"/3.png", bytes.Repeat([]byte{1}, 100_001))
	c := start(t, "--cwd", dir, "--max-file-bytes", "100000")
	c.inspect(".", nil).wantLabels(t, "1.png", "2.png", "3.png")
	for _, page := range []int{2, 3} {
		alone := c.view(fmt.Sprint(page, ".png"))
		c.inspect(".", object{"page": page}).wantFailure(t, strings.Split(alone.text(), "\n")...)
	}
}

func TestViewImageNamesTheCallForAFolder(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	writeQuarters(t, dir, "top/run/a.png", "top/run/b.png")
	c := start(t, "--cwd", dir)
	for path, want := range map[string][2]string{
		"top/run":       {"image path `" + dir + "/top/run` is not a file", "/top/run"},
		"top":           {"is not a file", "/top/**"},
		"top/run/*.png": {"unable to locate image at `" + dir + "/top/run/*.png`", "/top/run/*.png"},
	} {
		c.view(path).wantFailure(t, want[0], `inspect_image {"path":`+quoted(dir+want[1])+"}")
		if pages := c.inspect(dir+want[1], nil).info().Source.Pages; pages != 2 {
			t.Errorf("the call for %s gives %d pages", path, pages)
		}
	}
	alone := start(t, "--cwd", dir, "--tools", "view_image").view("top/run")
	alone.wantFailure(t, "It is a directory. Give the path of an image file.")
}

func TestHugeFolderIsRefused(t *testing.T) {
	heavy(t)
	t.Parallel()
	top := tempDir(t)
	c := startKinds(t, top, "")
	check(t, os.Mkdir(top+"/huge", 0o755))
	var first string
	for i := range 100_004 {
		path := fmt.Sprintf("%s/huge/%d.png", top, i)
		if i%1000 == 0 { // links are quicker to make than files, but a file can have only so many
			first = write(t, path, nil)
		} else {
			check(t, os.Link(first, path))
		}
	}
	for _, kind := range []string{"local", "sftp", "exec"} {
		c.inspect(top+"/huge", object{"environment_id": kind}).wantFailure(t, "the limit is 100000 entries")
	}
}

func TestDefaultFileLimitSparesWhatIsReadInParts(t *testing.T) {
	t.Parallel()
	const size = 256<<20 + 1
	dir := tempDir(t)
	// A zip is read from its end, so a hole may follow its first signature.
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	w.SetOffset(size)
	must(must(w.Create("a.png")).Write(fixture("quarters.png")))
	check(t, w.Close())
	large := must(os.OpenFile(write(t, dir+"/large.zip", archive.Bytes()), os.O_WRONLY, 0))
	must(large.WriteAt(archive.Bytes(), size))
	check(t, large.Close())
	check(t, os.Truncate(write(t, dir+"/large.png", fixture("quarters.png")), size))
	check(t, os.Truncate(write(t, dir+"/large.txt", []byte("text")), size))

	c := start(t, "--cwd", dir, "--config", configFile(t, "[[environments]]\nid = 'far'\nexec = ['env']"))
	wantQuarters(t, c.view("large.zip").picture(t))
	for _, r := range []reply{
		c.view("large.png"), c.view("large.txt"),
		start(t, "--max-file-bytes", "268435456").view(dir + "/large.zip"),
		start(t, "--config", configFile(t, "max_file_bytes = 268435456")).view(dir + "/large.zip"),
	} {
		r.wantFailure(t, "exceeded the supported size limit", "the limit is 268435456 (--max-file-bytes)")
	}
	t.Run("a remote file is read whole", func(t *testing.T) {
		needProgram(t, "env")
		needProgram(t, "sh")
		c.viewIn("far", dir+"/large.zip").
			wantFailure(t, "exceeded the supported size limit", "the limit is 268435456 (--max-file-bytes)")
	})
}

func BenchmarkSheetOfScreenshots(b *testing.B) {
	dir := tempDir(b)
	file, _ := textPage(image.Pt(1920, 1080))
	text, _, err := image.Decode(bytes.NewReader(file))
	check(b, err)
	screen := image.NewNRGBA(text.Bounds())
	draw.Draw(screen, screen.Rect, text, image.Point{}, draw.Src)
	for i := range 36 {
		bar := image.Rect(0, 0, 50*(i+1), 60)
		draw.Draw(screen, bar, image.NewUniform(color.NRGBA{30, 90, 200, 255}), image.Point{}, draw.Src)
		write(b, fmt.Sprintf("%s/step-%d.png", dir, i), pngOf(screen))
	}
	c := startCommand(b, exec.Command(binary, "--cache-bytes", "0"))
	for b.Loop() {
		if shown := len(c.inspect(dir, nil).info().Shown); shown != 36 {
			b.Fatalf("%d files are shown", shown)
		}
	}
}

func TestAFoldersSheetSaysWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	folder := tempDir(t)
	write(t, folder+"/a.png", fixture("quarters.png"))
	write(t, folder+"/b.png", fixture("hello.png"))
	wantParts(t, start(t).inspect(folder, nil).notes(), "Office files are left out")
	zipped := officeFile(t, "a.zip", map[string]string{"a.png": string(fixture("quarters.png")), "b.docx": "any"})
	wantParts(t, start(t).inspect(zipped, nil).notes()+"\n",
		"Office files are left out; read_document lists them\n")
}
