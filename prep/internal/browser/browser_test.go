package browser

import (
	"context"
	"errors"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render/resample"
	"viewimage/prep/internal/testkit"
)

const sh = "#!/bin/sh\n"

// install makes these scripts the first programs on PATH, or with alone the only ones.
func install(t *testing.T, scripts map[string]string, alone bool) {
	if runtime.GOOS != "linux" {
		t.Skip("needs sh, and that no browser is found outside PATH")
	}
	folder := t.TempDir()
	for name, text := range scripts {
		testkit.Must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o700))
	}
	if !alone {
		folder += ":" + os.Getenv("PATH")
	}
	t.Setenv("PATH", folder)
}

// colourOfRedPage draws a page with a pool of its own.
func colourOfRedPage(t *testing.T) (color.NRGBA, error) {
	pool := NewPool()
	defer pool.Close()
	serve := func(context.Context, string) *File { return &File{"text/html", []byte(`<body bgcolor=red>`)} }
	tab, err := pool.Open(t.Context(), Page{Path: "/", Serve: serve, Viewport: document.UsualViewport})
	if err != nil {
		return color.NRGBA{}, err
	}
	drawn, err := resample.Whole(t.Context(), &document.Page{Size: image.Pt(8, 8), Vector: true, Decode: tab.Draw})
	if err != nil {
		return color.NRGBA{}, err
	}
	return drawn.NRGBA().NRGBAAt(4, 4), nil
}

var red = color.NRGBA{255, 0, 0, 255}

func TestABrokenBrowserIsTheMachinesFault(t *testing.T) {
	for script, want := range map[string]string{
		sh + "exit 1": "crashed", sh + "exit 0": "without a picture", sh + "exit 127": "could not start",
		sh + `printf 'no JSON\0' >&4; read -r line <&3`: "killed",
	} {
		install(t, map[string]string{"chromium": script}, true)
		if _, err := colourOfRedPage(t); !errors.Is(err, fault.Machine) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a machine's fault with %q", script, err, want)
		}
	}
}

func TestTheNextBrowserFollowsAFailure(t *testing.T) {
	testkit.NeedPrograms(t, "chromium")
	chromium := testkit.Must(exec.LookPath("chromium"))
	install(t, map[string]string{"chromium": sh + "exit 1", "chrome": sh + "exec " + chromium + ` "$@"`}, false)
	if got, err := colourOfRedPage(t); err != nil || got != red {
		t.Errorf("got %v and %v, want red", got, err)
	}
}

func TestChromiumDrawsInAnyTemporaryFolderAndLeavesItEmpty(t *testing.T) {
	testkit.NeedPrograms(t, "chromium")
	if runtime.GOOS == "windows" {
		t.Skip("needs TMPDIR")
	}
	t.Chdir(t.TempDir())
	relative := "out.d #1 100% é" + strings.Repeat("long", 30)
	testkit.Must(0, os.Mkdir(relative, 0o700))
	t.Setenv("TMPDIR", relative)
	if got, err := colourOfRedPage(t); err != nil || got != red {
		t.Errorf("got %v and %v, want red", got, err)
	}
	if left := testkit.Must(os.ReadDir(relative)); len(left) > 0 {
		t.Errorf("got %v left behind, want nothing", left)
	}
}
