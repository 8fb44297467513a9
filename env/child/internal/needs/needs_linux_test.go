package needs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// newHome makes a home folder whose files are all executable.
func newHome(t testing.TB, files map[string]string) string {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	for name, text := range files {
		path := filepath.Join(home, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func wantReadable(t *testing.T, paths []string, home string, want map[string]bool) {
	t.Helper()
	for name, want := range want {
		covers := func(path string) bool { return strings.HasPrefix(home+"/"+name+"/", path+"/") }
		if got := slices.ContainsFunc(paths, covers); got != want {
			t.Errorf("%s is readable: %v, want %v", name, got, want)
		}
	}
}

func TestSoftwareLeavesOutTheUsersData(t *testing.T) {
	home := newHome(t, map[string]string{
		".local/bin/tool": "#!/bin/sh\n# ~/old/bin/tool\n~/conda/bin/tool || \"$HOME\"/chrome/chrome || ~/work/tool",
		"conda/bin/tool":  "", "old/bin/tool": "", "chrome/chrome": "", "chrome/libEGL.so": "", "work/tool": "",
	})
	t.Setenv("LD_LIBRARY_PATH", home+":.:"+home+"/libraries")
	wantReadable(t, Software(Programs(home+"/.local/bin/tool")), home, map[string]bool{
		"conda/lib/a.so": true, "chrome/locales": true, "work/tool": true, ".local/lib/a.so": true, "libraries": true,
		"conda/notes": false, "work/notes": false, ".local/share/keyrings": false, "old/lib": false, ".ssh": false,
	})
}

func TestFontsFollowTheUsersSettings(t *testing.T) {
	home := newHome(t, map[string]string{
		".config/fontconfig/fonts.conf": `<fontconfig><dir>~/type</dir><dir>~</dir></fontconfig>`,
	})
	wantReadable(t, Fonts(), home, map[string]bool{
		"type/a.ttf": true, ".fonts/a.ttf": true, ".local/share/fonts/a.ttf": true, ".config/gh": false,
	})
}

func TestWrapperOfASnapIsASnap(t *testing.T) {
	home := newHome(t, map[string]string{
		"wrapper": "#!/bin/sh\nexec ~/snap/bin/chromium", "plain": "#!/bin/sh\n# ~/snap/bin/chromium",
		"snap/bin/chromium": "",
	})
	for name, want := range map[string]bool{"wrapper": true, "plain": false} {
		if got := slices.ContainsFunc(Programs(home+"/"+name), IsSnapOrFlatpak); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func FuzzPrograms(f *testing.F) {
	f.Add("A=\"$HOME/a b\"\nexec \"${A}/x\" ~/y $(dirname $0)/script")
	script := newHome(f, nil) + "/script"
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(script, []byte("#!/bin/sh\n"+text), 0o700); err != nil {
			t.Fatal(err)
		}
		for _, path := range Programs(script) {
			if info, err := os.Stat(path); err != nil || info.IsDir() || !filepath.IsAbs(path) {
				t.Errorf("%q is no program", path)
			}
		}
	})
}
