package convert

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/testkit"
)

// echoingBrowser answers with its arguments.
const echoingBrowser = sh + `echo "$@" >&4`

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
		browser := testkit.Must(StartBrowser(t.Context(), Browsers()[0]))
		said, _ := bufio.NewReader(browser.Answers).ReadString('\n')
		if _ = browser.Wait(); !strings.Contains(said, "--user-data-dir="+folder+"/") {
			t.Errorf("%s: got %q, want a profile in %s", program, said, folder)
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
