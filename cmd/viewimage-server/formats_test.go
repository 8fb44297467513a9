package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// startWith starts a server that finds only these programs.
func startWith(t testing.TB, programs ...string) *client {
	dir := tempDir(t)
	for _, name := range programs {
		// The program itself may need the whole PATH.
		script(t, filepath.Join(dir, name),
			fmt.Sprintf(`PATH=%q exec %q "$@"`, os.Getenv("PATH"), needProgram(t, name)))
	}
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+dir)
	return startCommand(t, cmd)
}

func TestBuiltInFormatsNeedNoProgram(t *testing.T) {
	heavy(t)
	t.Parallel()
	c := startWith(t)
	for _, name := range strings.Fields("quarters.bmp quarters.tif quarters-tiled.tif quarters.ico quarters.tga " +
		"quarters.ppm quarters.qoi quarters-cmyk.jpg quarters.heic quarters.avif quarters.svg") {
		t.Log(name)
		wantQuarters(t, c.view(name).picture(t))
	}
	for name, note := range map[string]string{
		"pages.tif": "page", "pages.pdf": "page", "pages.gif": "frame", "pages.webp": "frame", "pages.apng": "frame",
	} {
		r := c.view(name)
		wantQuarters(t, r.picture(t))
		wantParts(t, r.notes(), note+" 1 of 2")
	}
	for name, install := range map[string]string{"quarters.jxl": "djxl", "quarters-arithmetic.jpg": "djpeg"} {
		c.view(name).wantFailure(t, "unable to process image", "nstall", install)
	}
}

func TestBadBytesAreNamed(t *testing.T) {
	t.Parallel()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(must(w.CreateHeader(&zip.FileHeader{Name: "secret.txt"})).Write(fixture("pages.pdf")))
	check(t, w.Close())
	c, path := start(t), filepath.Join(tempDir(t), "a.png")
	for content, cause := range map[string]string{
		"": "still be being written",
		"version https://git-lfs.github.com/spec/v1\noid sha256:secret\nsize 5\n": "git lfs pull",
		"\x89PNG\r\n\x1a\n" + string(noise(20, 20).Pix):                           "damaged",
		string(fixture("quarters.jpg")[:350]):                                     "cut short",
		"BM is how this secret text starts\n":                                     "is text",
		`{"error":"secret"}`:                                                      "JSON",
		"<!doctype html><html><svg></svg>secret":                                  "HTML",
		archive.String():                                                          "holds no picture",
		"\x00\x00\x01\xba secret":                                                 "a video",
		"8BPS\x00\x01secret":                                                      "photoshop",
		"<svg><secret a=b></svg>":                                                 "malformed on line 1",
		"<svg>\n<secret></svg>":                                                   "line 2: an end tag does not match",
		"<svg><g secret='' secret=''/></svg>":                                     "repeated",
		"<svg><g xmlns:secret='x'/><secret:g/></svg>":                             "no xmlns",
		"P6 secret": "is text",
	} {
		r := c.view(write(t, path, []byte(content)))
		r.wantFailure(t, "unable to process image: invalid or unsupported image data\n", cause)
		if strings.Contains(r.Line, "secret") {
			t.Errorf("the content is quoted: %s", r.text())
		}
	}
}

func TestNarrowDataGetsANote(t *testing.T) {
	t.Parallel()
	c := start(t)
	for top, noted := range map[int]bool{900: true, 60000: false} {
		m := image.NewGray16(image.Rect(0, 0, 10, 10))
		m.SetGray16(5, 5, color.Gray16{uint16(top)})
		notes := c.view(write(t, filepath.Join(tempDir(t), "a.png"), pngOf(m))).notes()
		if strings.Contains(notes, "values stretched") != noted {
			t.Errorf("up to %d: %q", top, notes)
		}
	}
}

// wordsIn has tesseract read a picture.
func wordsIn(t testing.TB, r reply, layout string) []string {
	cmd := exec.Command(needProgram(t, "tesseract"), "stdin", "stdout", "--psm", layout)
	cmd.Stdin, cmd.Env = bytes.NewReader(r.imageData(t)), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	return strings.Fields(output(t, cmd))
}

func benchmarkView(b *testing.B, c *client, name, path string) {
	c.view(path).imageData(b)
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			c.postView(object{"path": path})
			c.skipReply()
		}
	})
}

// skipReply spares a benchmark the cost of parsing.
func (c *client) skipReply() {
	for !strings.Contains(must(c.out.ReadString('\n'))[:30], `"id"`) {
		continue
	}
}

func BenchmarkFormats(b *testing.B) {
	c := start(b, "--cache-bytes", "0")
	photo, tagged := shared(b, "bench/nikon-d90.jpg"),
		must(os.ReadFile(shared(b, "corpus/jpeg/pizza-rgb8-displayp3.jpg")))
	profile := tagged[bytes.Index(tagged, []byte("ICC_PROFILE"))-4:]
	data := must(os.ReadFile(photo))
	benchmarkView(b, c, "sRGB", photo)
	benchmarkView(b, c, "P3", write(b, filepath.Join(tempDir(b), "p3.jpg"),
		slices.Concat(data[:2], profile[:2+int(profile[2])<<8+int(profile[3])], data[2:])))
	b.Run("start-up", func(b *testing.B) {
		for b.Loop() {
			c := start(b)
			c.request("tools/list", nil)
			b.StopTimer()
			c.finish()
			b.StartTimer()
		}
	})
}

func TestALabTIFFKeepsToItsWhitePoint(t *testing.T) {
	t.Parallel()
	path := tempDir(t) + "/a.tif"
	output(t, exec.Command(needProgram(t, "convert"), "-size", "8x8", "xc:blue", "-colorspace", "Lab", path))
	r, g, b, _ := start(t).view(path).picture(t).At(4, 4).RGBA()
	if r>>8 > 8 || g>>8 > 8 || b>>8 < 247 {
		t.Errorf("got %d, %d, %d, want blue", r>>8, g>>8, b>>8)
	}
	output(t, exec.Command("convert", "-size", "8x8", "xc:#7f7f7f", "-depth", "16", "-colorspace", "Lab", path))
	wantParts(t, output(t, exec.Command(binary, "view", path, "--points", "4,4")), "#7f7f7f")
}

func TestValuesOfATIFFThatNeedsAConverter(t *testing.T) {
	t.Parallel()
	needPrograms(t, "convert", "tiffcp")
	dir := tempDir(t)
	output(t, exec.Command("convert", "-size", "8x8", "xc:#123412341234", "-type", "grayscale", dir+"/plain.tif"))
	output(t, exec.Command("tiffcp", "-c", "lzma", dir+"/plain.tif", dir+"/a.tif"))
	wantParts(t, output(t, exec.Command(binary, "view", dir+"/a.tif", "--points", "4,4")), "value 4660")
}

func TestAFlatPictureWithAPaletteIsNotCalledBlack(t *testing.T) {
	t.Parallel()
	path := tempDir(t) + "/a.png"
	output(t, exec.Command(needProgram(t, "convert"), "-size", "8x8", "xc:red", "png8:"+path))
	wantParts(t, output(t, exec.Command(binary, "view", path)), "one colour, of palette index 0")
}
