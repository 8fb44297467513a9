package convert

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/testkit"
)

// install makes these scripts the only programs on PATH.
func install(t *testing.T, scripts map[string]string) {
	if runtime.GOOS != "linux" {
		t.Skip("needs sh, and that no browser is found outside PATH")
	}
	folder := t.TempDir()
	for name, text := range scripts {
		testkit.Must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o700))
	}
	t.Setenv("PATH", folder)
}

func convertWith(t *testing.T, format string) (Result, error) {
	runner := NewRunner()
	defer runner.Close()
	return runner.Convert(t.Context(), Job{Format: format})
}

const sh = "#!/bin/sh\n"

func TestBrokenProgramsAreTheMachinesFault(t *testing.T) {
	for _, test := range []struct{ program, format, script, want string }{
		{"djxl", "jxl", sh + "kill -KILL $$", "killed"},
		{"djxl", "jxl", sh + "exit 139", "crashed"},
		{"djxl", "jxl", sh + "exit 127", "could not start"},
		{"djxl", "jxl", "#!/no/such/interpreter\n", "could not start"},
		{"djxl", "jxl", sh + "echo 'write: No space left on device' >&2; exit 1", "TMPDIR"},
	} {
		install(t, map[string]string{test.program: test.script})
		_, err := convertWith(t, test.format)
		if !errors.Is(err, fault.Machine) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: want a machine's fault with %q, got %v", test.script, test.want, err)
		}
	}
}

func TestRefusalIsTheFilesFault(t *testing.T) {
	install(t, map[string]string{"djxl": sh + "echo secret >&2; exit 1"})
	if _, err := convertWith(t, "jxl"); err == nil || err.Error() != "djxl could not decode it" {
		t.Errorf("got %v", err)
	}
}

func TestMissingTemporaryFolderIsNamed(t *testing.T) {
	install(t, map[string]string{"djxl": sh})
	gone := filepath.Join(t.TempDir(), "gone")
	t.Setenv("TMPDIR", gone)
	_, err := convertWith(t, "jxl")
	if !errors.Is(err, fault.Machine) || !strings.Contains(err.Error(), gone) {
		t.Errorf("got %v", err)
	}
}

func TestNextProgramFollowsACrash(t *testing.T) {
	install(t, map[string]string{"rsvg-convert": sh + "kill -KILL $$", "resvg": sh + "printf drawn >out.png"})
	if result, err := convertWith(t, "svg"); err != nil || string(result.Data) != "drawn" {
		t.Errorf("got %q, %v", result.Data, err)
	}
	install(t, map[string]string{"rsvg-convert": sh + "kill -KILL $$", "resvg": sh + "exit 1"})
	if _, err := convertWith(t, "svg"); !errors.Is(err, fault.Machine) {
		t.Errorf("a refusal hid the crash: %v", err)
	}
}

func TestOutputMustBeAFileInTheFolder(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside")
	testkit.Must(0, os.WriteFile(outside, []byte("outside"), 0o600))
	for _, command := range []string{"ln -s " + outside, "mkfifo", "mkdir"} {
		install(t, map[string]string{"djxl": sh + "PATH=/usr/bin:/bin; " + command + " out.png"})
		if result, err := convertWith(t, "jxl"); err == nil || err.Error() != "djxl made no picture of it" {
			t.Errorf("%s: got %q, %v; want no picture", command, result.Data, err)
		}
	}
}

func TestThousandsOfLinkedFontsCanBeRead(t *testing.T) {
	install(t, map[string]string{"resvg": sh + `read -r font <"$HOME/.fonts/0"; echo "$font" >out.png`})
	home, font := t.TempDir(), filepath.Join(t.TempDir(), "font")
	t.Setenv("HOME", home)
	testkit.Must(0, os.WriteFile(font, []byte("glyphs\n"), 0o600))
	testkit.Must(0, os.Mkdir(home+"/.fonts", 0o700))
	for i := range 3000 {
		testkit.Must(0, os.Symlink(font, fmt.Sprint(home, "/.fonts/", i)))
	}
	if result, err := convertWith(t, "svg"); err != nil || string(result.Data) != "glyphs\n" {
		t.Errorf("got %q, %v; want the font's content", result.Data, err)
	}
}

func TestNewestInstallationIsTaken(t *testing.T) {
	install(t, nil)
	opt := t.TempDir()
	for _, version := range []string{"7.6", "24.2", "24.10"} {
		testkit.Must(0, os.WriteFile(filepath.Join(opt, "office"+version), []byte(sh), 0o700))
	}
	p := Program{Names: []string{"office"}, newestIn: opt + "/office*"}
	if got, want := p.Path(), opt+"/office24.10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJXLSize(t *testing.T) {
	for data, want := range map[string]image.Point{
		"\xff\x0a\x41\x00": {8, 8},
		"\xff\x0a\xff\x01": {512, 256},
		"\x00\x00\x00\x0cJXL \r\n\x87\n\x00\x00\x00\x14jxlc\xff\x0a\x41\x00 padding": {8, 8},
		"no picture is to be found in this":                                          {},
	} {
		if got := JXLSize([]byte(data)); got != want {
			t.Errorf("%q: got %v, want %v", data, got, want)
		}
	}
}

func FuzzJXLSize(f *testing.F) {
	for _, file := range testkit.Fixtures("*.jxl") {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if size := JXLSize(data); size != (image.Point{}) && min(size.X, size.Y) < 1 {
			t.Errorf("the size is %v", size)
		}
	})
}
