package env

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"viewimage/env/fault"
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
	if !native.windows {
		return followed, err
	}
	for i, p := range followed {
		// This spells out short names, which would slip past a glob.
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

func (localFiles) open(ctx context.Context, path string, followed bool) (*Blob, error) {
	now := time.Now()
	named, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := checkRegular(named.Mode()); err != nil { // to open a device is to use it
		return nil, err
	}
	file, err := openLocal(path, followed)
	if err != nil {
		return nil, failure(fault.Unreadable, err)
	}
	opened, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, failure(fault.Unreadable, err)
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
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return nil, syscall.ENOTDIR
	}
	entries, err := openLocal(path, followed)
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

func openLocal(path string, followed bool) (*os.File, error) {
	if followed {
		return openWithoutLinks(path, openFlags)
	}
	return os.OpenFile(path, openFlags, 0)
}

// sameLocalFile reports whether two paths name one file or folder.
func sameLocalFile(a, b string) bool {
	first, errFirst := os.Lstat(a)
	second, errSecond := os.Lstat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func (localFiles) close() {}
