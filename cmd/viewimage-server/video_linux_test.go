package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestCancellingAVideoEndsFFmpeg(t *testing.T) {
	dir := tempDir(t)
	path := encodeVideo(t, filepath.Join(dir, "a.mp4"), "-f lavfi -i color=d=0.2")
	standIn := script(t, filepath.Join(dir, "ffmpeg"), "sleep 600; :")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	c := start(t)
	id := c.postView(object{"path": path})
	awaitProcess(t, standIn)
	c.cancel(id)
	eventually(t, "ffmpeg ends", func() bool { return len(c.children()) == 0 })
}

// BenchmarkHourOfVideo asks a new server for a frame of a 2 GB file, for its sheet, and for another frame.
func BenchmarkHourOfVideo(b *testing.B) {
	dir := tempDir(b)
	clip := encodeVideo(b, filepath.Join(dir, "clip.mp4"),
		"-f lavfi -i testsrc2=1920x1080:r=30:d=2 -preset veryfast -b:v 4400k")
	list := write(b, filepath.Join(dir, "list"), []byte(strings.Repeat(fmt.Sprintf("file '%s'\n", clip), 1800)))
	path := encodeVideo(b, filepath.Join(dir, "hour.mp4"), "-f concat -safe 0 -i "+list+" -c copy")
	size := float64(must(os.Stat(path)).Size())
	for b.Loop() {
		c := start(b)
		measure := func(unit string, arguments object) {
			began := time.Now()
			c.inspect(path, arguments).imageData(b)
			b.ReportMetric(time.Since(began).Seconds(), unit)
		}
		measure("s/first-frame", object{"time": 3001})
		measure("s/sheet", object{"sheet": true})
		measure("s/later-frame", object{"time": 1801.99})
		b.ReportMetric(c.peakMegabytes(), "peak-MB")
		b.ReportMetric(size/1e9, "GB")
	}
}
