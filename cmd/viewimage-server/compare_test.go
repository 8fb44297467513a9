package main

import (
	endian "encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/handler"
)

func (c *client) compare(before, after string, more object) reply {
	c.t.Helper()
	arguments := object{"before": before, "after": after}
	maps.Copy(arguments, more)
	return c.call("compare_images", arguments)
}

func (r reply) wantDiff(t *testing.T, changed int, boxes ...handler.Box) {
	t.Helper()
	if d := r.Result.Meta.Diff; d.ChangedPixels != changed || !slices.Equal(d.Boxes, boxes) || r.Result.IsError {
		t.Errorf("got %+v, want %d in %v: %s", d, changed, boxes, r.text())
	}
}

var mark = color.NRGBA{255, 0, 128, 255}

func TestOneChangedPixelIn4K(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, dir, m := start(t), tempDir(t), imaging.New(3840, 2160, white)
	before := write(t, dir+"/before.png", pngOf(m))
	m.Set(3001, 1500, blue)
	r := c.compare(before, write(t, dir+"/after.png", pngOf(m)), nil)
	r.wantDiff(t, 1, handler.Box{X: 3001, Y: 1500, Width: 1, Height: 1})
	if seen := r.picture(t); count(seen, blue) < 9 || count(seen, mark) < 100 || len(r.Before) != 4 {
		t.Errorf("%d pixels show it and %d mark it, after %d notifications", count(seen, blue), count(seen, mark),
			len(r.Before))
	}
	m.Set(0, 0, blue) // far apart, each still gets its close-up
	if r = c.compare(before, write(t, dir+"/after.png", pngOf(m)), nil); count(r.picture(t), blue) < 10 {
		t.Error("the changes cannot both be seen")
	}
}

func TestCompareAcrossFormatsSizesAndEnvironments(t *testing.T) {
	heavy(t)
	t.Parallel()
	dir := tempDir(t)
	c := start(t, "--env", "other="+dir)
	for _, twin := range []string{"quarters.png", "quarters.gif", "quarters.bmp", "quarters-lossless.webp"} {
		r := c.compare("quarters.tif", twin, nil)
		if r.wantDiff(t, 0); len(r.Result.Content) != 1 {
			t.Errorf("%s: want the text alone", twin)
		}
		wantParts(t, r.Line, "identical", `"boxes":[]`)
	}
	quarters := must(imaging.Open(testdata + "/quarters.png"))
	write(t, dir+"/quarters.png", pngOf(imaging.Paste(imaging.New(64, 50, white), quarters, image.Point{})))
	r := c.compare("quarters.png", "quarters.png", object{"after_environment_id": "other"})
	r.wantDiff(t, 128, handler.Box{Y: 48, Width: 64, Height: 2})
	wantParts(t, r.text(), "from 64x48 to 64x50")

	a, b := write(t, dir+"/a.png", plain(3, 2, color.Gray{100})),
		write(t, dir+"/b.png", plain(3, 2, color.NRGBA{100, 105, 100, 255}))
	c.compare(a, b, object{"threshold": 5}).wantDiff(t, 0)
	c.compare(a, b, object{"threshold": 4}).wantDiff(t, 6, handler.Box{Width: 3, Height: 2})
	c.compare(a, b, object{"threshold": 256}).wantFailure(t, "from 0 to 255")
	c.compare(a, write(t, dir+"/empty.png", nil), nil).wantFailure(t, "`after`: The file is empty")
	wantParts(t, start(t, "--result", "code-mode").compare(a, a, nil).Line, `"structuredContent":{}`)
}

func TestBoxesAreFewAndHoldEveryChange(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, dir, r := start(t), tempDir(t), rand.New(rand.NewPCG(4, 4))
	before := write(t, dir+"/before.png", plain(700, 500, white))
	for round := range 10 {
		m, changed := imaging.New(700, 500, white), map[image.Point]bool{}
		for range 1 << round {
			p := image.Pt(r.IntN(700), r.IntN(500))
			m.Set(p.X, p.Y, red)
			changed[p] = true
		}
		diff := c.compare(before, write(t, dir+"/after.png", pngOf(m)), nil).Result.Meta.Diff
		count := len(changed)
		for _, b := range diff.Boxes {
			maps.DeleteFunc(changed, func(p image.Point, _ bool) bool {
				return p.In(image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height))
			})
		}
		if diff.ChangedPixels != count || len(diff.Boxes) > 12 || len(changed) > 0 {
			t.Errorf("%d changes gave %+v, which misses %d", count, diff, len(changed))
		}
	}
}

func TestSheetsAndComparisonsKeepEachWarning(t *testing.T) {
	t.Parallel()
	const warning = "later pages are missing"
	c, pages := start(t, "--notices", "on"), fixture("pages.tif")
	cut := write(t, filepath.Join(tempDir(t), "cut.tif"), pages[:len(pages)*3/5])
	wantParts(t, c.inspect(cut, object{"sheet": true}).text(), warning)
	for _, other := range []string{"pages.tif", "quarters.jpg"} { // the same first page, and one that differs
		wantParts(t, c.compare(cut, other, nil).text(), warning)
		wantParts(t, c.compare(other, cut, nil).text(), warning)
	}
}

func TestASummaryWithNoChangeSaysWhatElseMayDiffer(t *testing.T) {
	const line = "other parts may differ"
	followedBy := func(data string) []byte { return append(fixture("quarters.jpg"), data...) }
	linking := func(name string) []byte {
		return []byte(`<svg width="9" height="9"><image width="9" height="9" href="` + name + `"/></svg>`)
	}
	c, dir := startBare(t), tempDir(t)
	for verdict, files := range map[string][2][]byte{
		"identical":  {followedBy("a sound"), followedBy("another")},
		"equivalent": {linking("a.png"), linking("b.png")},
	} {
		before, after := write(t, dir+"/before", files[0]), write(t, dir+"/after", files[1])
		r := c.compare(before, after, nil)
		r.wantChanges(t, verdict)
		wantParts(t, r.text(), line)
		r = c.compare(before, write(t, dir+"/copy", files[0]), nil)
		if r.wantChanges(t, "identical"); strings.Contains(r.text(), line) {
			t.Errorf("a copy: got %q, want no doubt", r.text())
		}
	}
}

func TestASummaryTellsWhatCompressionMayHide(t *testing.T) {
	const line = "Under lossy compression"
	c, clean, lossy := start(t), filepath.Join(testdata, "quarters.png"), filepath.Join(testdata, "quarters.webp")
	wantParts(t, c.compare(clean, lossy, nil).text(), line)
	if text := c.compare(clean, lossy, object{"exact": true}).text(); strings.Contains(text, line) {
		t.Errorf("got %q, want no allowance under exact", text)
	}
}

func TestColoursOutsideSRGBAreNotTakenForEqual(t *testing.T) {
	inP3 := func(c color.NRGBA, trailer string) []byte {
		const afterHeader, chunk = 33, "cICP\x0c\x0d\x00\x01"
		file := plain(64, 64, c)
		tag := endian.BigEndian.AppendUint32([]byte("\x00\x00\x00\x04"+chunk), crc32.ChecksumIEEE([]byte(chunk)))
		return slices.Concat(file[:afterHeader], tag, file[afterHeader:], []byte(trailer))
	}
	c, dir := start(t), tempDir(t)
	vivid := write(t, dir+"/vivid.png", inP3(color.NRGBA{0, 255, 0, 255}, ""))
	c.compare(vivid, write(t, dir+"/copy.png", inP3(color.NRGBA{0, 255, 0, 255}, "x")), nil).wantChanges(t, "identical")
	duller := write(t, dir+"/duller.png", inP3(color.NRGBA{110, 252, 70, 255}, ""))
	wantParts(t, c.compare(vivid, duller, nil).text(), "different: 1 change")
	r := c.compare(vivid, write(t, dir+"/plain.png", plain(64, 64, color.NRGBA{0, 255, 0, 255})), nil)
	r.wantChanges(t, "equivalent")
	wantParts(t, r.text(), "compared in sRGB")
}

func TestDeepPhotosAndVideosSayThatOnly8BitsWereCompared(t *testing.T) {
	heavy(t)
	needPrograms(t, "ffmpeg", "ffprobe", "avifenc", "heif-enc")
	c, dir := start(t), tempDir(t)
	source := encodeVideo(t, dir+"/a.png", "-f lavfi -i testsrc=s=64x64 -frames:v 1 -pix_fmt rgb48be")
	output(t, exec.Command("avifenc", "-d", "10", source, dir+"/a.avif"))
	output(t, exec.Command("heif-enc", "-b", "10", source, "-o", dir+"/a.heic"))
	encodeVideo(t, dir+"/a.mkv", "-i "+source+" -c:v ffv1 -pix_fmt gray16le")
	for _, name := range []string{"a.avif", "a.heic", "a.mkv"} {
		twin := append(must(os.ReadFile(dir+"/"+name)), "\x00\x00\x00\x08free"...)
		r := c.compare(dir+"/"+name, write(t, dir+"/twin-"+name, twin), nil)
		r.wantChanges(t, "equivalent")
		wantParts(t, r.text(), "Only the top 8 bits")
	}
}
