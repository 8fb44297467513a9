package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSweepTakesOnlyAbandonedFolders(t *testing.T) {
	parent := t.TempDir()
	newFolder := func() *Folder {
		folder, err := New(parent)
		if err != nil {
			t.Fatal(err)
		}
		return folder
	}
	live, abandoned, users := newFolder(), newFolder(), filepath.Join(parent, prefix+"notes")
	defer live.Remove()
	abandoned.hold.Close()
	if err := os.Mkdir(users, 0o700); err != nil {
		t.Fatal(err)
	}
	Sweep(parent)
	for path, want := range map[string]bool{live.Path: true, users: true, abandoned.Path: false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: got %v, want it kept: %v", path, err, want)
		}
	}
}
