package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/handler"
)

// flashingGIF has 100 frames of 0.1 s. Only the 74th has a red patch.
func flashingGIF() []byte {
	var animation gif.GIF
	for i := range 100 {
		frame := image.NewPaletted(image.Rect(0, 0, 160, 90), palette.Plan9)
		for at := range frame.Pix {
			frame.Pix[at] = 255
			if i == 73 && at/160 > 70 && at%160 > 120 {
				frame.Set(at%160, at/160, red)
			}
		}
		animation.Image, animation.Delay = append(animation.Image, frame), append(animation.Delay, 10)
	}
	var out bytes.Buffer
	must(0, gif.EncodeAll(&out, &animation))
	return out.Bytes()
}

func TestAnimationsHaveTimes(t *testing.T) {
	t.Parallel()
	c, path := start(t), write(t, tempDir(t)+"/a.gif", flashingGIF())
	pages := func(arguments object) (numbers []int) {
		for _, shown := range c.inspect(path, arguments).info().Shown {
			if numbers = append(numbers, shown.Page); math.Abs(*shown.Time-float64(shown.Page-1)/10) > 1e-9 {
				t.Errorf("frame %d is at %v s", shown.Page, *shown.Time)
			}
		}
		return numbers
	}
	for _, test := range []struct {
		arguments object
		want      []int
	}{
		{object{"time": 7.3}, []int{74}}, {object{"time": 7.399}, []int{74}}, {object{"time": "10"}, []int{100}},
		{object{"time": 0, "page": 5, "until": 0, "max_side": 0, "rotate": 0}, []int{5}},
		{object{"time": 1, "until": 1.25}, []int{11, 12, 13}}, {object{"page": 99, "sheet": true}, []int{99, 100}},
	} {
		if got := pages(test.arguments); !slices.Equal(got, test.want) {
			t.Errorf("%v shows %v", test.arguments, got)
		}
	}
	if sheet := pages(object{"sheet": true}); !slices.Contains(sheet, 74) || len(sheet) > 6 {
		t.Errorf("the sheet has %v", sheet)
	}
	at := c.inspect(path, object{"time": 7.3, "points": []object{{"x": 150, "y": 80}}})
	if at.info().Points[0].Color != "#ff0000" {
		t.Errorf("the patch is %v", at.info().Points)
	}
	c.inspect(path, object{"time": 11}).wantFailure(t, "0 to 10 seconds")
	c.inspect(path, object{"time": 2, "until": 1}).wantFailure(t, "must end after")
	c.inspect(path, object{"time": 2, "page": 1}).wantFailure(t, "not both")
	c.inspect("hello.png", object{"time": 2}).wantFailure(t, "has no time")
	c.inspect("hello.png", object{"time": 0}).imageData(t)
}

var rotatedBack = regexp.MustCompile(`is \((\d+) ([-+]) ([\d.]+)\*([xy]), (\d+) ([-+]) ([\d.]+)\*([xy])\)`)

func TestRotatedPictureMapsBack(t *testing.T) {
	t.Parallel()
	marked := imaging.Paste(imaging.New(900, 500, white), imaging.New(10, 10, color.Black), image.Pt(195, 115))
	c, path := start(t), write(t, tempDir(t)+"/a.png", pngOf(marked))
	for _, degrees := range []int{90, 180, 270} {
		for _, arguments := range []object{{"max_side": 450}, {"region": region(100, 50, 300, 120)}} {
			arguments["rotate"] = degrees
			r := c.inspect(path, arguments)
			seen := map[string]float64{}
			seen["x"], seen["y"] = centreOfInk(r.picture(t))
			terms := rotatedBack.FindStringSubmatch(r.notes())
			for i, want := range []float64{200, 120} {
				term := terms[1+4*i:]
				start, factor := must(strconv.ParseFloat(term[0], 64)), must(strconv.ParseFloat(term[1]+term[2], 64))
				got := start + factor*seen[term[3]]
				if math.Abs(got-want) > 1 {
					t.Errorf("%v: %v came back as %v: %s", arguments, want, got, r.notes())
				}
			}
		}
	}
	if got := c.inspect("quarters.png", object{"rotate": 90}).picture(t); !near(got.At(40, 5), red, 0) {
		t.Errorf("clockwise, the top right is %v", got.At(40, 5))
	}
	c.inspect(path, object{"rotate": 45}).wantFailure(t, "90, 180 or 270")
}

func TestMaxSideBoundsEveryKindOfPicture(t *testing.T) {
	t.Parallel()
	c := start(t)
	for _, arguments := range []object{{}, {"sheet": true}, {"region": region(0, 0, 20, 20)}, {"tile": 1}} {
		arguments["max_side"] = 100
		if sent := c.inspect("hello.png", arguments).info().Sent; max(sent.Width, sent.Height) != 100 {
			t.Errorf("%v gives %+v", arguments, sent)
		}
	}
}

func TestNotesLeadOn(t *testing.T) {
	t.Parallel()
	c := start(t)
	r := c.view("quarters.png")
	if !slices.Equal(r.info().Notes, []string{"64x48, not resized"}) || r.info().Shown[0] != (handler.Shown{Page: 1}) {
		t.Errorf("got %+v", r.info())
	}
	r = c.call("view_image", object{"path": "pages.tif", "page": "2", "region": region(1, 2, 3, 4), "colour": 1})
	wantParts(t, r.notes(), `inspect_image {"path":`, `"region":{"x":1,"y":2,"width":3,"height":4},"page":2}`)
	notes := c.call("view_image", object{"path": "quarters.png", "page": 0}).notes()
	if strings.Contains(notes, "call") {
		t.Errorf("a filler led to %q", notes)
	}
}

func TestToolListIsShort(t *testing.T) {
	t.Parallel()
	codeMode, second := "--result=code-mode", "--env=other="+testdata
	for _, flags := range [][]string{nil, {codeMode}, {second}, {codeMode, second}} {
		line := start(t, flags...).request("tools/list", nil).Line
		if wantParts(t, line, "PDF", "SVG", "HEIC", "video", "folder"); len(line) >= 4500 {
			t.Errorf("%q: got %d characters, want under 4500", flags, len(line))
		}
	}
}

func TestCommandLineThroughPipes(t *testing.T) {
	t.Parallel()
	run := func(input []byte, args string) (out []byte, said string) {
		var stderr bytes.Buffer
		cmd := exec.Command(binary, strings.Fields(args)...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = tempDir(t), bytes.NewReader(input), &stderr
		out, err := cmd.Output()
		return out, fmt.Sprint(stderr.String(), err)
	}
	out, said := run(fixture("pages.gif"), "view - --time 0.6 --rotate 180 --points 8,8 --points 40,8 -o -")
	want := start(t).inspect("pages.gif", object{"time": 0.6, "rotate": 180}).imageData(t)
	if wantParts(t, said, "(8, 8): #0000ff", "(40, 8): #00ff00", "<nil>"); !bytes.Equal(out, want) {
		t.Error("stdout is not the picture alone")
	}
	_, said = run(fixture("quarters.jpg"), "view - -o out.png")
	wantParts(t, said, "out.png holds image/jpeg")
	if _, said = run(fixture("quarters.jpg"), "view - -o out.JPEG"); said != "<nil>" {
		t.Errorf("a fitting name gave %q", said)
	}
	_, said = run(fixture("quarters.jpg"), "view - --max-file-bytes 99")
	wantParts(t, said, "--max-file-bytes", "status 1")
}

func TestEveryArgumentHasAFlag(t *testing.T) {
	t.Parallel()
	var listed struct {
		Tools []struct {
			Name        string
			InputSchema struct{ Properties object }
		}
	}
	check(t, json.Unmarshal([]byte(output(t, exec.Command(binary, "schema", "--env", "other=."))), &listed))
	for _, tool := range listed.Tools {
		name, _, _ := strings.Cut(strings.Replace(tool.Name, "inspect", "view", 1), "_")
		flags, _ := newFlagSet(commands[slices.IndexFunc(commands, func(c command) bool { return c.name == name })])
		for argument := range tool.InputSchema.Properties {
			isOperand := argument == "path" || argument == "before" || argument == "after"
			if !isOperand && flags.Lookup(strings.ReplaceAll(argument, "_", "-")) == nil {
				t.Errorf("%s has no flag for %s", name, argument)
			}
		}
	}
}

func TestEachFileOnASheetIsNotified(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	paths := []string{
		write(t, filepath.Join(dir, "2.png"), plain(9, 9, red)), write(t, filepath.Join(dir, "10.png"), nil),
	}
	r := start(t).inspect(dir, object{})
	if wantParts(t, r.notes(), "not shown: page 2"); len(r.Before) != 2*len(paths) {
		t.Fatalf("%d notifications", len(r.Before))
	}
	for i, path := range paths {
		wantParts(t, r.Before[2*i].Line, "item/started", quoted(path))
	}
}

func TestARefusalNamesWhatWorks(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	write(t, filepath.Join(dir, "docs", "a.html"), []byte("<p>Words"))
	write(t, filepath.Join(dir, "a.txt"), []byte("Words"))
	write(t, filepath.Join(dir, "a.zip"), []byte(zipOfMembers("a.html", "<p>Words")))
	write(t, filepath.Join(dir, "a.png"), fixture("quarters.png"))
	c := start(t, "--cwd", dir)
	for _, test := range []struct {
		tool      string
		arguments object
		want      string
	}{
		{"view_image", object{"path": "docs"}, "read_document lists"},
		{"inspect_image", object{"path": "docs"}, "read_document lists"},
		{"view_image", object{"path": "a.zip"}, "add /NAME to the path"},
		{"compare_images", object{"before": "a.png", "after": "docs"}, "read_document lists"},
		{"view_image", object{"path": "a.txt"}, "your own tool"},
		{"read_document", object{"path": "a.txt"}, "your own tool"},
		{"view_image", object{"path": "http://localhost:5173/"}, "built HTML file"},
		{"inspect_image", object{"path": "a.png", "time": 3}, "give `page`"},
	} {
		c.call(test.tool, test.arguments).wantFailure(t, test.want)
	}
	wantParts(t, c.readText("a.zip", 0).text(), "a.html")
	wantParts(t, c.call("view_image", object{"path": "a.png", "find": "x"}).notes(), "read_document `find`")
	if notes := c.call("view_image", object{"path": "a.png", "viewport_width": 390}).
		notes(); strings.Contains(
		notes,
		"max_side",
	) {
		t.Errorf("got %q, want no word of a smaller picture", notes)
	}
}
