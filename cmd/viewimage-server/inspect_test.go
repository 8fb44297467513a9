package main

import (
	"encoding/json"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func region(x, y, width, height int) object {
	return object{"x": x, "y": y, "width": width, "height": height}
}

func (c *client) inspect(path string, more object) reply {
	c.t.Helper()
	arguments := object{"path": path}
	maps.Copy(arguments, more)
	return c.call("inspect_image", arguments)
}

// follow makes the call that the last note gives, if there is one.
func (c *client) follow(r reply) (next reply, ok bool) {
	_, text, ok := strings.Cut(r.notes(), "inspect_image ")
	if ok {
		var arguments object
		check(c.t, json.Unmarshal([]byte(text), &arguments))
		next = c.call("inspect_image", arguments)
	}
	return next, ok
}

// textPage fills a picture with 12 px words, no two alike.
func textPage(size image.Point) (file []byte, words []string) {
	starts := strings.Fields("back down fire hand head home land main moon night over rain road sand snow star " +
		"sun under water wind book door")
	ends := strings.Fields("board bound craft field gate house keeper mark master piece place point room shore " +
		"side stone storm town ward work yard")
	for _, start := range starts {
		for _, end := range ends {
			words = append(words, start+end)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	m := imaging.New(size.X, size.Y, white)
	pen := font.Drawer{
		Dst: m, Src: image.Black,
		Face: must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 12, DPI: 72})),
	}
	lines := slices.Collect(slices.Chunk(words, size.X/80))
	for i, line := range lines {
		pen.Dot = fixed.P(20, 30+i*(size.Y-40)/len(lines))
		pen.DrawString(strings.Join(line, "   "))
	}
	return pngOf(m), words
}

func TestSmallTextIsReadFromTiles(t *testing.T) {
	heavy(t)
	needProgram(t, "tesseract")
	t.Parallel()
	c := start(t)
	for _, size := range []image.Point{{5120, 1440}, {1280, 8001}} {
		file, words := textPage(size)
		share := func(read []string) int {
			return 100 - 100*len(slices.DeleteFunc(slices.Clone(words),
				func(w string) bool { return slices.Contains(read, w) }))/len(words)
		}
		overview := c.view(write(t, filepath.Join(tempDir(t), "page.png"), file))
		overview.wantWithin(t, "openai")
		wantParts(t, overview.notes(), "resized from", "tiles")
		var read []string
		for tile, ok := c.follow(overview); ok; tile, ok = c.follow(tile) {
			tile.wantSize(t, tile.info().Region.Width, tile.info().Region.Height)
			read = append(read, wordsIn(t, tile, "6")...)
		}
		fromOverview, fromTiles := share(wordsIn(t, overview, "6")), share(read)
		t.Logf("%v: %d%% from the overview, %d%% from the tiles", size, fromOverview, fromTiles)
		if fromTiles < 95 || fromOverview > 50 {
			t.Fail()
		}
	}
}

func TestRegionIsCrispAndExact(t *testing.T) {
	t.Parallel()
	m := noise(3000, 200)
	m.SetNRGBA(2999, 0, color.NRGBA{1, 2, 3, 4})
	r := start(t).inspect(write(t, filepath.Join(tempDir(t), "a.png"), pngOf(m)), object{
		"region": region(2980, 190, 500, 500), "points": []object{{"x": 2999, "y": 0}},
	})
	r.wantSize(t, 20*32, 10*32)
	got := r.picture(t)
	for i := range 20 * 32 {
		if want := m.NRGBAAt(2980+i/32, 190+i/64); !near(got.At(i, i/2), want, 0) {
			t.Fatalf("at %d it is %v, want %v", i, got.At(i, i/2), want)
		}
	}
	wantParts(t, r.Line, `"points":[{"x":2999,"y":0,"color":"#010203","alpha":4,"value":[1,2,3,4]}]`,
		`"region":{"x":2980,"y":190,"width":20,"height":10}`)
	wantParts(t, r.text(), "(2999, 0): #010203")
}

func TestPagesFramesAndSheets(t *testing.T) {
	heavy(t)
	t.Parallel()
	c := start(t)
	for _, name := range []string{
		"pages.tif", "pages-imagej.tif", "pages.gif", "pages.webp", "pages.apng", "pages.pdf",
	} {
		second, _ := c.follow(c.view(name))
		wantQuarters(t, second.picture(t))
		wantParts(t, second.notes(), "2 of 2")
		for page, want := range map[int]color.NRGBA{1: red, 2: blue} {
			r := c.inspect(name, object{
				"page": page, "region": region(5, 5, 6, 6), "points": []object{{"x": 8, "y": 8}},
			})
			got := r.picture(t).At(100, 100)
			if !near(got, want, 0) || r.info().Points[0].Color != map[int]string{1: "#ff0000", 2: "#0000ff"}[page] {
				t.Errorf("%s, page %d: %v and %+v", name, page, got, r.info().Points)
			}
		}
		sheet := c.inspect(name, object{"sheet": true})
		if wantParts(t, sheet.notes(), "1 to 2 of 2"); count(sheet.picture(t), green) < 2*75*55 {
			t.Errorf("%s: the sheet lacks a page", name)
		}
	}
}

func count(m image.Image, c color.NRGBA) (n int) {
	for p := range slices.Chunk(imaging.Clone(m).Pix, 4) {
		if [4]byte(p) == [4]byte{c.R, c.G, c.B, c.A} {
			n++
		}
	}
	return n
}

func TestRegionOfADrawingIsDrawnAgain(t *testing.T) {
	needPrograms(t, "sh", "rsvg-convert", "resvg", "chromium")
	t.Parallel()
	// The line is a twentieth of a source pixel wide.
	path := write(t, filepath.Join(tempDir(t), "a.svg"), []byte(`<svg xmlns="http://www.w3.org/2000/svg"
		viewBox="100 0 1000 1000" width="500">
		<rect x="700" width="0.1" height="100%" fill="#f00"/>`+needsAProgram+`</svg>`))
	for _, renderer := range svgRenderers {
		m := startWith(t, renderer...).inspect(path, object{"region": region(298, 400, 4, 4)}).picture(t)
		if !near(m.At(518, 1000), red, 0) || !near(m.At(500, 1000), white, 0) || !near(m.At(535, 1000), white, 0) {
			t.Errorf("%s gives %v, %v, %v", renderer, m.At(500, 1000), m.At(518, 1000), m.At(535, 1000))
		}
	}
}

func TestRulersAreLabelledInSourcePixels(t *testing.T) {
	needProgram(t, "tesseract")
	t.Parallel()
	r := start(t).inspect(write(t, filepath.Join(tempDir(t), "a.png"), plain(3000, 900, color.Black)), object{
		"grid": true, "region": region(2150, 350, 500, 300),
	})
	m := r.picture(t)
	if near(m.At(100, 333), color.NRGBA{A: 255}, 50) || !near(m.At(103, 333), color.NRGBA{A: 255}, 0) {
		t.Error("no line stands at x = 2200")
	}
	wantParts(t, strings.Join(wordsIn(t, r, "11"), " "), "2300", "500")
}

func TestWhatDoesNotExistGetsTheValidRange(t *testing.T) {
	t.Parallel()
	c := start(t)
	for want, arguments := range map[string]object{
		"x runs from 0 to 63 and y from 0 to 47":           {"region": region(64, 0, 5, 5)},
		"the point (0, 48) is outside":                     {"points": []object{{"x": 0, "y": 48}}},
		"page 3 does not exist: the valid range is 1 to 2": {"page": 3},
		"page -1 does not exist":                           {"page": -1},
		"tile 2 does not exist: the valid range is 1 to 1": {"tile": 2},
		"width and height above 0":                         {"region": region(5, 5, -3, 4)},
		"needs x and y":                                    {"points": []object{{"x": 0}}},
		"`units` must be":                                  {"units": "inches"},
		"`sheet` cannot":                                   {"sheet": true, "tile": 1},
	} {
		r := c.inspect("pages.tif", arguments)
		if r.wantFailure(t, want); len(r.Before) > 0 {
			t.Errorf("%v was notified", arguments)
		}
	}
}

func TestToolListAndItsNotes(t *testing.T) {
	t.Parallel()
	r := start(t, "--env", "second=.", "--result", "code-mode").request("tools/list", nil)
	if len(r.Result.Tools) != 4 || len(r.Line) >= 5000 {
		t.Errorf("%d tools take %d characters", len(r.Result.Tools), len(r.Line))
	}
	if notes := start(t, "--tools", "view_image").view("hello.png").notes(); strings.Contains(notes, "inspect_image") {
		t.Errorf("a tool that is off is suggested: %s", notes)
	}
	c := start(t, "--cwd", "/", "--env", "second=.")
	next, _ := c.follow(c.call("view_image", object{"path": "hello.png", "environment_id": "second"}))
	if next.info().EnvironmentID != "second" || next.info().Tiles != 2 {
		t.Errorf("the next call gives %.300s", next.Line)
	}
}

func BenchmarkCloser(b *testing.B) {
	c, photo, screen := start(b, "--cache-bytes", "0"), shared(b, "bench/mosaic-48mp.jpg"),
		shared(b, "bench/screen-4k.png")
	changed := imaging.Paste(imaging.Paste(must(imaging.Open(screen)), noise(200, 40), image.Pt(50, 50)),
		noise(200, 40), image.Pt(3500, 2000))
	for _, call := range []struct {
		name, tool string
		arguments  object
	}{
		{"overview", "view_image", object{"path": photo}},
		{"middle", "inspect_image", object{"path": photo, "region": region(3800, 2800, 512, 512)}},
		{"bottom", "inspect_image", object{"path": photo, "region": region(7552, 5536, 512, 512)}},
		{
			"compare", "compare_images", object{
				"before": screen, "after": write(b, filepath.Join(tempDir(b), "a.png"), pngOf(changed)),
			},
		},
	} {
		c.call(call.tool, call.arguments).imageData(b)
		b.Run(call.name, func(b *testing.B) {
			for b.Loop() {
				c.post("tools/call", object{"name": call.tool, "arguments": call.arguments})
				c.skipReply()
			}
		})
	}
}
