package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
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
		"quarters.ppm quarters.qoi quarters-cmyk.jpg quarters.heic quarters.avif") {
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
	for name, install := range map[string]string{
		"quarters.svg": "resvg", "quarters.jxl": "djxl", "quarters-arithmetic.jpg": "djpeg",
	} {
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

func TestEachSVGRenderer(t *testing.T) {
	heavy(t)
	needPrograms(t, "sh", "rsvg-convert", "resvg", "chromium")
	t.Parallel()
	dir, plainSVG := tempDir(t), string(fixture("quarters.svg"))
	secret := write(t, filepath.Join(dir, "secret.png"), plain(8, 8, color.Black))
	complain := func(http.ResponseWriter, *http.Request) { t.Error("a URL was loaded") }
	web := httptest.NewServer(http.HandlerFunc(complain))
	defer web.Close()
	cover := func(href string) string {
		return `<image xmlns:x="http://www.w3.org/1999/xlink" width="64" height="48" ` +
			`preserveAspectRatio="none" x:href="` + href + `"/>`
	}
	inner := `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48">` + cover(secret) + "</svg>"
	nested := "data:image/svg+xml," + strings.NewReplacer("<", "%3C", `"`, "%22").Replace(inner)
	probes := cover(secret) + cover("file://"+secret) + cover(web.URL+"/a.png") + cover(nested) +
		`<style>@import url(` + web.URL + `/a.css);</style>` +
		`<script>document.querySelector("rect").setAttribute("fill","#000")</script>`
	prying := strings.Replace(plainSVG, "</svg>", probes+"</svg>", 1)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(
		`<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE svg [<!ENTITY red "#f00">]>` +
			strings.NewReplacer("#f00", "&red;", `xmlns="http://www.w3.org/2000/svg"`, "").Replace(plainSVG))))))
	check(t, w.Close())
	for _, renderer := range []string{"rsvg-convert", "resvg", "chromium"} {
		t.Log(renderer)
		c := startWith(t, renderer)
		r := c.view(write(t, filepath.Join(dir, "prying.svg"), []byte(prying)))
		r.wantSize(t, 1024, 768)
		wantQuarters(t, r.picture(t))
		wantParts(t, r.notes(), "were not loaded")
		wantQuarters(t, c.view(write(t, filepath.Join(dir, "odd.svgz"), packed.Bytes())).picture(t))
	}
}

func TestSVGWithCSS(t *testing.T) {
	heavy(t)
	t.Parallel()
	dir := tempDir(t)
	modern := write(t, dir+"/modern.svg", []byte(`<svg style="width:80px;height:20px;background:#00f">
		<style>svg{width:9px;height:9px} :root>rect{--c:#f00}</style>
		<rect width="40" height="20" fill="var(--c)"/></svg>`))
	c := startWith(t, "rsvg-convert", "chromium")
	for _, r := range []reply{c.view(modern), c.inspect(modern, object{"region": region(20, 5, 40, 10)})} {
		r.wantSize(t, 1024, 256)
		if !near(r.picture(t).At(500, 200), red, 0) || !near(r.picture(t).At(530, 200), blue, 0) {
			t.Errorf("wrong colours: %s", r.notes())
		}
	}
	wantParts(t, startWith(t, "rsvg-convert").view(modern).notes(), "may be wrong")
	wantParts(t, c.view(write(t, dir+"/moving.svg", []byte(`<svg viewBox="0 0 9 9"><animate/></svg>`))).notes(),
		"animated")
}

func TestSVGFeaturesThatNeedABrowser(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := tempDir(t)+"/a.svg", startWith(t, "rsvg-convert")
	drawing := func(body string) string { return write(t, path, []byte(`<svg viewBox="0 0 90 90">`+body+`</svg>`)) }
	for _, body := range []string{
		`<filter><feDropShadow/></filter>`, `<text><textPath/></text>`, `<text dominant-baseline="middle"/>`,
		`<style>*{alignment-baseline: hanging}</style>`,
		`<text x="1 9"/>`, `<text textLength="9"/>`, `<path vector-effect="non-scaling-stroke"/>`,
		`<rect width="5vw"/>`, `<rect clip-path="circle()"/>`,
		`<style>@font-face{src:none}</style>`, `<image href="data:image/webp;base64,"/>`,
		`<svg transform="rotate(9)"/>`,
	} {
		wantParts(t, body+c.view(drawing(body)).notes(), "may be wrong or missing")
	}
	twoLines := c.view(drawing("<text y='20' dominant-baseline='auto'>one\ntwo</text>"))
	if !bytes.Equal(twoLines.imageData(t), c.view(drawing("<text y='20'>one two</text>")).imageData(t)) ||
		strings.Contains(twoLines.notes(), "may be wrong") {
		t.Errorf("a line break is no space, or plain text has the notes %q", twoLines.notes())
	}
}

func TestSVGRegionsAgreeWithTheWhole(t *testing.T) {
	heavy(t)
	t.Parallel()
	path, c := tempDir(t)+"/a.svg", startWith(t, "rsvg-convert", "chromium")
	for body, want := range map[string]string{
		`<style>#m{background:#102040}</style>`:                                    `"color":"#102040","alpha":255`,
		`<style>svg{opacity:.6}</style><rect width="90" height="90" fill="#00f"/>`: `"color":"#0000ff","alpha":153`,
		`<rect x="50vw" y="9" width="1" height="1" fill="#00f" filter="url(#f)"/><filter id="f">` +
			`<feDropShadow/></filter>`: `"color":"#0000ff","alpha":255`,
	} {
		write(t, path, []byte(`<svg id="m" width="90" height="90">`+body+`</svg>`))
		wantParts(t, c.inspect(path, object{"points": []object{{"x": 45, "y": 9}}}).Line, want)
	}
}

// wordsIn has tesseract read a picture.
func wordsIn(t testing.TB, r reply, layout string) []string {
	cmd := exec.Command(needProgram(t, "tesseract"), "stdin", "stdout", "--psm", layout)
	cmd.Stdin, cmd.Env = bytes.NewReader(r.imageData(t)), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	return strings.Fields(output(t, cmd))
}

func TestDiagramsKeepTheirLabels(t *testing.T) {
	heavy(t)
	needPrograms(t, "sh", "rsvg-convert", "resvg", "chromium", "tesseract")
	shared(t, "corpus/svg")
	t.Parallel()
	for _, test := range []struct{ renderer, file, labels string }{
		{"rsvg-convert", "graphviz-cluster.svg", "process"},
		{"resvg", "graphviz-cluster.svg", "process"},
		{"chromium", "mermaid-accessibility.svg", "Make Big Decision"},
		{"chromium", "flowchart.drawio.svg", "Lamp plugged burned"},
	} {
		words := wordsIn(t, startWith(t, test.renderer).view(shared(t, "corpus/svg/"+test.file)), "11")
		for label := range strings.FieldsSeq(test.labels) {
			if !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, label) }) {
				t.Errorf("%s by %s lacks %q: %q", test.file, test.renderer, label, words)
			}
		}
	}
	wantParts(t, startWith(t, "rsvg-convert").view(shared(t, "corpus/svg/mermaid-simple.svg")).notes(),
		"labels may be missing")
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
	benchmarkView(b, c, "PDF", shared(b, "corpus/pdf/multicolumn.pdf"))
	benchmarkView(b, c, "HEIC", shared(b, "corpus/heic/pug.heic"))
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
