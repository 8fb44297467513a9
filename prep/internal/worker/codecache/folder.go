package codecache

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/sys/cpu"
)

// folder keeps one library's machine code. It holds the runtime's files, a lock, and a checksum. The checksum is
// ours because wazero's own leaves out the tables that say where each function starts.
type folder string

// maxLockWait gives up on a process that was suspended while it compiled.
const maxLockWait = 2 * time.Minute

// find names the folder after all that the code depends on, so that a sound folder never needs a compile.
func (k Key) find() (folder, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	build := fmt.Appendln(nil, runtime.GOOS, runtime.GOARCH, cpu.X86, cpu.ARM64)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if slices.Contains(k.Modules, path.Base(module.Path)) {
				build = fmt.Appendln(build, module.Version)
			}
		}
	}
	return folder(filepath.Join(base, "viewimage", fmt.Sprintf("%s-%08x", k.Name, crc32.ChecksumIEEE(build)))), nil
}

func (f folder) codeFolder() string   { return filepath.Join(string(f), "code") }
func (f folder) checksumFile() string { return filepath.Join(string(f), "checksum") }

// checksum covers the names and contents of the runtime's files. It fails if there are none.
func (f folder) checksum() (string, error) {
	sum, size := crc32.NewIEEE(), int64(0)
	code := os.DirFS(f.codeFolder())
	err := fs.WalkDir(code, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := code.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		n, err := io.Copy(sum, io.MultiReader(strings.NewReader(name), file))
		size += n
		return err
	})
	if err == nil && size == 0 {
		err = fs.ErrNotExist
	}
	return fmt.Sprintf("%08x %d\n", sum.Sum32(), size), err
}

// sound reports whether the code is there, exactly as it was written.
func (f folder) sound() bool {
	recorded, err := os.ReadFile(f.checksumFile())
	if err != nil {
		return false
	}
	actual, err := f.checksum()
	return err == nil && actual == string(recorded)
}

func (f folder) recordChecksum() {
	if sum, err := f.checksum(); err == nil {
		_ = os.WriteFile(f.checksumFile(), []byte(sum), 0o600) // without it, the next worker compiles again
	}
}

func (f folder) clear() error {
	return errors.Join(os.RemoveAll(f.checksumFile()), os.RemoveAll(f.codeFolder()))
}

// lock waits until no other process is compiling. The system drops the lock if its holder dies.
func (f folder) lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, err
	}
	type result struct {
		unlock func()
		err    error
	}
	locked, gaveUp := make(chan result), make(chan struct{})
	go func() {
		unlock, err := lockedfile.MutexAt(filepath.Join(string(f), "lock")).Lock()
		select {
		case locked <- result{unlock, err}:
		case <-gaveUp:
			if err == nil {
				unlock()
			}
		}
	}()
	select {
	case r := <-locked:
		return r.unlock, r.err
	case <-time.After(maxLockWait):
		close(gaveUp)
		return nil, os.ErrDeadlineExceeded
	}
}

// codeSize is a little more than the code of the largest library takes.
const codeSize = 20 << 20

// checkRoom proves that the code could be stored, by writing as many bytes.
func (f folder) checkRoom() error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(f), "probe")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(make([]byte, codeSize))
	return errors.Join(err, file.Close())
}
