package convert

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/testkit"
)

// echoingBrowser saves its arguments as the screenshot. It leaves its working folder first.
const echoingBrowser = sh + `cd /; for a; do case $a in --screenshot=*) echo "$@" >"${a#*=}";; esac; done`

func TestNextBrowserFollowsAFailure(t *testing.T) {
	install(t, map[string]string{"chromium": sh + "exit 1", "chrome": sh, "brave-browser": echoingBrowser})
	result, err := convertWith(t, WebSVG)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"--user-data-dir=/", "--screenshot=/", " file:///"} {
		if !strings.Contains(string(result.Data), want) {
			t.Errorf("want %q in %s", want, result.Data)
		}
	}
}

func TestPictureOfABrowserThatLingersIsTaken(t *testing.T) {
	install(t, map[string]string{"chromium": sh + `PATH=/usr/bin:/bin; printf half >out.png; sleep 1
		printf ' IEND\256B\140\202' >>out.png; exec sleep 600`})
	if result, err := convertWith(t, WebSVG); err != nil || !bytes.HasPrefix(result.Data, []byte("half IEND")) {
		t.Errorf("got %q, %v; want the whole picture", result.Data, err)
	}
}

func TestConfinedBrowsersGetAFolderThatTheySee(t *testing.T) {
	for program, folder := range map[string]string{
		"snap/bin/chromium":                     "snap/chromium/common",
		"flatpak/exports/bin/com.google.Chrome": ".var/app/com.google.Chrome/cache",
	} {
		install(t, nil)
		home, path := t.TempDir(), filepath.Join(t.TempDir(), program)
		testkit.Must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		testkit.Must(0, os.WriteFile(path, []byte(echoingBrowser), 0o700))
		t.Setenv("HOME", home)
		t.Setenv("PATH", filepath.Dir(path))
		folder = filepath.Join(home, folder)
		result, err := convertWith(t, WebSVG)
		if err != nil || !strings.Contains(string(result.Data), "file://"+folder+"/") {
			t.Errorf("%s: got %s, %v", program, result.Data, err)
		}
		if left := testkit.Must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("%s left %v", program, left)
		}
	}
}

func TestWindowsBrowsersAreFoundByVariables(t *testing.T) {
	t.Setenv("ProgramFiles", "")
	t.Setenv("ProgramFiles(x86)", `D:\Old`)
	t.Setenv("LocalAppData", `E:\Me`)
	names := browserNames("windows")
	for name, want := range map[string]bool{
		`D:\Old\Microsoft\Edge\Application\msedge.exe`: true,
		`E:\Me\Google\Chrome\Application\chrome.exe`:   true,
		`\Google\Chrome\Application\chrome.exe`:        false,
	} {
		if slices.Contains(names, name) != want {
			t.Errorf("%s: want %v in %q", name, want, names)
		}
	}
}

func TestChromiumDrawsInAnyTemporaryFolder(t *testing.T) {
	if _, err := exec.LookPath("chromium"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs the program chromium, and TMPDIR")
	}
	t.Chdir(t.TempDir())
	relative := "out.d #1 100% é" + strings.Repeat("long", 30)
	testkit.Must(0, os.Mkdir(relative, 0o700))
	t.Setenv("TMPDIR", relative)
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">` +
		`<rect width="8" height="8" fill="red"/></svg>`
	job := Job{Format: WebSVG, Data: []byte(drawing), Region: image.Rect(0, 0, 8, 8), Size: image.Pt(8, 8)}
	result, err := NewRunner().Convert(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	picture := testkit.Must(png.Decode(bytes.NewReader(result.Data)))
	if got := color.NRGBAModel.Convert(picture.At(4, 4)); got != (color.NRGBA{255, 0, 0, 255}) {
		t.Errorf("got %v, want red", got)
	}
}
