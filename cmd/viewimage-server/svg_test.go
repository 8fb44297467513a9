package main

import (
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

	"github.com/disintegration/imaging"
)

// startBare starts a server that finds no program.
func startBare(t testing.TB, args ...string) *client {
	cmd := exec.Command(binary, args...)
	cmd.Env = append(os.Environ(), "PATH=")
	return startCommand(t, cmd)
}

// softened is a picture on white, 250 pixels wide, after a 3x3 box blur.
func softened(m image.Image) *image.NRGBA {
	size := m.Bounds().Size()
	onWhite := imaging.Overlay(imaging.New(size.X, size.Y, color.White), m, image.Point{}, 1)
	return imaging.Convolve3x3(imaging.Resize(onWhite, 250, 0, imaging.Box), [9]float64{1, 1, 1, 1, 1, 1, 1, 1, 1},
		&imaging.ConvolveOptions{Normalize: true})
}

// matchesReference holds if under 0.3% of pixels differ by more than 40 in a channel.
func matchesReference(got, reference image.Image) bool {
	a, b := softened(got), softened(reference)
	if a.Rect != b.Rect {
		return false
	}
	differing := 0
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if !near(a.At(x, y), b.NRGBAAt(x, y), 40) {
				differing++
			}
		}
	}
	return differing*1000 < 3*a.Rect.Dx()*a.Rect.Dy()
}

func TestSVGSuite(t *testing.T) {
	heavy(t)
	files := must(filepath.Glob(filepath.Join(shared(t, "svg-suite"), "*", "*.svg")))
	t.Parallel()
	c := startBare(t, "--background", "#ffffff")
	var plain, plainRight, silentlyWrong int
	for _, path := range files {
		folder := filepath.Base(filepath.Dir(path))
		r := c.inspect(path, object{"max_side": 500})
		reference := must(imaging.Open(strings.TrimSuffix(path, "svg") + "png"))
		right := !r.Result.IsError && matchesReference(r.picture(t), reference)
		if !right {
			t.Logf("%s/%s differs, and misses %q", folder, filepath.Base(path), r.info().Missing)
		}
		if !right && len(r.info().Missing) == 0 {
			silentlyWrong++
		}
		if !strings.HasPrefix(folder, "fe") && !strings.HasPrefix(folder, "filter") {
			if plain++; right {
				plainRight++
			}
		}
	}
	t.Logf("%d of %d without filters match; %d of %d are silently wrong", plainRight, plain, silentlyWrong, len(files))
	if plain == 0 || plainRight*100 < plain*97 || silentlyWrong*100 > len(files) {
		t.Error("97% must match, and at most 1% may be silently wrong")
	}
}

func TestDiagramsKeepTheirLabels(t *testing.T) {
	heavy(t)
	needProgram(t, "tesseract")
	folder := shared(t, "corpus/svg")
	t.Parallel()
	c := startBare(t, "--cwd", folder)
	for file, labels := range map[string]string{
		"graphviz-cluster.svg":      "process",
		"mermaid-accessibility.svg": "Make Big Decision",
		"flowchart.drawio.svg":      "Lamp plugged burned",
	} {
		r := c.view(file)
		words := wordsIn(t, r, "11")
		for label := range strings.FieldsSeq(labels) {
			if !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, label) }) {
				t.Errorf("%s lacks %q: %q", file, label, words)
			}
		}
		if missing := r.info().Missing; missing != nil {
			t.Errorf("%s misses %q", file, missing)
		}
	}
}

func TestSymbolsAloneBecomeASheet(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/icons.svg", []byte(`<svg width="0" height="0" style="display:none">
		<symbol id="stop" viewBox="0 0 16 16"><rect width="16" height="16" fill="#f00"/></symbol>
		<symbol id="go" viewBox="0 0 32 16"><rect width="32" height="16" fill="#00f"/></symbol></svg>`))
	c := startBare(t)
	wantParts(t, c.view(path).Line, `"shown":[{"page":1,"label":"stop"},{"page":2,"label":"go"}]`)
	second := c.inspect(path, object{"page": 2})
	if second.wantSize(t, 1024, 512); !near(second.picture(t).At(500, 250), blue, 0) {
		t.Error("the second symbol is not blue")
	}
}

func TestTextOfADrawingIsFoundOnItsInk(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="400" height="200" font-family="Arial" font-size="20">
		<text x="10" y="30">first <tspan display="none">hidden</tspan></text>
		<g transform="translate(200 100)"><foreignObject width="150" height="30">
		<div xmlns="http://www.w3.org/1999/xhtml">a <b>label</b></div></foreignObject></g></svg>`))
	c := startBare(t)
	if text := c.call("read_document", object{"path": path}).text(); !strings.Contains(text, "first\na label") {
		t.Errorf("the text is %q", text)
	}
	// "a " is 16.7 wide in Arial's metrics, and "label" in bold 45.6.
	wantParts(t, c.call("read_document", object{"path": path, "find": "LABEL"}).Line,
		`"matches":[{"page":1,"x":216,"y":100,"width":47,"height":22}]`)
}

func TestUnseenWordsOfADrawingAreHidden(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="400" height="200" font-size="16">
		<rect width="400" height="200" fill="white"/><text y="30">seen <tspan fill="white">pale</tspan></text>
		<text y="90">covered</text><rect y="70" width="300" height="30" fill="white"/><text y="90">on top</text>
		<text x="900" y="120">beyond</text><text y="150" font-size="0.02">tiny</text>
		<text y="180" opacity="0">clear<animate attributeName="opacity" to="1" dur="1s"/></text></svg>`))
	text := c.readText(path, 1).text()
	wantParts(t, text, "seen", "on top", "5 words are hidden", "animations and scripts do not run")
	for _, word := range []string{"pale", "covered", "beyond", "tiny", "clear"} {
		if strings.Contains(text, word) {
			t.Errorf("%q is read as seen in %q", word, text)
		}
		wantParts(t, c.call("read_document", object{"path": path, "find": word, "hidden": true}).text(), "1 match")
	}
}

func TestOnlyWordsThatAreSurelyUnseenAreHidden(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for content, want := range map[string]string{
		`<foreignObject width="300" height="40"><div xmlns="http://www.w3.org/1999/xhtml" style="background:#eee">
			seen <span style="color:#eee">pale</span></div></foreignObject>`: "seen\n[1 word is hidden",
		`<style>:is(text){fill:black}</style><rect width="300" height="40" fill="white"/>
			<text y="20" fill="white">drawn by a browser</text>`: "drawn by a browser\n[not all words could be checked",
		`<text y="19000" font-size="12" fill="#666">row - 5</text>`: "row - 5",
	} {
		height := "40"
		if strings.Contains(content, "19000") {
			height = "20000"
		}
		path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="300" height="`+height+`">`+content+`</svg>`))
		wantParts(t, c.readText(path, 1).text(), want)
	}
}

func TestASearchSaysWhereADrawingHasOnlyShapes(t *testing.T) {
	t.Parallel()
	const outline = `<path d="M0 0h9v2h-7v9h-2z"/>`
	c, dir := startBare(t), tempDir(t)
	plot := write(t, dir+"/plot.svg", []byte(`<svg width="20" height="20">`+outline+`</svg>`))
	wantParts(t, c.findText(plot, "F").text(), "could not search page 1", "apart from what could not be read")
	sprites := write(t, dir+"/sprites.svg", []byte(`<svg><symbol id="a">`+outline+`</symbol>
		<symbol id="b" viewBox="0 0 90 20"><text y="15">Hello</text></symbol></svg>`))
	wantParts(t, c.findText(sprites, "hello").text(), "page 2: Hello", "could not search page 1")
}

func TestNotesOfADrawing(t *testing.T) {
	t.Parallel()
	c, path := startBare(t), tempDir(t)+"/a.svg"
	drawing := func(body string) reply {
		return c.view(write(t, path, []byte(`<svg viewBox="0 0 90 90">`+body+`</svg>`)))
	}
	wantParts(t, drawing(`<animate/>`).notes(), "animations")
	substituted := drawing(`<text y="20" font-family="No Such Family">a</text>`)
	if wantParts(t, substituted.notes(), "another stands in"); substituted.info().Missing != nil {
		t.Errorf("a substituted font counts as missing: %q", substituted.info().Missing)
	}
	twoLines := drawing("<text y='20'>one\ntwo</text>")
	if !bytes.Equal(twoLines.imageData(t), drawing("<text y='20'>one two</text>").imageData(t)) {
		t.Error("a line break is no space")
	}
}

func TestWhatOnlyAnotherProgramShowsOfADrawingIsToldOf(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for content, note := range map[string]string{
		`<flowRoot><flowRegion/><flowPara>Words</flowPara></flowRoot>`: "flowed text",
		`<script>label.textContent = "Words"</script>`:                 "scripts do not run",
	} {
		drawing := `<svg width="99" height="40"><text y="20">Top</text>` + content + `</svg>`
		path := write(t, tempDir(t)+"/a.svg", []byte(drawing))
		wantParts(t, c.view(path).notes(), note)
		wantParts(t, c.findText(path, "words").text(), note, "apart from what could not be read")
	}
}

func TestALabelThatABrowserWouldCutGetsANote(t *testing.T) {
	t.Parallel()
	const note = "would cut it off"
	c := startBare(t)
	label := func(attributes string) string {
		return write(t, filepath.Join(tempDir(t), "a.svg"), []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="260"
			height="60"><foreignObject height="24" `+attributes+`><div xmlns="http://www.w3.org/1999/xhtml"
			style="white-space:nowrap">Refund is not approved</div></foreignObject></svg>`))
	}
	narrow, wide := label(`width="68"`), label(`width="250"`)
	wantParts(t, c.call("read_document", object{"path": narrow}).text(), "not approved", note)
	wantParts(t, c.findText(narrow, "not approved").text(), note)
	wantParts(t, c.compareWords(wide, narrow).text(), "equivalent as far as")
	for _, file := range []string{wide, label(`width="68" overflow="visible"`)} {
		if got := c.call("read_document", object{"path": file}).text(); strings.Contains(got, note) {
			t.Errorf("got %q, want no such note", got)
		}
	}
}

func TestOneBadSelectorSpoilsItsList(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	box := func(selectors string) string {
		return write(t, filepath.Join(tempDir(t), "a.svg"), []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="60"
			height="60"><style>`+selectors+`{fill:green}</style><rect class="ok" width="50" height="50"/></svg>`))
	}
	for selectors, want := range map[string]string{
		".ok, #1st": "different", ".ok, .2nd": "different", ".ok, a >": "different", ".ok,": "different",
		".ok, #a1": "identical", ".ok, a::before, b:hover": "identical", `.ok, [href="#1"]`: "identical",
	} {
		wantParts(t, c.compareWords(box(".ok"), box(selectors)).text(), "are "+want)
	}
}

func TestASliverAtADrawingsEdgeIsNoWord(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="400" height="200" font-size="16" font-family="Arial">
		<text x="341" y="50">Budget 1,250,000</text><text x="10" y="208">Source</text></svg>`))
	wantParts(t, startBare(t).readText(path, 1).text(), "Budget\n[2 words are hidden")
}

func TestADrawingOfFractionalSizeFillsItsPixels(t *testing.T) {
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg width="460.8pt" height="345.6pt" viewBox="0 0 460.8 345.6">
		<rect width="460.8" height="345.6" fill="white"/><circle r="99"/></svg>`))
	if notes := startBare(t).view(path).notes(); strings.Contains(notes, "transparent") {
		t.Errorf("got %q", notes)
	}
}

func TestOneWhiteWordAmongDarkOnesIsSeen(t *testing.T) {
	t.Parallel()
	drawing := `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="300" font-size="16">`
	for i := range 6 {
		drawing += fmt.Sprintf(`<text y="%d">One of the black labels of the diagram</text>`, 30+30*i)
	}
	path := write(t, tempDir(t)+"/a.svg", []byte(drawing+`<text y="250" fill="#fff">Draft</text></svg>`))
	wantParts(t, start(t).initialize("test").view(path).notes(), "shown on #c0c0c0")
}
