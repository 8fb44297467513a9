//go:build !linux && !darwin

package env

import (
	"io/fs"
	"os"
	"syscall"
)

// openWithoutLinks goes one name at a time. A plain open would follow a link that was put in place after the policy's
// check, and so would [os.Root], as long as the link stays inside the root.
func openWithoutLinks(path string, flags int) (*os.File, error) {
	top, names := native.split(path)
	folder, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	for ; len(names) > 1; names = names[1:] {
		parent := folder
		folder, err = enter(parent, names[0])
		parent.Close()
		if err != nil {
			return nil, err
		}
	}
	defer folder.Close()
	name := append(names, ".")[0]
	named, err := folder.Lstat(name)
	if err != nil {
		return nil, err
	}
	file, err := folder.OpenFile(name, flags, 0)
	if err != nil {
		return nil, err
	}
	if opened, err := file.Stat(); err != nil || !os.SameFile(named, opened) {
		file.Close()
		return nil, errSwapped
	}
	return file, nil
}

func enter(parent *os.Root, name string) (*os.Root, error) {
	named, err := parent.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case named.Mode()&fs.ModeSymlink != 0:
		return nil, errSwapped
	case !named.IsDir():
		return nil, syscall.ENOTDIR
	}
	folder, err := parent.OpenRoot(name + "/.") // the dot keeps a FIFO from being opened
	if err != nil {
		return nil, err
	}
	if opened, err := folder.Stat("."); err != nil || !os.SameFile(named, opened) {
		folder.Close()
		return nil, errSwapped
	}
	return folder, nil
}
