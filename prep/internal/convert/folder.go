package convert

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"viewimage/env/child/scratch"
	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

// shortFolder stands in for a temporary folder whose path is too long.
const shortFolder = "/tmp"

// tooLongForSocket reports whether Chromium would fail with this TMPDIR. It adds some 50 bytes to name a socket,
// whose whole path may have about 100.
func tooLongForSocket(folder string) bool { return runtime.GOOS != "windows" && len(folder) > 50 }

// sharedFolders say, by where a snap or a flatpak has its command, which folder in the user's home it can see. The star
// is the command's name.
var sharedFolders = map[string]string{"/snap/bin/": "snap/*/common", "/flatpak/exports/bin/": ".var/app/*/cache"}

// confinedFolder is a folder that a snap or flatpak shares with the host, whose /tmp it cannot see.
// It is "" for any other program.
func confinedFolder(program string) string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	target, _ := os.Readlink(program)
	for _, path := range []string{program, target} {
		folder, name := filepath.Split(path)
		for commands, shared := range sharedFolders {
			if strings.HasSuffix(folder, commands) {
				return filepath.Join(home, strings.Replace(shared, "*", name, 1))
			}
		}
	}
	return ""
}

// Sweep removes the folders that a killed server left, wherever it may have made them.
func Sweep() {
	scratch.Sweep(os.TempDir())
	if runtime.GOOS != "windows" && os.TempDir() != shortFolder {
		scratch.Sweep(shortFolder)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return
	}
	for _, shared := range sharedFolders {
		parents, _ := filepath.Glob(filepath.Join(home, shared)) // only a malformed pattern fails
		for _, parent := range parents {
			scratch.Sweep(parent)
		}
	}
}

// makeFolder makes a new folder in parent, or in the temporary folder if parent is "".
func makeFolder(parent string) (*scratch.Folder, error) {
	if parent == "" {
		parent = os.TempDir()
	} else if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, folderFault(parent, err)
	}
	folder, err := scratch.New(parent)
	if err != nil {
		return nil, folderFault(parent, err)
	}
	return folder, nil
}

func writeInput(p Program, j Job) error {
	extension, _, _ := strings.Cut(j.Format, " ")
	files := map[string][]byte{"in." + extension: j.Data}
	if p.files != nil {
		files = p.files(j)
	}
	for name, data := range files {
		path := filepath.Join(j.folder, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// readOutput follows no link out of the folder, by which a program could have the server read what it cannot.
func readOutput(p Program, j Job) ([]byte, error) {
	folder, err := os.OpenRoot(j.folder)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	file, err := folder.OpenFile(p.output+j.Target, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a pipe must not hold us
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is no file")
	case info.Size() > raster.MaxMemory:
		return nil, fault.TooLarge.Errorf("converted, it has over %d MiB", raster.MaxMemory>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
