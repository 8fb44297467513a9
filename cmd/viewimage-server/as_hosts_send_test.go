package main

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/disintegration/imaging"
)

func TestArgumentsAsHostsSendThem(t *testing.T) {
	t.Parallel()
	c := start(t)
	zero := object{"x": 0, "y": 0, "width": 0, "height": 0}
	part, points := object{"x": 4, "y": 4, "width": 20, "height": 10}, []object{{"x": 5, "y": 0}}
	for _, test := range []struct{ sent, meant object }{
		{object{"page": "2", "grid": "true", "sheet": "false"}, object{"page": 2, "grid": true}},
		{object{"region": quoted(part), "points": quoted(points)}, object{"region": part, "points": points}},
		{object{"region": object{"x": "4", "y": " 4 ", "width": "20.0", "height": 10}}, object{"region": part}},
		{object{"points": []string{`{"x": "5", "y": 0}`}}, object{"points": points}},
		{object{"page": 0, "tile": 0, "region": zero, "points": []int{}, "units": "", "detail": ""}, object{}},
		{object{"page": "0", "tile": "", "region": quoted(zero), "points": "[]", "environment_id": ""}, object{}},
		{object{"sheet": true, "tile": 0, "region": object{}, "grid": "null"}, object{"sheet": true}},
		{object{"wait_for_previous": true}, object{}},
	} {
		got, want := c.inspect("pages.tif", test.sent), c.inspect("pages.tif", test.meant)
		if !bytes.Equal(got.imageData(t), want.imageData(t)) || quoted(got.info()) != quoted(want.info()) {
			t.Errorf("%v gives %s", test.sent, quoted(got.info()))
		}
	}
	for want, mistake := range map[string]object{
		"`page` must be a whole number, got string": {"page": "two"},
		"`tile` must be a whole number":             {"tile": "1.5"},
		"`grid` must be true or false":              {"grid": "1"},
		"`region` must be an object":                {"region": "1,2,3,4"},
		"width and height above 0":                  {"region": object{"x": 5, "y": 0, "width": 0, "height": 0}},
	} {
		c.inspect("pages.tif", mistake).wantFailure(t, want)
	}
	c.view("").wantFailure(t, "the path is empty")
	c.view("123").wantFailure(t, "unable to locate")
	whole := c.request("tools/call", object{"name": "view_image", "arguments": `{"path": "quarters.png"}`})
	wantQuarters(t, whole.picture(t))
}

func TestEachClientGetsWhatItsHostLeavesAlone(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	dot := write(t, dir+"/dot.png", plain(2, 2, red))
	screen := write(t, dir+"/screen.png",
		pngOf(imaging.Paste(imaging.New(2040, 1020, white), noise(500, 500), image.Point{})))
	for client, want := range map[string]struct{ width, dot, line int }{
		"codex-mcp-client":              {2040, 2, 5_000_000},
		"claude-code":                   {2000, 32, 680_000},
		"local-agent-mode-viewimage":    {2000, 32, 1_000_000},
		"qwen-cli-mcp-client-viewimage": {2000, 32, 4_500_000},
		"Cline":                         {2000, 32, 4_500_000},
		"Visual Studio Code - Insiders": {1536, 32, 4_500_000},
		"Code - OSS":                    {1536, 32, 4_500_000},
	} {
		c := start(t).initialize(client)
		if r := c.view(screen); r.info().Sent.Width != want.width || len(r.Line) > want.line {
			t.Errorf("%s gets %+v in %d bytes", client, r.info().Sent, len(r.Line))
		}
		c.view(dot).wantSize(t, want.dot, want.dot)
	}
}

func TestInstructionsNameOnlyTheToolsThatAreOn(t *testing.T) {
	t.Parallel()
	line := start(t, "--tools", "view_image").request("initialize", object{"protocolVersion": "2025-11-25"}).Line
	var r struct{ Result struct{ Instructions string } }
	check(t, json.Unmarshal([]byte(line), &r))
	if text := []byte(r.Result.Instructions); !bytes.Contains(text, []byte("view_image")) ||
		bytes.Contains(text, []byte("inspect_image")) {
		t.Errorf("the instructions are %q", text)
	}
}

func TestEventsCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	if on, off := start(t).view("quarters.png"), start(t, "--events=false").view("quarters.png"); len(on.Before) != 2 ||
		len(off.Before) != 0 {
		t.Errorf("got %d notifications with events, and %d without", len(on.Before), len(off.Before))
	}
}

func TestKeepSavesWhatWasSent(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(tempDir(t), "new", "seen")
	c := start(t, "--keep", dir)
	for _, r := range []reply{c.view("quarters.jpg"), c.view("quarters.jpg"), c.inspect("pages.tif", object{})} {
		kept := r.info().Kept
		if filepath.Dir(kept) != dir || !bytes.Equal(must(os.ReadFile(kept)), r.imageData(t)) {
			t.Fatalf("%q is not the picture that was sent", kept)
		}
		if mode := must(os.Stat(kept)).Mode(); runtime.GOOS != "windows" && mode != 0o600 {
			t.Errorf("its mode is %v", mode)
		}
	}
	c.view("missing.png").wantFailure(t)
	if files := must(os.ReadDir(dir)); len(files) != 3 {
		t.Errorf("%d files were kept", len(files))
	}
	unwritable := start(t, "--keep", filepath.Join(testdata, "hello.png")).view("quarters.png")
	if wantQuarters(t, unwritable.picture(t)); unwritable.info().Kept != "" {
		t.Error("a picture that was not saved has a path")
	}
}

func TestKeepLeavesOutWhatAHookBlocks(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	hook := configFile(t, "[[hooks]]\nevent = 'PostToolUse'\ncommand = [%s, '-c', 'echo no >&2; exit 2']",
		quoted(needProgram(t, "sh")))
	start(t, "--keep", dir, "--config", hook).view("quarters.png").wantFailure(t, "no")
	if files := must(os.ReadDir(dir)); len(files) > 0 {
		t.Errorf("%s was kept", files[0].Name())
	}
}

func TestCodexRulesHoldUnderEitherName(t *testing.T) {
	t.Parallel()
	state := func(access string) object {
		entry := object{"access": access, "path": object{"type": "path", "path": testdata}}
		return object{"permissionProfile": object{
			"type": "managed", "file_system": object{"type": "restricted", "entries": []object{entry}},
		}}
	}
	const newer, older = "codex/sandbox-state", "codex/sandbox-state-meta"
	c := start(t)
	view := func(meta object) reply {
		return c.request("tools/call", object{
			"name": "view_image", "arguments": object{"path": "hello.png"}, "_meta": meta,
		})
	}
	view(object{newer: state("read"), older: state("read")}).imageData(t)
	for _, meta := range []object{
		{newer: state("deny")}, {older: state("deny")}, {newer: nil, older: state("deny")},
		{newer: state("read"), older: state("deny")}, {newer: state("deny"), older: state("read")},
	} {
		view(meta).wantFailure(t, "unable to locate")
	}
}
