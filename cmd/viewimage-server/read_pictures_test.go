package main

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

func needOCR(t *testing.T) {
	heavy(t)
	needProgram(t, "tesseract")
	t.Parallel()
}

// screenSaying is a PNG with a red banner at (20, 200), and a title that tells it from the others.
func screenSaying(t testing.TB, c *client, title, banner string) []byte {
	const page = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="300" font-family="sans-serif">
		<rect width="640" height="300" fill="#f4f5f7"/><text x="20" y="40" font-size="22">%s</text>
		<rect x="20" y="200" width="300" height="40" fill="#c62828"/>
		<text x="34" y="226" font-size="15" fill="white">%s</text></svg>`
	path := write(t, filepath.Join(tempDir(t), "a.svg"), fmt.Appendf(nil, page, title, banner))
	return c.call("inspect_image", object{"path": path, "max_side": 640}).imageData(t)
}

func TestOneCallNamesTheScreenshotWithTheError(t *testing.T) {
	needOCR(t)
	c, dir := start(t), tempDir(t)
	for i := range 40 {
		banner := "All changes saved"
		if i == 27 {
			banner = "Payment failed: error 502"
		}
		write(t, filepath.Join(dir, fmt.Sprintf("step-%d.png", i)), screenSaying(t, c, fmt.Sprint("Step ", i), banner))
	}
	r := c.findText(dir, "error 5O2")
	matches := r.textFacts(t).Matches
	if len(matches) != 1 || matches[0].Label != "step-27.png" || !matches[0].OCR ||
		!rectangleOf(matches[0].Box).In(image.Rect(20, 200, 320, 240)) {
		t.Fatalf("got %+v, want one match in the banner of step-27.png", matches)
	}
	wantParts(t, r.text(), "recognised by OCR", "1 match in 40 documents")
	c.call("inspect_image", r.suggestedCall("inspect_image")).picture(t)
	wantParts(t, c.readText(filepath.Join(dir, "step-27.png"), 1).text(), "may have mistakes", "Payment failed")
}

func TestOneCallFindsTheTimeOfAToast(t *testing.T) {
	needOCR(t)
	c, dir := start(t), tempDir(t)
	write(t, filepath.Join(dir, "quiet.png"), screenSaying(t, c, "Orders", ""))
	write(t, filepath.Join(dir, "toast.png"), screenSaying(t, c, "Orders", "Connection was lost"))
	const args = "-v error -loop 1 -t 8 -i quiet.png -i toast.png -filter_complex overlay=enable='between(t,5,6)' " +
		"-r 10 -pix_fmt yuv420p a.mp4"
	cmd := exec.Command(needProgram(t, "ffmpeg"), strings.Fields(args)...)
	cmd.Dir = dir
	output(t, cmd)
	r := c.findText(filepath.Join(dir, "a.mp4"), "connection was lost")
	matches := r.textFacts(t).Matches
	if len(matches) == 0 || matches[0].Time == nil || *matches[0].Time < 4.9 || *matches[0].Time > 6.1 {
		t.Errorf("got %s, want a match between 5 and 6 s", r.text())
	}
}

func TestPagesWithNoSoundTextAreRecognised(t *testing.T) {
	needOCR(t)
	c := start(t)
	for name, words := range map[string]string{"scan.pdf": "twelve crates", "garbled.pdf": "warranty lasts"} {
		facts := c.findText(shared(t, "field/"+name), words).textFacts(t)
		if len(facts.Matches) == 0 || !facts.Matches[0].OCR || facts.Unread != nil {
			t.Errorf("%s: got %+v, want a recognised match", name, facts)
		}
	}
	if match := c.findText(shared(t, "field/statement.pdf"), "coffee").textFacts(t).Matches[0]; match.OCR {
		t.Errorf("got %+v, want a page's own text", match)
	}
	wantParts(t, start(t, "--ocr-languages", "xyz").findText("hello.png", "hello").text(), "install", "xyz")
}

func TestWithoutTesseractAPictureIsUnread(t *testing.T) {
	t.Parallel()
	if path, _ := exec.LookPath("tesseract"); path != "" && runtime.GOOS != "linux" {
		t.Skip("Tesseract may be found here even when it is not on PATH")
	}
	r := startBare(t).findText("hello.png", "hello")
	wantParts(t, r.text(), "could not search page 1", "install", "tesseract-ocr")
	if got := r.textFacts(t).Unread; len(got) != 1 {
		t.Errorf("the unread pages are %v, want [1]", got)
	}
}

func TestASheetShowsOneRegionOfEveryPage(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	for _, name := range []string{"a.png", "b.png"} {
		write(t, filepath.Join(dir, name), fixture("quarters.png"))
	}
	c, region := start(t), object{"x": 32, "y": 0, "width": 32, "height": 24}
	corner := c.call("inspect_image", object{"path": "quarters.png", "region": region}).picture(t).At(5, 5)
	other := c.view("quarters.png").picture(t).At(5, 5)
	r := c.call("inspect_image", object{"path": dir, "sheet": true, "region": region})
	shows := func(want color.Color) bool {
		return showsColour(r.picture(t), color.RGBAModel.Convert(want).(color.RGBA))
	}
	if !shows(corner) || shows(other) {
		t.Errorf("the sheet shows the region: %v, and the rest: %v; want only the region", shows(corner), shows(other))
	}
	wantParts(t, r.notes(), "pages 1 to 2 of 2", "each shows the region 32x24 at (32, 0)")
}

func BenchmarkSearchOf40Screenshots(b *testing.B) {
	dir, page := tempDir(b), must(png.Decode(must(os.Open(shared(b, "bench/screen-1080p.png")))))
	for i := range 40 {
		write(b, filepath.Join(dir, fmt.Sprint(i, ".png")), pngOf(imaging.Crop(page, image.Rect(0, i, 1280, 800+i))))
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			wantParts(b, start(b).findText(dir, "absent words").text(), "in 40 documents")
		}
	})
	c := start(b)
	c.findText(dir, "absent words")
	b.Run("second", func(b *testing.B) {
		for b.Loop() {
			c.findText(dir, "other words")
		}
	})
	b.Run("tesseract", func(b *testing.B) {
		for b.Loop() {
			for _, path := range must(filepath.Glob(dir + "/*")) {
				output(b, exec.Command(needProgram(b, "tesseract"), path, "-"))
			}
		}
	})
}

func TestASearchNamesThePicturesThatItDidNotRead(t *testing.T) {
	t.Parallel()
	const note = "any words in pictures or drawn as shapes were not searched: "
	c, dir := start(t), tempDir(t)
	bitmap := "data:image/png;base64," + base64.StdEncoding.EncodeToString(fixture("hello.png"))
	for name, beside := range map[string]string{
		"outlines.svg": `<defs><path id="L" d="M0 0h2v10h5v2h-7z"/></defs><use href="#L" x="99"/>`,
		"bitmap.svg":   `<image x="99" width="60" height="40" href="` + bitmap + `"/>`,
		"table.svg": `<foreignObject width="99" height="40"><table xmlns="http://www.w3.org/1999/xhtml"/>` +
			`</foreignObject>`,
		"plain.svg": `<rect width="400" height="40" rx="4" fill="none" stroke="red"/>`,
	} {
		drawing := strings.Replace(svgSaying("typed"), "<text", beside+"<text", 1)
		got := c.findText(write(t, filepath.Join(dir, name), []byte(drawing)), "hello").text()
		if name != "plain.svg" {
			wantParts(t, got, note+"page 1; see it", "no match in 1 page, apart from what could not be read")
		} else if got != "no match in 1 page" {
			t.Errorf("text in a frame gives %q, want a plain no match", got)
		}
	}
	wantParts(t, c.findText(dir, "typed").text(), "4 matches",
		note+"page 1 of bitmap.svg; page 1 of outlines.svg; page 1 of table.svg; see it")

	text := linesAt(72, 700, "There are enough typed words", "on this page to make it no scan")
	strip := "q 60 0 0 9 72 600 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
	pdf := textPDF(t, []writtenPage{{content: text}, {content: text + strip}})
	wantParts(t, c.findText(pdf, "hello").text(), note+"page 2; see it")

	deck := pptx(t, nil, slideOf(pBox(0, 0, "", pLine("typed")), `<p:pic><p:nvPicPr><p:cNvPr/></p:nvPicPr></p:pic>`))
	wantParts(t, c.findText(deck, "hello").text(), note+"page 1")
}

func TestASearchOfAFolderNamesAFileThatLacksPages(t *testing.T) {
	t.Parallel()
	dir, pages := tempDir(t), fixture("pages.tif")
	write(t, filepath.Join(dir, "cut.tif"), pages[:len(pages)*3/5])
	write(t, filepath.Join(dir, "whole.svg"), []byte(svgSaying("typed")))
	wantParts(t, startBare(t).findText(dir, "hello").text(), "could not search all of cut.tif: the file is cut short")
}

func TestLanguagesMayBeJoinedAsTesseractJoinsThem(t *testing.T) {
	needOCR(t)
	wantParts(t, start(t, "--ocr-languages", "eng+xyz").findText("pages.tif", "hello").text(), `language "xyz"`)
}
