package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// runnersCache matches the folders that npx, pnpm dlx, yarn dlx, bunx and go run may empty at any time.
// The last choice is an entry of Go's build cache, which GOCACHE can put anywhere.
var runnersCache = regexp.MustCompile(`/(_npx|dlx|dlx-\d+|bunx-\d+-[^/]*|go-build\d*|[0-9a-f]{64}-d)/`)

const noticesFile = "THIRD-PARTY-NOTICES.txt"

// lastingBinary returns a path of this binary that a host can keep. From a cache it makes a copy:
// a snippet that named npx would run whatever a registry holds under our name.
func lastingBinary() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil || !runnersCache.MatchString(filepath.ToSlash(self)) {
		return self, err
	}
	kept, err := keepInHome(self)
	if err != nil {
		return "", fmt.Errorf("cannot copy this binary out of its cache (close any host that runs the copy): %w", err)
	}
	fmt.Fprintf(os.Stderr, "This binary is in a cache, so it was copied to %s. Run config again to upgrade that.\n",
		printable(kept))
	return kept, nil
}

func keepInHome(binary string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(home, ".viewimage", "bin")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	err = copyInto(folder, filepath.Join(filepath.Dir(binary), noticesFile), 0o644)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a build from source has none
		return "", err
	}
	return filepath.Join(folder, filepath.Base(binary)), copyInto(folder, binary, 0o755)
}

// copyInto renames the copy into place, since a host may be running the old one.
func copyInto(folder, source string, mode fs.FileMode) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	target := filepath.Join(folder, filepath.Base(source))
	partial := fmt.Sprintf("%s.%d", target, os.Getpid())
	defer os.Remove(partial)
	if err := os.WriteFile(partial, data, mode); err != nil {
		return err
	}
	return os.Rename(partial, target)
}
