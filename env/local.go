package env

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// localFiles are those of this machine.
type localFiles struct{}

func (localFiles) folders(context.Context) (start, home string, err error) {
	start, _ = os.Getwd()      // it matters only to a Cwd that is not absolute
	home, _ = os.UserHomeDir() // with none, a rule cannot start with ~
	return start, home, nil
}

func (localFiles) syntax() syntax { return native }

func (localFiles) follow(_ context.Context, paths []string) ([]string, error) {
	followed, err := native.followLinks(paths, func(p string) (string, error) {
		target, _ := os.Readlink(p) // it fails for all that is no link
		return target, nil
	})
	for i, p := range followed {
		// This spells out Windows' short names, which would slip past a glob.
		if long, err := filepath.EvalSymlinks(p); err == nil {
			p = native.from("", long)
		}
		followed[i] = longNames(p)
	}
	return followed, err
}

// Without O_NONBLOCK, a FIFO put there since the check would block.
const openFlags = os.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOCTTY

var errSwapped = errors.New("it was replaced while it was being opened")

func (localFiles) open(ctx context.Context, path string, followed bool, _ int64) (*Blob, error) {
	now := time.Now()
	stat, open := os.Stat, os.OpenFile
	if followed {
		folder, err := descend(filepath.Dir(path))
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		stat, open, path = folder.Lstat, folder.OpenFile, filepath.Base(path)
	}
	named, err := stat(path)
	if err != nil {
		return nil, err
	}
	if err := checkRegular(named.Mode()); err != nil {
		return nil, err
	}
	file, err := open(path, openFlags, 0)
	if err != nil {
		return nil, failure(Read, err)
	}
	opened, err := file.Stat()
	if err != nil || followed && !os.SameFile(named, opened) {
		file.Close()
		return nil, failure(Read, errSwapped)
	}
	if err := checkRegular(opened.Mode()); err != nil {
		file.Close()
		return nil, err
	}
	local := localFile{file, opened}
	return &Blob{ctx: ctx, file: local, size: opened.Size(), version: local.version(now)}, nil
}

func (localFiles) list(_ context.Context, path string, followed bool) ([]string, error) {
	return readLocalFolder(path, followed, func(f *os.File) ([]string, error) { return f.Readdirnames(maxListed) })
}

func readLocalFolder[T any](path string, followed bool, read func(*os.File) ([]T, error)) ([]T, error) {
	open := func(path string) (*os.Root, error) { return os.OpenRoot(path + "/.") }
	if followed {
		open = descend
	}
	folder, err := open(path)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.Open(".")
	if err != nil {
		return nil, err
	}
	defer entries.Close()
	found, err := read(entries)
	if errors.Is(err, io.EOF) { // it is empty
		return nil, nil
	}
	return found, err
}

// descend opens a folder one name at a time, and refuses links. A plain open
// would follow one that was put in place since the policy's check, and so would
// os.Root, as long as the link stays inside the root.
func descend(path string) (*os.Root, error) {
	top, names := native.split(path)
	folder, err := os.OpenRoot(top)
	for _, name := range names {
		if err != nil {
			break
		}
		parent := folder
		folder, err = enter(parent, name)
		parent.Close()
	}
	return folder, err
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

func (localFiles) close() {}
