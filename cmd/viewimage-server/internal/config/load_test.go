package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

func load(t *testing.T, text string, args ...string) (Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags := AddFlags(set)
	if err := set.Parse(append(args, "--config", path)); err != nil {
		t.Fatal(err)
	}
	return flags.Load()
}

func TestFlagsReplaceKeysButAddDenials(t *testing.T) {
	c, err := load(t, "timeout = '5s'\nmax_pixels = 7\ndeny = ['a']", "--timeout", "9s", "--deny", "b")
	if err != nil {
		t.Fatal(err)
	}
	h := c.Server.Handler
	deny := h.Environments[0].Rules[0].Deny
	if h.Timeout != 9*time.Second || h.MaxPixels != 7 || !slices.Equal(deny, []string{"a", "b"}) {
		t.Errorf("got %+v", h)
	}
}

func TestTextLoadsToTheSameSettings(t *testing.T) {
	first, err := load(t, "profile = 'auto'", "--env", "far=ssh://me@box:22/~/runs", "--deny", "*.key")
	if err != nil {
		t.Fatal(err)
	}
	second, err := load(t, first.Text())
	if err != nil {
		t.Fatal(err)
	}
	far := second.Server.Handler.Environments[1]
	if second.Text() != first.Text() || far.SSH != "me@box:22" || far.Cwd != "~/runs" {
		t.Errorf("%s\nbecame\n%s", first.Text(), second.Text())
	}
}

func TestMistakesAreLocated(t *testing.T) {
	for _, test := range []struct{ file, flags, want string }{
		{"\ncolour = 1", "", `line 2: unknown key "colour"`},
		{"deny = 'a'", "", "line 1: the value must be a list"},
		{"[[environments]]\nid = 1", "", "line 2: the value must be text in quotes"},
		{"max_pixels = 'many'", "", "line 1: the value must be a whole number"},
		{"Deny = ['a']", "", "must be in lower case"},
		{"\n\n# \xe9", "", "line 3: the file must be saved as UTF-8"},
		{"roots = []", "", "line 1: roots cannot be empty"},
		{"[[environments]]\nid = 'a'\nexec = ['ssh', 'box']", "", "line 3: exec cannot be ssh"},
		{"max_pixels = 5", "--max-pixels 0", "--max-pixels must be at least 1"},
		{"", "--env a=ssh://-option/", "--env must be"},
	} {
		_, err := load(t, test.file, strings.Fields(test.flags)...)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q with %q: got %v, want %q", test.file, test.flags, err, test.want)
		}
	}
}
