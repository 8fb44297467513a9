package main

import (
	"archive/zip"
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestALargeFileThatIsRewrittenThroughMmapIsSeenAfresh(t *testing.T) {
	heavy(t)
	t.Parallel()
	padding := bytes.Repeat([]byte("%\n"), 5<<20)
	pdf := func(colour string) []byte {
		return append([]byte("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"+
			"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"+
			"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 50 50]/Contents 4 0 R>>endobj\n"+
			"4 0 obj<</Length 23>>stream\n"+colour+" rg 0 0 50 50 re f\nendstream endobj\n"+
			"trailer<</Root 1 0 R>>\n"), padding...)
	}
	zipped := func(pixel string) []byte {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		must(must(w.CreateHeader(&zip.FileHeader{Name: "a.ppm"})).Write([]byte("P6 1 1 255 " + pixel)))
		must(must(w.CreateHeader(&zip.FileHeader{Name: "log.txt"})).Write(padding))
		check(t, w.Close())
		return file.Bytes()
	}
	c := start(t)
	for name, versions := range map[string][2][]byte{
		"a.pdf": {pdf("1 0 0"), pdf("0 0 1")}, "a.zip": {zipped("\xff\x00\x00"), zipped("\x00\x00\xff")},
	} {
		path := write(t, filepath.Join(tempDir(t), name), versions[0])
		file := must(os.OpenFile(path, os.O_RDWR, 0))
		mapped := must(unix.Mmap(int(file.Fd()), 0, len(versions[0]), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED))
		copy(mapped, versions[0])          // only the first write to a page moves the time stamps
		time.Sleep(200 * time.Millisecond) // for them to count as settled
		for i, want := range []color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}} {
			copy(mapped, versions[i])
			if got := color.RGBAModel.Convert(c.view(path).picture(t).At(0, 0)); got != want {
				t.Errorf("%s, version %d: got %v, want %v", name, i+1, got, want)
			}
		}
		check(t, unix.Munmap(mapped))
		check(t, file.Close())
	}
}
