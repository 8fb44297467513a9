// Package scratch makes the temporary folders of programs, and sweeps away those that a killed server left.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const prefix = "viewimage-tmp-"

// Folder is held by this process, so that no other server sweeps it away.
type Folder struct {
	Path string // absolute
	hold *os.File
}

// New makes a folder that only the user can open.
func New(parent string) (*Folder, error) {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return nil, err
	}
	for {
		path, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return nil, err
		}
		held, err := hold(path)
		if err == nil {
			return &Folder{path, held}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) { // which means that a sweep came before the hold
			_ = os.Remove(path)
			return nil, err
		}
	}
}

// Remove deletes the folder with all in it.
func (f *Folder) Remove() {
	_ = f.hold.Close()
	_ = os.RemoveAll(f.Path)
}

// Sweep removes the user's folders in parent that no live process holds.
func Sweep(parent string) {
	folder, err := os.Open(parent)
	if err != nil {
		return
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0) // it returns what it could read
	for _, name := range names {
		if number, ours := strings.CutPrefix(name, prefix); ours && isNumber(number) {
			removeIfAbandoned(filepath.Join(parent, name))
		}
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
