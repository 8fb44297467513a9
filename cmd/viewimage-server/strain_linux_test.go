package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestVeryUnequalShapesCompareUnderAMemoryCap(t *testing.T) {
	heavy(t)
	t.Parallel()
	c, dir, r := startCapped(t), tempDir(t), rand.New(rand.NewPCG(10, 10))
	pairs := [][2]image.Point{{{1, 200_000}, {200_000, 1}}, {{262_144, 3}, {3, 262_144}}}
	for range 12 {
		thin := func() image.Point { return image.Pt(1+r.IntN(1<<r.IntN(19)), 1+r.IntN(4)) }
		wide, tall := thin(), thin()
		pair := [2]image.Point{wide, {tall.Y, tall.X}}
		r.Shuffle(2, func(i, j int) { pair[i], pair[j] = pair[j], pair[i] })
		pairs = append(pairs, pair)
	}
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		got := c.call("compare_images", object{
			"before": write(t, dir+"/a.png", plain(a.X, a.Y, red)),
			"after":  write(t, dir+"/b.png", plain(b.X, b.Y, red)),
		})
		want := a.X*a.Y + b.X*b.Y - 2*min(a.X, b.X)*min(a.Y, b.Y)
		if got.Result.IsError || got.Result.Meta.Diff.ChangedPixels != want {
			t.Errorf("%v against %v: want %d changed pixels in %s", a, b, want, got.text())
		}
	}
}

func TestSmallPictureIsAnsweredWhileSlowCallsWait(t *testing.T) {
	t.Parallel()
	needProgram(t, "sleep")
	programs := tempDir(t)
	script(t, filepath.Join(programs, "djxl"), "exec "+needProgram(t, "sleep")+" 600")
	cmd := serverWithPath(programs)
	c := startCommand(t, cmd).initialize("test")
	var slow []int
	for range 40 {
		slow = append(slow, c.postView(object{"path": "quarters.jxl"}))
	}
	wantQuarters(t, c.view("quarters.png").picture(t))
	for _, id := range slow {
		c.cancel(id)
	}
}

func BenchmarkSmallPictureBehindEightPhotos(b *testing.B) {
	photo, c := shared(b, "corpus/heic/pug.heic"), start(b, "--cache-bytes", "0")
	c.request("ping", nil)
	var waits []time.Duration
	for b.Loop() {
		for range 8 {
			c.postView(object{"path": photo})
		}
		time.Sleep(300 * time.Millisecond) // until both cores are busy
		started := time.Now()
		c.view("quarters.png") // it fails unless it is answered first
		waits = append(waits, time.Since(started))
		for range 8 {
			c.next().imageData(b)
		}
	}
	b.ReportMetric(float64(slices.Max(waits).Microseconds())/1000, "longest-wait-ms")
}

func TestOddNamesAreEscaped(t *testing.T) {
	t.Parallel()
	for odd, spelled := range map[string]string{"\n": `\n`, "\x1b": `\u001b`, "\u202e": `\u202e`} {
		dir := tempDir(t)
		name := write(t, dir+"/shot"+odd+"1.tif", fixture("pages.tif"))
		c := start(t)
		for _, r := range []reply{c.view(dir + "/shot1.tif"), c.view(dir + "/shot" + odd + "2.tif"), c.view(name)} {
			said := r.text() + r.notes()
			if !strings.Contains(said, "shot"+spelled+"1.tif") || strings.Contains(said, "shot"+odd) {
				t.Errorf("want %s spelled out in %q", spelled, said)
			}
			if strings.Contains(strings.TrimSuffix(r.Line, "\n"), odd) {
				t.Errorf("the line has a raw %q", odd)
			}
		}
	}
}

func TestOtherFormatsAreNamedWithACommand(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	for head, want := range map[string][]string{
		"\x76\x2f\x31\x01\x02": {"OpenEXR", "`ffmpeg "},
		"DDS \x7c\x00\x00\x00": {"DDS", "`magick "},
		"8BPS\x00\x01":         {"Photoshop", "`magick "},
		"#?RADIANCE\n":         {"Radiance", "`magick "},
	} {
		c.view(write(t, dir+"/file", fmt.Append(nil, head, string(make([]byte, 200))))).wantFailure(t, want...)
	}
}

func TestSpritesShowLightAndDark(t *testing.T) {
	r := start(t).view(shared(t, "field/sprites.png"))
	wantParts(t, r.notes(), "shown on #808080")
}

func serverWithPath(programs string) *exec.Cmd {
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+programs)
	return cmd
}
