package worker

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/sys/cpu"
)

// compileCache is the folder that keeps PDFium's machine code between runs. It holds wazero's files, a lock, and a
// checksum. The checksum is ours because wazero's own leaves out the tables that say where each function starts.
type compileCache string

// maxLockWait gives up on a process that was suspended while it compiled.
const maxLockWait = 2 * time.Minute

// findCache names the folder after all that the code depends on, so that a sound folder never needs a compile.
func findCache() (compileCache, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	build := fmt.Appendln(nil, runtime.GOOS, runtime.GOARCH, cpu.X86, cpu.ARM64)
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if strings.HasSuffix(module.Path, "/go-pdfium") || strings.HasSuffix(module.Path, "/wazero") {
				build = fmt.Appendln(build, module.Version)
			}
		}
	}
	return compileCache(filepath.Join(base, "viewimage", fmt.Sprintf("pdfium-%08x", crc32.ChecksumIEEE(build)))), nil
}

func (c compileCache) codeFolder() string   { return filepath.Join(string(c), "code") }
func (c compileCache) checksumFile() string { return filepath.Join(string(c), "checksum") }

// checksum covers the names and contents of wazero's files. It fails if there are none.
func (c compileCache) checksum() (string, error) {
	sum, size := crc32.NewIEEE(), int64(0)
	folder := os.DirFS(c.codeFolder())
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := folder.Open(name)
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
func (c compileCache) sound() bool {
	recorded, err := os.ReadFile(c.checksumFile())
	if err != nil {
		return false
	}
	actual, err := c.checksum()
	return err == nil && actual == string(recorded)
}

func (c compileCache) recordChecksum() {
	if sum, err := c.checksum(); err == nil {
		_ = os.WriteFile(c.checksumFile(), []byte(sum), 0o600) // without it, the next worker compiles again
	}
}

func (c compileCache) clear() error {
	return errors.Join(os.RemoveAll(c.checksumFile()), os.RemoveAll(c.codeFolder()))
}

// lock waits until no other process is compiling. The system drops the lock if its holder dies.
func (c compileCache) lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return nil, err
	}
	type result struct {
		unlock func()
		err    error
	}
	locked, gaveUp := make(chan result), make(chan struct{})
	go func() {
		unlock, err := lockedfile.MutexAt(filepath.Join(string(c), "lock")).Lock()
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

// codeSize is a little more than the compiled code takes.
const codeSize = 24 << 20

// checkRoom proves that the code could be stored, by writing as many bytes.
func (c compileCache) checkRoom() error {
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(c), "probe")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(make([]byte, codeSize))
	return errors.Join(err, file.Close())
}

// CheckCache describes the cache of compiled code. It fails if every new worker will have to compile.
func CheckCache() (state string, err error) {
	cache, err := findCache()
	if err != nil {
		return "", err
	}
	if cache.sound() {
		return fmt.Sprintf("%s is ready", cache), nil
	}
	if err := cache.checkRoom(); err != nil {
		return "", err
	}
	if _, err := os.Stat(cache.checksumFile()); err == nil {
		return fmt.Sprintf("%s is damaged, and the next PDF rebuilds it", cache), nil
	}
	return fmt.Sprintf("%s is empty, and the first PDF fills it", cache), nil
}
